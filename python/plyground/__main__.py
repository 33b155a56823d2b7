"""The `plyground` command."""

import sys

from . import _native


def main() -> int:
    """Runs the command in this process's arguments, and returns its exit code."""
    return _native.run_command(sys.executable, ["plyground", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
