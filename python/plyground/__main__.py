"""The `plyground` command."""

import contextlib
import signal
import sys

from . import _native


def main() -> int:
    """Runs the command in this process's arguments, and returns its exit code."""
    # Python's own handler would not run until the command had ended. Any other stays.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    # What a game prints must not mix with the results.
    with contextlib.redirect_stdout(sys.stderr):
        return _native.run_command(sys.executable, ["plyground", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
