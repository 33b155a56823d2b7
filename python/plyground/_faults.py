"""What the user is told: notices, mistakes in a game, and the exceptions of their own code."""

import functools
import importlib
import logging
import traceback
from pathlib import Path

log = logging.getLogger("plyground")

# Of a traceback, its end.
_MAX_CHARS = 8000


@functools.lru_cache(maxsize=256)
def note_once(notice: str) -> None:
    """For calls that are made in loops."""
    log.warning("%s", notice)


class Mistake(ValueError):
    """A class is no game as it stands. The message says all, so it needs no traceback."""


def explain(who: str, error: BaseException) -> str:
    """A first line that a contest may publish, and then the traceback without this package's frames."""
    report = traceback.TracebackException.from_exception(error)
    is_own = (str(Path(__file__).parent), "<frozen importlib", str(Path(importlib.__file__).parent))
    report.stack[:] = [frame for frame in report.stack if not frame.filename.startswith(is_own)]
    text = f"{who} raised {type(error).__name__}\n{''.join(report.format())[-_MAX_CHARS:].rstrip()}"
    return text.encode(errors="replace").decode()


def explain_game(error: BaseException) -> tuple[bool, str]:
    """Whether it is a mistake, and its text."""
    return (True, str(error)) if isinstance(error, Mistake) else (False, explain("the game", error))
