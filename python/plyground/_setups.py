"""From a game's name and keywords to a checked setup and its first state."""

from collections.abc import Iterable, Mapping
from typing import Any

from . import _games, _native
from ._faults import note_once
from ._games import Game


def setup(game: Game, params: Mapping[str, Any]) -> _native.Setup:
    checked = _native.Setup(_games.named(game), params)
    for notice in checked.notices:
        note_once(notice)
    return checked


def start(game: Game, /, *, seed: int = 1, trial: int = 0, seat: int = 0, **params: Any) -> _native.State:
    """The first state of the episode that `trial` of a sweep with this `seed` plays.

    `game` is a name or a class. The keywords are its parameters, which `plyground list GAME` explains.
    The state is seen from `seat`, and the caller plays every seat.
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
