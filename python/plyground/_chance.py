"""Seeding the generators that a game draws from."""

import contextlib
import pickle
import random
import threading
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import numpy as np
from numpy.random.mtrand import get_bit_generator, set_bit_generator

from ._fields import GENERATORS, attributes

# What `random.random` draws from. NumPy's counterpart is swapped for another, since its state is slow to copy.
STANDARD = random.random.__self__  # type: ignore[attr-defined]

# Every thread shares those two.
_LOCK = threading.RLock()

# Each step is an attribute's name, or an index in a tuple of one.
Route = tuple[str | tuple[Any], ...]


def routes(value: Any, seen: set[int], route: Route = ()) -> Iterator[Route]:
    """The way to each generator in `value`."""
    if isinstance(value, int | float | str | np.ndarray | None) or id(value) in seen:
        return
    seen.add(id(value))
    if isinstance(value, GENERATORS):
        yield route
    elif isinstance(value, Mapping | list | tuple):
        for key, item in value.items() if isinstance(value, Mapping) else enumerate(value):
            yield from routes(item, seen, (*route, (key,)))
    else:
        for name, item in attributes(value).items():
            yield from routes(item, seen, (*route, name))


def follow(value: Any, route: Route) -> Any:
    for step in route:
        value = getattr(value, step) if isinstance(step, str) else value[step[0]]
    return value


def _state_of(generator: Any) -> Any:
    if isinstance(generator, random.Random):
        return generator.getstate()
    return (
        generator.bit_generator.state if isinstance(generator, np.random.Generator) else generator.get_state()
    )


def _restore(generator: Any, state: Any) -> None:
    if isinstance(generator, random.Random):
        generator.setstate(state)
    elif isinstance(generator, np.random.Generator):
        generator.bit_generator.state = state
    else:
        generator.set_state(state)


def places(generators: Iterable[Any]) -> bytes:
    """It changes with any draw from these, or from NumPy's own."""
    return pickle.dumps([get_bit_generator().state, *map(_state_of, generators)])


@contextlib.contextmanager
def seeded(seed: int, shared: Iterable[Any], held: Iterable[Any] = ()) -> Iterator[None]:
    """Within it each generator has a stream of its own from `seed`. The `shared` ones then go on as they were."""
    with _LOCK:
        saved, numpys = (
            {generator: _state_of(generator) for generator in shared},
            get_bit_generator(),
        )
        set_bit_generator(np.random.PCG64(seed))
        for place, generator in enumerate([*saved, *held], 1):
            own = seed + place * 0x9E3779B97F4A7C15
            if isinstance(generator, np.random.Generator):
                _restore(generator, type(generator.bit_generator)(own).state)
            else:
                generator.seed(own if isinstance(generator, random.Random) else own % 2**32)
        try:
            yield
        finally:
            set_bit_generator(numpys)
            for generator, state in saved.items():
                _restore(generator, state)
