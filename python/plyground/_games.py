"""Making a game of a class, in this process and in others."""

import base64
import functools
import importlib
import inspect
import json
import re
import weakref
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from . import _json, _native, _pickling, _probe
from ._code import Code
from ._faults import Mistake, explain, note_once
from ._rules import MAX_SEATS, Rules, keywords

Game = str | type

# Each finds its own package's games by name. Nothing else is imported because an experiment or a folder names it.
_FAMILIES = {"openspiel": ".openspiel", "gymnasium": "._gymnasium_games"}

_KEYS_OF_ONE_SEAT = {"agent", "d", "k", "budget", "options"}
_OUR_METRICS = {"win", "draw", "payoff", "value", "cost", "stopped", "updates", "budget_hits"}

_BUILT_IN = {name for name, _ in _native.environments()}
_defined = weakref.WeakKeyDictionary[type, _native.Defined]()
_registered: dict[str, _native.Defined] = {}


def _defaults(game: type) -> dict[str, Any]:
    """Its keywords. A `seed` is none, since each trial gives its own."""
    defaults = {}
    for name, default in keywords(game).items():
        if name == "seed":
            continue
        if default is inspect.Parameter.empty:
            raise Mistake(f"the parameter `{name}` of `{game.__name__}` needs a default")
        try:
            defaults[name] = json.loads(_json.dumps(default))
        except ValueError:
            note_once(
                f"The parameter `{name}` of `{game.__name__}` cannot be set, since its default is not JSON."
            )
    return defaults


def _rules(game: type, code: Code, given: dict[str, Any], *, is_strict: bool = False) -> Rules:
    """A keyword that is left as it was is not passed, so it keeps its type. Any other must suit its default."""
    params, written, defaults = {}, keywords(game), _defaults(game)
    for name, value in given.items():
        usual = written[name]
        kinds = [float if type(own) is int else type(own) for own in (value, defaults[name])]
        if kinds[1] in (float, bool) and kinds[0] is not kinds[1] and value is not None:
            raise Mistake(
                f"`{name}`: expected {'a number' if kinds[1] is float else 'true or false'}, not {value!r:.80}"
            )
        if value != defaults[name]:
            params[name] = tuple(value) if isinstance(usual, tuple) and isinstance(value, list) else value
    return _probe.examine(game, code, params, is_strict=is_strict)


def define(
    name: str, game: object, *, fingerprint: str | None = None, source: str | None = None
) -> _native.Defined:
    """A copy from another process comes with the `fingerprint` and the `source` that it had there."""
    if not isinstance(game, type):
        raise Mistake(f"the game `{name}` must be a class, not {game!r:.80}")
    code, defaults = Code(game), _defaults(game)
    before_play = code.texts()
    usual = _rules(game, code, defaults)
    fingerprint = fingerprint or code.fingerprint(before_play)
    for key in _KEYS_OF_ONE_SEAT.intersection(defaults) if usual.seats == 1 else ():
        raise Mistake(
            f"`{key}` is a key of the agent, so the parameter of `{game.__name__}` needs another name"
        )
    for metric in usual.metric_names:
        if metric in _OUR_METRICS or not re.fullmatch(r"\w[\w.-]*", metric):
            raise Mistake(f"`metrics`: `{metric}` is taken or is no plain word, and needs another name")
    if (objective := getattr(game, "objective", None)) and objective not in usual.metric_names:
        raise Mistake(f"`objective` must name one of the class's `metrics`, not {objective!r:.80}")
    if source is None:
        try:
            source = base64.b64encode(_pickling.dumps((game, fingerprint))).decode()
        except _pickling.PICKLING_ERRORS as error:
            raise Mistake(f"the game `{name}` cannot be sent to another process: {error}") from error
    is_fixed = usual.seats == 1 or not defaults or isinstance(getattr(game, "players", None), int)
    declared = {
        "name": name,
        "source": source,
        "fingerprint": fingerprint,
        "summary": (inspect.cleandoc(game.__doc__ or "") or "A game in Python").splitlines()[0].rstrip("."),
        "defaults": defaults,
        "most_seats": usual.seats if is_fixed else MAX_SEATS,
        "is_by_wins": usual.is_by_wins,
        "metrics": usual.metric_names,
        "objective": objective,
    }
    return _native.Defined(
        declared, lambda text: usual if (given := json.loads(text)) == defaults else _rules(game, code, given)
    )


