"""A Gymnasium environment as a game for one."""

import copy
import inspect
import re
from typing import Any, Self

import gymnasium
import numpy as np
from gymnasium.envs.registration import EnvSpec, load_env_creator

from ._code import Code
from ._faults import Mistake

# For an environment that has no limit of its own.
_USUAL_STEPS = 1000

# These would take most of a copy's time. They do not change in play, or are seeded anew for each step.
_CONSTANT = (
    "_np_random",
    "action_space",
    "observation_space",
    "spec",
    "metadata",
    "P",
    "desc",
    "initial_state_distrib",
)


class _Game:
    """`from_gymnasium` makes a subclass for each environment."""

    players = 1
    objective = "return"
    spec: EnvSpec

    def __init__(self, seed: int, max_episode_steps: int | None = None, **params: Any) -> None:
        limit = max_episode_steps or self.spec.max_episode_steps or _USUAL_STEPS
        self.env = gymnasium.make(self.spec, max_episode_steps=limit, disable_env_checker=True, **params)
        if not isinstance(space := self.env.action_space, gymnasium.spaces.Discrete):
            raise Mistake(f"the actions of `{self.spec.id}` are {space}, and a game needs Discrete ones")
        self.choices = range(int(space.start), int(space.start + space.n))
        self.observation, self.info = self.env.reset(seed=seed)
        own = vars(self.env.unwrapped)
        # These draw from their table even where it has only one outcome.
        if (
            "P" in own
            and type(self.env.unwrapped).__module__.startswith("gymnasium.")
            and not own.get("fickle_passenger")
        ):
            self.step_draws = any(len(ways) > 1 for row in own["P"].values() for ways in row.values())
        self.total, self.steps, self.last, self.has_ended = 0.0, 0, self.choices[0], False

    def to_move(self) -> int:
        return 0

    def actions(self) -> list[int]:
        mask = self.info.get("action_mask", [True] * len(self.choices))
        return [action for action, is_legal in zip(self.choices, mask, strict=True) if is_legal]

    def all_actions(self) -> range:
        return self.choices

    def default_action(self) -> int:
        return self.last

    def step(self, action: int) -> None:
        self.observation, reward, terminated, truncated, self.info = self.env.step(action)
        self.total, self.steps, self.last = self.total + float(reward), self.steps + 1, action
        self.has_ended = bool(terminated or truncated)

    def is_over(self) -> bool:
        return self.has_ended

    def returns(self) -> list[float]:
        return [self.total]

    def metrics(self) -> dict[str, float]:
        return {"return": self.total, "steps": self.steps}

    def clone(self) -> Self:
        fields = vars(self.env.unwrapped)
        return copy.deepcopy(self, {id(fields[name]): fields[name] for name in _CONSTANT if name in fields})

    def observe(self, _seat: int) -> dict[str, Any]:
        return {"observation": self.observation, "return": self.total, "steps": self.steps}

    def features(self, _seat: int) -> Any:
        return gymnasium.spaces.flatten(self.env.observation_space, self.observation)

    def __str__(self) -> str:
        with np.printoptions(precision=3, suppress=True, linewidth=48):
            return f"step {self.steps}\n\n{self.observation}"


def from_gymnasium(environment: str | EnvSpec, /) -> type:
    """A game's class, for `games=`, from the id of any registered environment. Its keywords are the parameters."""
    try:
        spec = environment if isinstance(environment, EnvSpec) else gymnasium.spec(environment)
        maker = load_env_creator(spec.entry_point) if isinstance(spec.entry_point, str) else spec.entry_point
    except (gymnasium.error.Error, ImportError) as error:
        raise Mistake(f"Gymnasium: {error}") from error
    assert maker is not None
    own = {
        name: keyword.default for name, keyword in inspect.signature(maker).parameters.items()
    } | spec.kwargs
    keywords = {
        name: value for name, value in own.items() if isinstance(value, int | float | str | list | None)
    }
    keywords |= {"seed": 0, "max_episode_steps": spec.max_episode_steps or _USUAL_STEPS}
    keywords.pop("render_mode", None)
    members = {
        "__doc__": f"{spec.id}, from Gymnasium",
        "_keywords": keywords,
        "spec": spec,
        "maker": staticmethod(maker),
        "step_draws": not isinstance(maker, type) or Code(maker).may_draw(),
    }
    if maker.__module__.startswith("gymnasium."):
        members["fingerprint"] = gymnasium.__version__
    return type(re.sub(r"\W", "_", spec.name), (_Game,), members)


def named(name: str) -> type:
    """Only Gymnasium's own, since any other id would have some other code run."""
    spec = gymnasium.registry.get(name)
    if ":" in name or (spec and not str(spec.entry_point).startswith("gymnasium.envs.")):
        raise Mistake(
            f"`{name:.80}` is not one of Gymnasium's own; plyground.from_gymnasium makes a game of it"
        )
    return from_gymnasium(name)
