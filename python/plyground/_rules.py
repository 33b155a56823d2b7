"""A game's class with one setting of its parameters, as the engine calls it."""

import copy
import dataclasses
import functools
import inspect
import json
import marshal
import math
import numbers
import re
import reprlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from . import _chance, _json
from ._canvas import Canvas
from ._code import Code
from ._faults import Mistake
from ._fields import Layout, attributes, plain

CHANCE = -1
MAX_SEATS = 8

# The most lines and columns of a picture in text.
_TEXT = 70, 120


def keywords(game: type) -> dict[str, Any]:
    """Those of its constructor, with their defaults. An adapter lists them, since they need not be Python's names."""
    if hasattr(game, "_keywords"):
        return dict(game._keywords)
    named = (
        own
        for own in inspect.signature(game).parameters.values()
        if own.kind not in (own.VAR_POSITIONAL, own.VAR_KEYWORD)
    )
    return {own.name: own.default for own in named}


def action_as_json(action: object) -> str:
    try:
        return _json.dumps(action)
    except ValueError:
        raise Mistake(
            f"the action {reprlib.repr(action)} is not JSON; an action is a number, a text, or a tuple, list or dict of those"
        ) from None


def ranks(returns: Sequence[float]) -> tuple[int, ...]:
    """The finishing order, whoever has each place."""
    levels = sorted(set(returns))
    return tuple(sorted(map(levels.index, returns)))


def _is_number(value: Any) -> bool:
    return isinstance(value, float | int | numbers.Real | np.bool_) and math.isfinite(value)