def define_all(games: Mapping[str, type] | None) -> list[_native.Defined]:
    if not isinstance(games or {}, Mapping) or not all(
        re.fullmatch(r"[\w-]+", name, re.ASCII) for name in games or {}
    ):
        raise ValueError("`games`: expected a dict of classes, by names of letters, digits, `-` and `_`")
    return [define(name, game) for name, game in (games or {}).items()]


def name_of(game: type) -> str:
    """`TicTacToe` is `tic-tac-toe`. One that has a built-in game's name is `pig-py`."""
    name = re.sub(r"(?<=[a-z\d])(?=[A-Z])|[^A-Za-z\d]+", "-", game.__name__).strip("-").lower() or "game"
    return f"{name}-py" if name in _BUILT_IN else name


def _register(defined: _native.Defined) -> str:
    if _registered.get(defined.name) is not defined:
        defined.register()
        _registered[defined.name] = defined
    return defined.name


def named(game: Game) -> str:
    """The name by which this process knows it."""
    if not isinstance(game, type):
        return game
    if game not in _defined:
        _defined[game] = define(name_of(game), game)
    return _register(_defined[game])


@functools.lru_cache(maxsize=16)
def _received(name: str, source: str) -> _native.Defined:
    game, fingerprint = _pickling.loads(base64.b64decode(source))
    return define(name, game, fingerprint=fingerprint, source=source)


def receive(name: str, source: str | None) -> None:
    """Registers a game of another process. One that has no `source` is found by its name."""
    if source:
        _register(_received(name, source))


def load(name: str, source: str) -> _native.Defined:
    """For `--game`."""
    if source.endswith(".pickle"):
        return _received(name, Path(source).read_text())
    try:
        game = _pickling.imported(source)
    except Exception as error:
        raise Mistake(explain("loading it", error)) from error
    return define(name, game)


@functools.cache
def find(name: str) -> _native.Defined:
    """For a name such as `openspiel:hex`."""
    family, _, own = name.partition(":")
    if family not in _FAMILIES:
        raise Mistake(
            f"unknown game `{name:.80}`; those of other packages are openspiel:NAME and gymnasium:ID"
        )
    try:
        adapter = importlib.import_module(_FAMILIES[family], __package__)
    except ModuleNotFoundError as error:
        raise Mistake(str(error)) from error
    return define(name, adapter.named(own), source="")


def check_game(game: Game, /, **params: Any) -> None:
    """Plays a few trials of a game's class with these parameters, and raises the first fault that it finds.

    Beyond what every sweep checks, copies, replays, pictures and a learner's view must all agree with
    the game, and the pruned search with the plain one.
    """
    defined = define(name_of(game), game) if isinstance(game, type) else find(game)
    if isinstance(game, type):
        own = {name: params.get(name, usual) for name, usual in _defaults(game).items()}
        rules = _rules(game, Code(game), json.loads(_json.dumps(own)), is_strict=True)
        if rules.secret:
            note_once(f"`{game.__name__}` cannot be searched fairly: {rules.secret}.")
        if rules.start_draws and "observe" not in rules.has:
            note_once(
                f"`{game.__name__}` starts at random and has no `observe`, so every search sees all that it drew."
            )
    try:
        defined.check(params)
    except RuntimeError as error:
        cause, hints, _ = str(error).partition("; check `is_redundant`")
        if hints:
            raise Mistake(f"{cause}; `key` must differ wherever the states do") from None
        raise
