"""What a game's class is made of: its own code, and all that this refers to."""

import dis
import functools
import hashlib
import inspect
import sys
import types
from collections.abc import Iterable, Iterator
from typing import Any

from . import _pickling
from ._fields import GENERATORS, attributes, plain

# Code that uses one of these names is taken to draw.
_NAMES_OF_CHANCE = {"random", "rng", "_rng", "np_random", "default_rng"}

# Data that play has been seen to change. It is a cache, and no part of the rules.
_caches: set[str] = set()


def _codes(code: types.CodeType) -> Iterator[types.CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, types.CodeType):
            yield from _codes(constant)


def _unwrapped(value: Any) -> Any:
    match value:
        case property():
            return value.fget
        case functools.cached_property():
            return value.func
        case staticmethod() | classmethod() | functools._lru_cache_wrapper():
            return _unwrapped(value.__wrapped__)
    return value


def _text(value: Any) -> str:
    """Comments, docstrings and line numbers are not in it."""
    if not isinstance(value, types.FunctionType):
        is_named = isinstance(value, type | types.ModuleType | types.BuiltinFunctionType)
        return value.__name__ if is_named else repr(plain(value))
    steps = (step for code in _codes(value.__code__) for step in dis.get_instructions(code))
    return repr([(step.opname, plain(step.argval)) for step in steps if step.opname != "NOP"])


class Code:
    """It follows the user's own modules and the game's package, and no other library."""

    def __init__(self, game: type) -> None:
        self._game, self._own = game, {"__main__", *_pickling.own_modules()}
        self._parts = dict(self._reached([("", game)]))

    def _is_own(self, module: str | None) -> bool:
        package = self._game.__module__.partition(".")[0]
        return module in self._own or module not in sys.modules or str(module).partition(".")[0] == package

    def _references(self, value: Any) -> Iterator[tuple[str, Any]]:
        if isinstance(value, type):
            for kind in (kind for kind in value.__mro__ if self._is_own(kind.__module__)):
                for name, member in vars(kind).items():
                    if name != "_abc_impl" and (not name.startswith("__") or inspect.isfunction(member)):
                        yield f"{kind.__qualname__}.{name}", member
        elif isinstance(value, types.FunctionType):
            if not self._is_own(value.__module__):
                return
            names = [name for code in _codes(value.__code__) for name in code.co_names]
            known = {name: value.__globals__[name] for name in names if name in value.__globals__}
            for name, own in known.items():
                yield name, own
                if isinstance(own, types.ModuleType) and self._is_own(own.__name__):
                    yield from ((f"{name}.{part}", vars(own)[part]) for part in names if part in vars(own))
            closed = zip(value.__code__.co_freevars, value.__closure__ or (), strict=True)
            yield from ((f"{value.__qualname__}.{name}", cell.cell_contents) for name, cell in closed)
            yield f"{value.__qualname__}()", (value.__defaults__, value.__kwdefaults__)
        elif isinstance(value, functools.partial):
            yield "", (value.func, value.args, value.keywords)
        elif not isinstance(value, int | float | str | types.ModuleType):
            items = value.values() if isinstance(value, dict) else attributes(value).values()
            within = value if isinstance(value, list | tuple) else items
            yield from (
                ("", item) for item in [type(value), *within] if not isinstance(item, int | float | str)
            )

    def _reached(self, roots: Iterable[tuple[str, Any]]) -> Iterator[tuple[str, Any]]:
        """Each part with its name. Code that lies within data has none, and so gets a number."""
        waiting, seen = list(roots), dict[int, Any]()
        for name, value in waiting:
            value = _unwrapped(value)
            if name or (inspect.isfunction(value) and id(value) not in seen):
                yield name or value.__qualname__ + _text(value), value
            if id(value) not in seen:
                seen[id(value)] = value
                waiting.extend(self._references(value))

    def texts(self) -> dict[str, str]:
        def text(value: Any) -> str:
            is_foreign = inspect.isfunction(value) and not self._is_own(value.__module__)
            return value.__qualname__ if is_foreign else _text(value)

        return {name: text(value) for name, value in self._parts.items()}

    def fingerprint(self, before_play: dict[str, str]) -> str:
        """The class's own `fingerprint`, or else a hash of its parts."""
        texts = self.texts()
        _caches.update(name for name, text in texts.items() if text != before_play[name])
        declared = getattr(self._game, "fingerprint", None)
        kept = sorted((name, text) for name, text in texts.items() if name not in _caches)
        return hashlib.sha256(repr(declared if isinstance(declared, str) else kept).encode()).hexdigest()

    def generators(self) -> list[Any]:
        """Those that all its states share."""
        return [value for _, value in sorted(self._parts.items()) if isinstance(value, GENERATORS)]

    def may_draw(self, holders: Iterable[str] = ()) -> bool:
        """Whether `step`, or a method that it names, mentions chance or one of these `holders` of a generator.

        Play alone would miss a rare draw.
        """
        methods: dict[str, list[Any]] = {}
        bases = {kind.__qualname__ for kind in self._game.__mro__}
        for name, value in self._parts.items():
            kind, _, own = name.rpartition(".")
            is_overridden = (
                kind in bases and _unwrapped(inspect.getattr_static(self._game, own, value)) is not value
            )
            methods.setdefault(own, []).extend(
                [] if is_overridden and not self._calls_super(own) else [value]
            )
        names = ["step"]
        for value in (value for name in names for value in methods.get(name, ())):
            if isinstance(getattr(value, "__self__", value), GENERATORS):
                return True
            if inspect.isfunction(value) and self._is_own(value.__module__):
                used = {name for code in _codes(value.__code__) for name in code.co_names}
                names.extend(used - {*names, "__init__"})
        return not _NAMES_OF_CHANCE.union(holders).isdisjoint(names)

    def _calls_super(self, method: str) -> bool:
        own = getattr(getattr(self._game, method), "__code__", None)
        return own is not None and method in own.co_names