class Rules:
    """The engine reads its attributes once `_probe.examine` has set them. Its methods check what the class says."""

    def __init__(self, game: type, code: Code, params: dict[str, Any]) -> None:
        self.takes_seed = "seed" in keywords(game)
        self.game, self._params = game, params
        self.shared = list(dict.fromkeys([_chance.STANDARD, *code.generators()]))
        self.start_draws = self.step_draws = True
        first = self.start(0)
        self.routes = list(_chance.routes(first, set()))
        self.seats = getattr(first, "players", 1)
        if not (isinstance(self.seats, int) and 1 <= self.seats <= MAX_SEATS):
            raise Mistake(f"`players` must be a number from 1 to {MAX_SEATS}, not {reprlib.repr(self.seats)}")
        # A field may have the name of an optional method.
        self.has = {name for name in dir(first) if callable(inspect.getattr_static(first, name))}
        self.has_value, self.has_key = "value" in self.has, "key" in self.has
        self.has_default_action, self.can_resample = "default_action" in self.has, "resample" in self.has
        self.clone: Callable[[Any], Any] = game.clone if "clone" in self.has else self._copy  # type: ignore[attr-defined]

        self.is_by_wins = self.is_two_sided = self.may_hide = False
        self.win_scale: float | None = None
        self.secret: str | None = None
        self.feature_shape: tuple[int, ...] | None = None
        self.board: str | None = None
        self.board_shape: tuple[int, ...] = ()
        self.all_actions: Sequence[Any] = ()
        self.metric_names: list[str] = []
        # Where it is only taken to be played for wins: the returns that each finishing order has had.
        self.stakes: dict[tuple[int, ...], list[float]] = {}
        self.sample_states: Callable[[], Iterable[Any]] = list

    def make(self, seed: int) -> Any:
        given = copy.deepcopy(self._params) | ({"seed": seed % 2**32} if self.takes_seed else {})
        return self.game(**given)

    def start(self, seed: int) -> Any:
        if not self.start_draws:
            return self.make(seed)
        with _chance.seeded(seed, self.shared):
            return self.make(seed)

    def held(self, state: Any) -> list[Any]:
        """The generators that it keeps."""
        return [_chance.follow(state, route) for route in self.routes]

    def _copy(self, state: Any) -> Any:
        """Copies can share their generators, since those are seeded anew for each step."""
        return copy.deepcopy(state, {id(generator): generator for generator in self.held(state)})

    def seeded_step(self, state: Any, action: Any, seed: int) -> Any:
        with _chance.seeded(seed, self.shared, self.held(state)):
            state.step(action)
        return state

    def expect_chance(self, mover: object) -> None:
        if mover != CHANCE:
            raise Mistake(
                f"`to_move` gave {reprlib.repr(mover)}; it must be a seat from 0 to {self.seats - 1}, as `players` is "
                f"{self.seats}, or plyground.CHANCE"
            )
        if "outcomes" not in self.has:
            raise Mistake(
                "`to_move` gave -1, which is plyground.CHANCE, so the class needs `outcomes`; seats count from 0"
            )

    def outcomes(self, state: Any) -> list[tuple[Any, float]]:
        given = state.outcomes()
        try:
            pairs = [
                (own, float(chance))
                for own, chance in (given.items() if isinstance(given, Mapping) else given)
            ]
        except (TypeError, ValueError):
            raise Mistake(
                f"`outcomes` must give pairs of an outcome and its probability, not {reprlib.repr(given)}"
            ) from None
        chances = [chance for _, chance in pairs]
        if not abs(sum(chances) - 1) < 1e-6 or min(chances) < 0:
            raise Mistake(
                f"the probabilities of `outcomes` must add up to 1, and are {reprlib.repr(chances)}"
            )
        return pairs

    def refuse_no_actions(self, state: Any) -> None:
        raise Mistake("`actions` gave none, though `is_over` is false; end the game there, or offer a pass")

    def resample(self, state: Any, seat: int, seed: int) -> Any:
        guess = self.clone(state)
        with _chance.seeded(seed, self.shared, self.held(guess)):
            other = guess.resample(seat)
        return guess if other is None else other

    def key(self, state: Any) -> bytes:
        key = state.key()
        try:
            # Later versions of the format depend on which objects are shared.
            return marshal.dumps(key, 2)
        except ValueError:
            return repr(plain(key)).encode()

    def returns(self, state: Any, _seat: None = None) -> list[float]:
        given = state.returns()
        found = list(given) if isinstance(given, Iterable) and not isinstance(given, Mapping) else [given]
        if len(found) != self.seats or not all(map(_is_number, found)):
            raise Mistake(
                f"`returns` gave {reprlib.repr(given)}; it must give a list with a finite number for each seat, and `players` is {self.seats}"
            )
        found = list(map(float, found))
        if self.stakes and (usual := self.stakes.get(ranks(found))) and usual != sorted(found):
            raise Mistake(
                f"`returns` gave {found}, where random play had only given {usual}; if the size of a return matters, "
                "give the class `is_by_wins = False`, and otherwise `is_by_wins = True`"
            )
        return found

    def value(self, state: Any, seat: int) -> float:
        if not _is_number(value := state.value(seat)):
            raise Mistake(f"`value` must give a finite number, not {reprlib.repr(value)}")
        return float(value)

    def seen(self, state: Any, seat: int) -> Any:
        return plain(state.observe(seat) if "observe" in self.has else state)

    def observe(self, state: Any, seat: int) -> str:
        return json.dumps(self.seen(state, seat))

    @functools.cached_property
    def _layout(self) -> Layout:
        return Layout(self.seen(state, seat) for state in self.sample_states() for seat in range(self.seats))

    @functools.cached_property
    def _known_actions(self) -> set[str]:
        return set(map(action_as_json, self.all_actions))

    def features(self, state: Any, seat: int) -> list[float]:
        if "all_actions" not in self.has and not state.is_over() and state.to_move() != CHANCE:
            for action in set(map(action_as_json, state.actions())) - self._known_actions:
                raise Mistake(
                    f"a learner needs `all_actions()`, since random play did not come upon the action {action}"
                )
        if "features" not in self.has:
            return self._layout.numbers(self.seen(state, seat))
        found = np.asarray(state.features(seat), np.float32)
        if found.shape != self.feature_shape or not np.isfinite(found).all():
            raise Mistake(f"`features` must give finite numbers, always in the shape {self.feature_shape}")
        return found.ravel().tolist()

    def squares(self, state: Any, _seat: None = None) -> bytes:
        found = np.asarray(state.squares())
        if (
            found.shape != self.board_shape
            or found.ndim != 2
            or found.dtype.kind not in "iub"
            or found.min() < 0
        ):
            raise Mistake("`squares` must give rows of whole numbers from 0 up, always as many")
        return found.clip(max=63).astype(np.uint8).tobytes()

    def metrics(self, state: Any, _seat: None = None) -> str:
        found = state.metrics() if "metrics" in self.has else {}
        if not isinstance(found, Mapping) or not all(map(_is_number, found.values())):
            raise Mistake(f"`metrics` must give a dict of finite numbers, not {reprlib.repr(found)}")
        return json.dumps({name: float(value) for name, value in found.items()})

    def action_in_words(self, state: Any, action: Any) -> str | None:
        return str(state.action_in_words(action)) if "action_in_words" in self.has else None

    def picture(self, state: Any, _seat: None = None) -> str:
        if "paint" in self.has:
            state.paint(canvas := Canvas())
            if not min(canvas.size) > 0:
                raise Mistake("`paint`: `canvas.size` needs a width and a height above 0")
            return _json.dumps({"shapes": [canvas.size, canvas._shapes]})
        text = str(state)
        if all("__str__" not in vars(kind) for kind in type(state).__mro__[:-1]) and (
            dataclasses.is_dataclass(state) or text == object.__repr__(state)
        ):
            shown = {
                name: str(own if isinstance(own, np.ndarray) else plain(own))
                for name, own in attributes(state).items()
            }
            text = "\n".join(
                f"{name} =" + ("\n" if "\n" in own else " ") + own for name, own in shown.items()
            )
        lines = re.sub(r"\x1b\[[\d;]*m", "", text).expandtabs().rstrip().splitlines()
        return json.dumps({"text": [line[: _TEXT[1]] for line in lines[: _TEXT[0]]]})
