"""Whether a class's fields hold something that a seat cannot see, and that a search would be handed all the same.

Two games with the same actions differ only in what chance has done. If a part of one can be put into
the other without changing what a seat observes, that part is hidden from the seat.
"""

import contextlib
import copy
import itertools
import random
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import numpy as np

from ._chance import Route, follow
from ._faults import Mistake
from ._fields import attributes, plain
from ._rules import CHANCE, Rules

_PAIRS = 4
_DECISIONS = 12

# Of one pair of states, so many parts are tried.
_PARTS = 60

# A sound `resample` changes what is hidden within so many tries.
_GUESSES = 200

Step = Callable[[Any, random.Random], Any]


def _parts(value: Any) -> list[str | tuple[Any]]:
    if isinstance(value, list | tuple | Mapping) or (isinstance(value, np.ndarray) and value.ndim):
        return [(key,) for key in (value if isinstance(value, Mapping) else range(len(value)))]
    return [] if isinstance(plain(value), int | float | str | None) else list(attributes(value))


def _at(state: Any, route: Route) -> Any:
    try:
        return plain(follow(state, route), (id(state),))
    except (LookupError, AttributeError, TypeError):
        return None


def _differences(one: Any, other: Any) -> Iterator[Route]:
    """The larger parts first."""
    routes: list[Route] = [(name,) for name in attributes(one)]
    for route in routes:
        if _at(other, route) not in (_at(one, route), None):
            yield route
            routes.extend((*route, part) for part in _parts(follow(one, route)))


def _with(value: Any, route: Route, new: Any) -> Any:
    """A copy that has `new` at the end of `route`, and shares all else."""
    if not route:
        return new
    step, inner = route[0], _with(follow(value, route[:1]), route[1:], new)
    own = list(value) if type(value) is tuple else copy.copy(value)
    if isinstance(step, str):
        object.__setattr__(own, step, inner)
    else:
        own[step[0]] = inner
    return tuple(own) if type(value) is tuple else own


def _name(route: Route) -> str:
    return "".join(f".{step}" if isinstance(step, str) else f"[{step[0]!r}]" for step in route)[1:]


def _is_hidden(rules: Rules, state: Any, route: Route, other: Any, seat: int) -> bool:
    # A state of mixed parts may be one that the game cannot describe.
    with contextlib.suppress(Exception):
        return bool(rules.seen(_with(state, route, follow(other, route)), seat) == rules.seen(state, seat))
    return False


def _kept(rules: Rules, state: Any, other: Any, actor: int | None = None) -> str | None:
    """A part in which the two differ, which the mover cannot see, and which no guess changes.

    They differ by chance, or else by a choice of the `actor`.
    """
    seat, routes = state.to_move(), itertools.islice(_differences(state, other), _PARTS)
    left = {route: _at(state, route) for route in routes if _is_hidden(rules, state, route, other, seat)}
    if actor is not None and rules.can_resample:
        # An action may be public, though no observation repeats it.
        left = {
            route: own for route, own in left.items() if not _is_hidden(rules, state, route, other, actor)
        }
    for seed in range(_GUESSES if rules.can_resample else 0):
        guess = rules.resample(state, seat, seed)
        if rules.seen(guess, seat) != rules.seen(state, seat):
            raise Mistake("`resample(seat)` must leave what `observe(seat)` gives as it is")
        if not (left := {route: own for route, own in left.items() if _at(guess, route) == own}):
            break
    return next((f"`{_name(route)}`" for route in left), None)


def _by_choice(rules: Rules, forks: list[Any], actor: int) -> str | None:
    """`forks` have had different actions of the `actor`."""
    one, other = forks
    if (
        one.is_over()
        or other.is_over()
        or (seat := one.to_move()) in (actor, CHANCE)
        or seat != other.to_move()
    ):
        return None
    return _kept(rules, one, other, actor) if rules.seen(one, seat) == rules.seen(other, seat) else None


def _played(rules: Rules, state: Any, action: Any, seed: int) -> Any:
    return rules.seeded_step(rules.clone(state), action, seed)


def find(rules: Rules, stepped: Step) -> str | None:
    """Why the game cannot be searched fairly. `stepped` takes a step at random."""
    for pair in range(_PAIRS):
        states, rng = [rules.start(2 * pair + side) for side in (0, 1)], random.Random(pair)
        for decision in range(_DECISIONS):
            for state in states:
                while not state.is_over() and state.to_move() == CHANCE:
                    stepped(state, rng)
            one, other = states
            if one.is_over() or other.is_over() or one.to_move() != other.to_move():
                break
            actions, seat = list(one.actions()), one.to_move()
            # Later on, much that is hidden can be worked out, and a sound guess keeps it.
            kept = _kept(rules, one, other) if decision < rules.seats or not rules.can_resample else None
            forks = [_played(rules, one, action, 1) for action in (actions[0], actions[-1])]
            if kept := kept or _by_choice(rules, forks, seat):
                if rules.can_resample:
                    return f"`resample` keeps {kept}, which its seat cannot see. Draw that anew, or if it is no secret, let `observe` show it"
                return f"`observe` leaves out {kept}. Give the class a `resample` that draws it anew, or if it is no secret, let `observe` show it"
            offered = [plain(action) for action in other.actions()]
            if not (shared := [action for action in actions if plain(action) in offered]):
                break
            action = rng.choice(shared)
            states = [_played(rules, state, action, rng.getrandbits(64)) for state in states]
    return None
