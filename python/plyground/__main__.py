"""The `plyground` command."""

import contextlib
import signal
import sys
from collections.abc import Iterator

from . import _native


@contextlib.contextmanager
def in_charge() -> Iterator[None]:
    """While a command of the engine has the process."""
    # Python's own handler would not run until the command had ended. Any other stays.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    # What a game prints must not mix with the results.
    with contextlib.redirect_stdout(sys.stderr):
        yield


def main() -> int:
    """Runs the command in this process's arguments, and returns its exit code."""
    with in_charge():
        return _native.run_command(sys.executable, ["plyground", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
