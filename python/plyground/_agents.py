"""Built-in agents and trained policies, as objects that act on a state."""

import functools
import inspect
from collections.abc import Callable, Mapping
from typing import Any, Protocol

import numpy as np

from . import _games, _native, _setups
from ._games import Game
from ._native import State

# In a game for several, each seat has its own of these.
_OWN_PARAMS = ("d", "k", "budget", "options")


class Agent(Protocol):
    """Whatever chooses actions."""

    def act(self, state: State, /) -> Any:
        """The action to take, as `State.step` takes it."""


AgentOrMaker = Agent | Callable[[dict[str, Any], int], Agent]


class BuiltInAgent:
    """One of a game's own agents. `plyground.agent` makes one, and a copy of it starts afresh."""

    def __init__(self, game: Game, params: Mapping[str, Any], seed: int, trial: int) -> None:
        self._arguments = (game, params, seed, trial)
        self._native = _native.Agent(_setups.setup(game, params), seed, trial)

    def act(self, state: State) -> Any:
        """Its action for `state.mover`.

        It remembers its plan and its opponent while an episode goes on. It starts afresh at a new
        episode, and in a game for one also where its last action was not the one played.
        """
        return self._native.act(state)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), self._arguments


def agent(game: Game, name: str, /, *, seed: int = 1, trial: int = 0, **params: Any) -> BuiltInAgent:
    """The built-in agent `name`, to imitate or to play against.

    The keywords are its `d`, `k` and `budget`, and any of the game's parameters. Its chance is that
    of `trial` in a sweep with this `seed`.
    """
    seats = _native.Setup.seat_keys(_games.named(game))
    if len(seats) > 1:
        own = {key: params.pop(key) for key in _OWN_PARAMS if key in params}
        params |= {f"{seat}.{key}": value for seat in seats for key, value in own.items()}
    return BuiltInAgent(game, params | dict.fromkeys(seats, name), seed, trial)


class Policy:
    """A trained policy as an agent. `plyground.policy` makes one."""

    # A recurrent model's state, and the step at which it was returned.
    _memory: tuple[Any, int] = (None, 0)

    def __init__(self, model: Any, deterministic: bool) -> None:
        self.model, self.deterministic = model, deterministic

    def act(self, state: State) -> Any:
        """The action that the policy chooses for the observation of `state.mover`."""
        observation = state.features(state.mover)
        if not hasattr(self.model, "predict"):
            return state.decode(self.model(observation))
        memory, step = self._memory
        if state.steps <= step:
            memory = None
        offered = {
            "state": memory,
            "episode_start": np.array([memory is None]),
            "deterministic": self.deterministic,
        }
        wanted = _keywords(getattr(self.model.predict, "__func__", self.model.predict))
        given = {key: value for key, value in offered.items() if key in wanted}
        action, *rest = self.model.predict(observation, **given)
        if rest and rest[0] is not None:
            self._memory = rest[0], state.steps
        return state.decode(action)


@functools.lru_cache(maxsize=16)
def _keywords(predict: Callable[..., Any]) -> set[str]:
    parameters = inspect.signature(predict).parameters
    takes_any = any(own.kind is own.VAR_KEYWORD for own in parameters.values())
    return set(parameters) | ({"state", "deterministic"} if takes_any else set())


def policy(model: Any, /, *, deterministic: bool = True) -> Policy:
    """Makes an agent of a policy that was trained on a Gymnasium or PettingZoo environment.

    `model` is a function from an observation to an action, or has `predict` as in Stable-Baselines3,
    which is told whether to be `deterministic`, and gets back the `state` that it returned. Its
    observations and actions are exactly those of the environments.
    """
    if not callable(model) and not hasattr(model, "predict"):
        raise ValueError(f"expected a function or a model with `predict`, not {model!r:.80}")
    # An algorithm also holds its environments and buffers, which no worker needs.
    inner = getattr(model, "policy", None)
    return Policy(inner if hasattr(inner, "predict") else model, deterministic)
