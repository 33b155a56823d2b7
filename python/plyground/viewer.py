"""`python -m plyground.viewer` is `plyground-viewer` with Python's games too."""

import argparse
import sys

from . import _games, _native
from .__main__ import in_charge

_NO_WINDOW = """this package was built without the window; install it with
  pip install . --config-settings build-args=--features=window"""


def main() -> int:
    """Opens the window that this process's arguments ask for, and returns the exit code."""
    parser = argparse.ArgumentParser("python -m plyground.viewer", add_help=False, allow_abbrev=False)
    parser.add_argument("--game", action="append", default=[], metavar="NAME=MODULE:CLASS")
    own, others = parser.parse_known_args()
    with in_charge():
        for text in own.game:
            name, _, source = text.partition("=")
            try:
                _games.load(name, source).register()
            except (ValueError, RuntimeError) as error:
                parser.error(f"--game {text}: {error}")
        code = _native.run_viewer([parser.prog, *others])
    return parser.error(_NO_WINDOW) if code is None else code


if __name__ == "__main__":
    sys.exit(main())
