"""From a game's name and keywords to a checked setup and its first state."""

import functools
import logging
from collections.abc import Iterable, Mapping
from typing import Any

from . import _native

log = logging.getLogger("plyground")


@functools.lru_cache(maxsize=256)
def note_once(notice: str) -> None:
    """For calls that are made in loops."""
    log.warning("%s", notice)


def setup(game: str, params: Mapping[str, Any]) -> _native.Setup:
    checked = _native.Setup(game, params)
    for notice in checked.notices:
        note_once(notice)
    return checked


def start(game: str, /, *, seed: int = 1, trial: int = 0, seat: int = 0, **params: Any) -> _native.State:
    """The first state of the episode that `trial` of a sweep with this `seed` plays.

    The keywords are the game's parameters, which `plyground list GAME` explains. The state is seen
    from `seat`, and the caller plays every seat.
    """
    return _native.first_state(setup(game, params), seed, trial, seat)


def check(
    game: str,
    levels: Iterable[str],
    /,
    *,
    threads: int | None = None,
    symbols: Mapping[str, str] | None = None,
    **params: Any,
) -> list[dict[str, Any]]:
    """Checks the text of each level as the game's `check` command does, and gives that command's fields.

    `symbols` says what the symbols of another alphabet are in ours, as in `{"c": "o"}`. The other keywords
    are the game's parameters. By default it uses every core.
    """
    texts = [levels] if isinstance(levels, str) else list(levels)
    if not all(isinstance(text, str) for text in texts):
        raise ValueError("expected each level as one text, with a line for each row")
    alphabet = str.maketrans(dict(symbols or {}))
    return setup(game, params).check_levels([text.translate(alphabet) for text in texts], threads)
