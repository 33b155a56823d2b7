"""A game's object as plain data, and that data as a learner's numbers."""

import enum
import math
import random
import types
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import numpy as np

from ._faults import Mistake

GENERATORS = (random.Random, np.random.Generator, np.random.RandomState)

_ATOMS = frozenset({int, str, bool, type(None)})

# A field with more different texts than this is prose, which a learner cannot be given.
_MAX_TEXTS = 200
_MAX_FEATURES = 100_000

Path = tuple[str | int, ...]


def attributes(value: object) -> dict[str, Any]:
    """Those in its `__dict__` and in its slots. Code has none."""
    if isinstance(value, type | types.ModuleType | types.FunctionType | types.MethodType):
        return {}
    slots = (name for kind in type(value).__mro__ if "__slots__" in vars(kind) for name in vars(kind))
    named = {name for name in slots if isinstance(getattr(type(value), name), types.MemberDescriptorType)}
    return {name: getattr(value, name, None) for name in sorted(named)} | getattr(value, "__dict__", {})


def plain(value: Any, within: tuple[int, ...] = ()) -> Any:
    """As JSON can hold it. A generator, code, and a reference to what it is `within` are None."""
    if type(value) in _ATOMS:
        return value
    if isinstance(value, enum.Enum):
        return value.name
    if isinstance(value, int | str):
        return value
    if isinstance(value, float):
        return value if math.isfinite(value) else str(value)
    if isinstance(value, np.generic | np.ndarray):
        return plain(value.tolist(), within)
    if id(value) in within or isinstance(value, GENERATORS):
        return None
    within = (*within, id(value))
    if isinstance(value, list | tuple | deque | bytes | bytearray | range):
        return [item if type(item) in _ATOMS else plain(item, within) for item in value]
    if isinstance(value, set | frozenset):
        return sorted((plain(item, within) for item in value), key=repr)
    if isinstance(value, Mapping):
        return {str(plain(key, within)): plain(item, within) for key, item in value.items()}
    return {name: plain(item, within) for name, item in attributes(value).items()} or None


def _leaves(data: Any, path: Path = ()) -> Iterator[tuple[Path, Any]]:
    if isinstance(data, list | dict):
        for key, item in data.items() if isinstance(data, dict) else enumerate(data):
            yield from _leaves(item, (*path, key))
    elif data is not None:
        yield path, data


def _field(path: Path) -> Path:
    return tuple(key for key in path if isinstance(key, str))


class Layout:
    """A place for each number in some observations, and one for each text that a field of theirs has had."""

    def __init__(self, observations: Iterable[Any]) -> None:
        kinds: dict[Path, set[bool]] = {}
        texts: dict[Path, set[str]] = {}
        for path, leaf in (found for seen in observations for found in _leaves(seen)):
            kinds.setdefault(path, set()).add(isinstance(leaf, str))
            if isinstance(leaf, str):
                texts.setdefault(_field(path), set()).add(leaf)
        self._places: dict[tuple[Path, str | None], int] = {}
        for path, are_texts in kinds.items():
            own = sorted(texts[_field(path)]) if True in are_texts else []
            for text in [None] * (False in are_texts) + (own if len(own) <= _MAX_TEXTS else []):
                self._places[path, text] = len(self._places)
        if not 0 < len(self._places) <= _MAX_FEATURES:
            raise Mistake(
                "a learner needs `features(seat)`, since the observation makes no fixed row of numbers"
            )

    def numbers(self, observation: Any) -> list[float]:
        """What has no place is left out."""
        row = [0.0] * len(self._places)
        for path, leaf in _leaves(observation):
            text, number = (leaf, 1.0) if isinstance(leaf, str) else (None, float(leaf))
            if (place := self._places.get((path, text))) is not None:
                row[place] = number
        return row
