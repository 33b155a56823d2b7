"""Every game as a Gymnasium environment, single and vector."""

import functools
from collections.abc import Mapping, Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.utils import EzPickle, seeding
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from . import _games, _native, _setups
from ._games import Game

Features = NDArray[np.float32]
Opponent = str | Mapping[str, Any] | None

RENDER_MODES = ["rgb_array"]


def register() -> None:
    points = {"entry_point": f"{__name__}:Env", "vector_entry_point": f"{__name__}:Envs"}
    gymnasium.register("plyground/Game-v0", **points)  # type: ignore[arg-type]
    for game, title in _native.environments():
        name = "".join(symbol for symbol in title.title() if symbol.isalnum())
        gymnasium.register(f"plyground/{name}-v0", kwargs={"game": game}, **points)  # type: ignore[arg-type]


def observation_space(setup: _native.Setup, seats: int = 1) -> spaces.Space[Any]:
    setup.check_features()
    bound = 1.0 if setup.is_bounded else np.inf
    return spaces.Box(-bound, bound, (seats * setup.features,), np.float32)


def action_space(setup: _native.Setup) -> spaces.Space[Any]:
    if setup.choices is None:
        return spaces.Box(-1.0, 1.0, (setup.width,), np.float32)
    return spaces.Discrete(setup.choices)


@functools.cache
def _steps_a_second(game: str) -> int:
    return max(1, round(1 / _native.Setup(game, {}).seconds_a_step()))


def rendering(game: str, render_mode: str | None) -> dict[str, Any]:
    """The metadata on rendering. It refuses a mode that there is not."""
    if render_mode not in (None, *RENDER_MODES):
        raise ValueError(f"`render_mode`: expected None or 'rgb_array', not {render_mode!r}")
    return {"render_modes": RENDER_MODES, "render_fps": _steps_a_second(game)}


def info_prefix(game: str, seat: int) -> str:
    """Metrics speak for the first seat. Any other gets `a.win`, so that it does not take `win` for its own."""
    return f"{_native.Setup.seat_keys(game)[0]}." if seat else ""


def fresh_seed(generator: np.random.Generator) -> int:
    return int(generator.integers(2**53))


def _setup_against(opponent: Opponent, game: str, seat: int, params: dict[str, Any]) -> _native.Setup:
    if opponent is not None:
        others = [key for place, key in enumerate(_native.Setup.seat_keys(game)) if place != seat]
        if not others:
            raise ValueError(f"`opponent`: {game} is a game for one")
        if not isinstance(opponent, str | Mapping):
            raise ValueError(
                "`opponent`: expected a built-in agent's name; to play both seats, use PettingZoo"
            )
        params = params | dict.fromkeys(others, opponent)
    return _setups.setup(game, params)


def _checked_options(options: Mapping[str, Any] | None, known: Sequence[str]) -> Mapping[str, Any]:
    for key in options or ():
        if key not in known:
            raise ValueError(f"unknown option `{key}`; `reset` takes {' and '.join(known)}")
    return options or {}


def _check_seed(seed: object) -> None:
    # Gymnasium's own error is no ValueError.
    if seed is not None and not (isinstance(seed, int | np.integer) and 0 <= seed < 2**64):
        raise ValueError(f"`seed`: expected a whole number from 0 to {2**64 - 1}, not {seed!r}")


class NotStartedError(AttributeError, ValueError):
    """An environment has no state before its first reset, and `hasattr` should say so."""


class Env(gymnasium.Env[Features, Any], EzPickle):
    """A game in which the learner has `seat`, and `opponent` any other.

    The other keywords are the game's parameters. `reset(seed=s)` starts trial 0 of a sweep with
    that seed, and each later `reset()` the next trial. The last step's info has the game's metrics.
    Where actions can be illegal, each info has the `action_mask`, and an illegal one ends the episode.
    """

    metadata = {"render_modes": RENDER_MODES}

    def __init__(
        self,
        game: Game,
        *,
        render_mode: str | None = None,
        opponent: Opponent = None,
        seat: int = 0,
        **params: Any,
    ) -> None:
        EzPickle.__init__(self, game, render_mode=render_mode, opponent=opponent, seat=seat, **params)
        game = _games.named(game)
        setup = _setup_against(opponent, game, seat, params)
        self.metadata, self.render_mode = rendering(game, render_mode), render_mode
        self.observation_space, self.action_space = observation_space(setup), action_space(setup)
        self._learner = _native.SingleLearner(setup, seat)
        self._prefix, self._has_masks = info_prefix(game, seat), setup.has_masks
        self.feature_shape = tuple(setup.feature_shape)
        self._seed: int | None = None
        self._next_trial = 0

    @property
    def state(self) -> _native.State:
        """A copy of the present state."""
        try:
            return self._learner.state()
        except ValueError as error:
            raise NotStartedError(error) from None

    def __getstate__(self) -> dict[str, Any]:
        place = self._seed, self._next_trial, getattr(self, "state", None)
        return {**EzPickle.__getstate__(self), "place": place}

    def __setstate__(self, saved: dict[str, Any]) -> None:
        EzPickle.__setstate__(self, saved)
        self._seed, self._next_trial, state = saved.get("place", (None, 0, None))
        if self._seed is not None and state is not None and not state.is_over():
            self._learner.reset(self._seed, (self._next_trial - 1) % 2**32, state)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Features, dict[str, Any]]:
        """The `options` may give the `trial` to start, or a `state` to go on from."""
        _check_seed(seed)
        given = _checked_options(options, ("trial", "state"))
        super().reset(seed=None if seed is None else int(seed))
        if seed is not None:
            self._seed, self._next_trial = seed, 0
        elif self._seed is None:
            self._seed = fresh_seed(self.np_random)
        trial = given.get("trial", self._next_trial)
        observation = self._learner.reset(self._seed, trial, given.get("state"))
        self._next_trial = (int(trial) + 1) % 2**32
        return observation, self._mask_info()

    def step(self, action: Any) -> tuple[Features, float, bool, bool, dict[str, Any]]:
        """Plays `action`, and then the opponent's moves up to the learner's next."""
        stepped = self._learner.step(action)
        if self._has_masks or (stepped[4] and self._prefix):
            info = {self._prefix + name: value for name, value in stepped[4].items()}
            return *stepped[:4], info | self._mask_info()
        return stepped

    def action_masks(self) -> NDArray[np.bool_] | None:
        """Whether each action is legal now, as sb3-contrib asks. It is None in a game where all always are."""
        mask = self.state.action_mask()
        return None if mask is None else mask.astype(bool)

    def _mask_info(self) -> dict[str, Any]:
        return {"action_mask": self.state.action_mask()} if self._has_masks else {}

    def render(self) -> Any:
        """A picture of the present state, if the render mode is `rgb_array`."""
        return self.state.render() if self.render_mode else None


class Envs(VectorEnv[Features, Any, NDArray[Any]]):
    """`num_envs` of `Env`, stepped together on as many `threads`; by default on every core.

    With `reset(seed=s)`, the one at place i plays what a single one plays with the seed s + i.
    """

    metadata = {"render_modes": RENDER_MODES, "autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        game: Game,
        *,
        num_envs: int = 1,
        threads: int | None = None,
        render_mode: str | None = None,
        opponent: Opponent = None,
        seat: int = 0,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        max_episode_steps: int | None = None,
        **params: Any,
    ) -> None:
        if AutoresetMode(autoreset_mode) != AutoresetMode.NEXT_STEP:
            raise ValueError(
                "`autoreset_mode`: for another than NEXT_STEP, give vectorization_mode='sync' "
                "and vector_kwargs={'autoreset_mode': ...}"
            )
        if max_episode_steps is not None:
            raise ValueError("`max_episode_steps`: it needs vectorization_mode='sync'")
        game = _games.named(game)
        setup = _setup_against(opponent, game, seat, params)
        self.metadata, self.render_mode = self.metadata | rendering(game, render_mode), render_mode
        self._learners = _native.Learners(setup, seat, num_envs, threads, render_mode is not None)
        self.num_envs = int(num_envs)
        self.single_observation_space = observation_space(setup)
        self.single_action_space = action_space(setup)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._shape = (self.num_envs, setup.features)
        self._outcomes = [info_prefix(game, seat) + name for name in self._learners.outcomes]
        self._masks = [f"_{name}" for name in self._outcomes]
        self._has_started, self._has_masks = False, setup.has_masks
        self.feature_shape = tuple(setup.feature_shape)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Features, dict[str, Any]]:
        """`seed` may be a list, and the `options` may give a `reset_mask` of those to reset."""
        chosen = _checked_options(options, ("reset_mask",)).get("reset_mask", [True] * self.num_envs)
        seeds: list[int | None]
        if isinstance(seed, list | tuple | range | np.ndarray):
            seeds = list(seed)
        elif seed is None:
            seeds = [None] * self.num_envs
        else:
            _check_seed(seed)
            first = int(seed)  # type: ignore[arg-type]
            self._np_random, self._np_random_seed = seeding.np_random(first)
            seeds = list(range(first, first + self.num_envs))
        if not self._has_started:
            seeds = [fresh_seed(self.np_random) if own is None else own for own in seeds]
        observations = np.empty(self._shape, np.float32)
        self._learners.reset(seeds, [bool(flag) for flag in chosen], observations.reshape(-1))
        self._has_started = True
        return observations, self._mask_infos(np.array(chosen, bool))

    def step(self, actions: Any) -> tuple[Features, NDArray[Any], NDArray[Any], NDArray[Any], dict[str, Any]]:
        """One whose episode ended in the last step starts its next, whatever its action."""
        numbers = np.asarray(actions, np.float64)
        if numbers.shape != self.action_space.shape:
            raise ValueError(f"expected actions of shape {self.action_space.shape}, not {numbers.shape}")
        observations = np.empty(self._shape, np.float32)
        rewards, terminated, truncated, table = self._learners.step(numbers.ravel(), observations.reshape(-1))
        infos = self._mask_infos(None)
        if table is not None:
            infos |= dict(zip(self._outcomes, table, strict=True))
            infos |= dict.fromkeys(self._masks, terminated | truncated)
        return observations, rewards, terminated, truncated, infos

    def _mask_infos(self, chosen: NDArray[np.bool_] | None) -> dict[str, Any]:
        if not self._has_masks:
            return {}
        masks = self._learners.masks().reshape(self.num_envs, -1)
        if chosen is None:
            return {"action_mask": masks, "_action_mask": np.ones(self.num_envs, bool)}
        return {"action_mask": masks * chosen[:, None], "_action_mask": chosen}

    def render(self) -> Any:
        """A picture of each, if the render mode is `rgb_array`."""
        return tuple(state.render() for state in self._learners.states()) if self.render_mode else None
