"""Every game as a PettingZoo environment. The agents are `player_0`, `player_1` and so on.

Observations, actions and rewards are those of the Gymnasium environments, and so are the seeds.
"""

from typing import Any

import numpy as np
from gymnasium import spaces

from . import _games, _gymnasium, _native, _setups
from ._games import Game
from ._gymnasium import Features

try:
    from pettingzoo import AECEnv, ParallelEnv
except ModuleNotFoundError as error:
    raise ModuleNotFoundError("this needs PettingZoo: pip install pettingzoo", name=error.name) from error

__all__ = ["Parallel", "Sequential", "env", "parallel_env"]

Info = dict[str, Any]


class _BaseEnv:
    """What the two interfaces share."""

    def __init__(self, game: Game, render_mode: str | None, params: dict[str, Any]) -> None:
        self._arguments = (game, render_mode, params)
        game = _games.named(game)
        self._setup = _setups.setup(game, params)
        self.metadata = {"name": game, **_gymnasium.rendering(game, render_mode)}
        self.render_mode = render_mode
        self.possible_agents = [f"player_{seat}" for seat in range(self._setup.seats)]
        self.feature_shape = tuple(self._setup.feature_shape)
        self.agents: list[str] = []
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        self.observation_spaces = {agent: _gymnasium.observation_space(self._setup) for agent in self._seats}
        self.action_spaces = {agent: _gymnasium.action_space(self._setup) for agent in self._seats}
        self._seed, self._next_trial = _gymnasium.fresh_seed(np.random.default_rng()), 0
        self._is_seeded = False
        self._state = _native.first_state(self._setup, self._seed, 0, 0)
        self.metadata["is_parallelizable"] = len(self._state.to_move) == len(self._seats)
        self.state_space = _gymnasium.observation_space(self._setup, len(self._seats))

    def state(self) -> Features:
        """Every agent's observation, one after the other."""
        return np.concatenate([self._state.features(seat) for seat in self._seats.values()])

    @property
    def game_state(self) -> _native.State:
        """A copy of the present state."""
        return self._state.clone()

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        """In the built-in games, numbers from -1 to 1."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """The same for every agent."""
        return self.action_spaces[agent]

    def render(self) -> Any:
        """A picture of the present state, if the render mode is `rgb_array`."""
        return self._state.render() if self.render_mode else None

    def close(self) -> None:
        """There is nothing to release."""

    def __reduce__(self) -> tuple[Any, ...]:
        # Copies for a vector environment must not all play the worlds of one seed that nobody chose.
        made_anew = ("_setup",) if self._is_seeded else ("_setup", "_seed")
        kept = {key: value for key, value in vars(self).items() if key not in made_anew}
        return type(self), self._arguments, kept

    def _start(self, seed: int | None, options: Info | None) -> None:
        # PettingZoo's own tests pass options that mean nothing, so unknown ones are let be.
        options = options or {}
        trial = options.get("trial", self._next_trial if seed is None else 0)
        self._is_seeded |= seed is not None
        seed = self._seed if seed is None else seed
        state, middle = _native.first_state(self._setup, seed, trial, 0), options.get("state")
        if middle is not None and (middle.game != state.game or middle.is_over()):
            raise ValueError(f"`state`: expected a state of {state.game} that is not over")
        self._state = state if middle is None else middle.clone()
        self._seed, self._next_trial = seed, (int(trial) + 1) % 2**32
        self.agents = self.possible_agents.copy()

    def _outcome(self, agent: str) -> Info:
        prefix = _gymnasium.info_prefix(self._state.game, self._seats[agent])
        return {prefix + name: value for name, value in self._state.metrics().items()}

    def _status(self) -> tuple[dict[str, bool], dict[str, bool], dict[str, Info]]:
        """Terminations, truncations and infos."""
        ending = self._state.ending
        infos = {agent: self._outcome(agent) if ending else {} for agent in self.agents}
        if self._setup.has_masks:
            infos = {agent: info | self._mask(agent) for agent, info in infos.items()}
        return (
            dict.fromkeys(self.agents, ending == "over"),
            dict.fromkeys(self.agents, ending not in (None, "over")),
            infos,
        )

    def _mask(self, agent: str) -> Info:
        if (mask := self._state.action_mask()) is None:
            return {}
        # Another's legal actions might give its cards away. The action of an agent that is not to move is ignored.
        return {"action_mask": mask if self._seats[agent] in self._state.to_move else np.ones_like(mask)}


class Parallel(_BaseEnv, ParallelEnv):
    """`parallel_env` makes one."""

    def reset(
        self, seed: int | None = None, options: Info | None = None
    ) -> tuple[dict[str, Features], dict[str, Info]]:
        """The `options` may give the `trial` to start, or a `state` to go on from."""
        self._start(seed, options)
        return self._observations(), self._status()[2]

    def step(
        self, actions: dict[str, Any]
    ) -> tuple[dict[str, Features], dict[str, float], dict[str, bool], dict[str, bool], dict[str, Info]]:
        """Where seats take turns, only the action of the one that is to move counts."""
        if not self.agents:
            raise ValueError("call `reset` first")
        state = self._state
        try:
            chosen = [actions[self.agents[seat]] for seat in state.to_move]
        except KeyError as missing:
            raise ValueError(f"there is no action for {missing}") from None
        rewards = dict(zip(self.agents, state._step_numbers(self._setup, chosen), strict=True))
        stepped = self._observations(), rewards, *self._status()
        if state.is_over():
            self.agents = []
        return stepped

    def _observations(self) -> dict[str, Features]:
        return {agent: self._state.features(seat) for agent, seat in self._seats.items()}


class Sequential(_BaseEnv, AECEnv):
    """`env` makes one. Where seats move at once, none sees what those before it chose."""

    def reset(self, seed: int | None = None, options: Info | None = None) -> None:
        """The `options` may give the `trial` to start, or a `state` to go on from."""
        self._start(seed, options)
        self._chosen: list[Any] = []
        self._movers = self._state.to_move
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = self.rewards.copy()
        self.terminations, self.truncations, self.infos = self._status()
        self.agent_selection = self.agents[self._movers[0]]

    def observe(self, agent: str) -> Features:
        """What `agent` sees."""
        return self._state.features(self._seats[agent])

    def last(self, observe: bool = True) -> tuple[Features | None, float, bool, bool, Info]:
        """For `agent_selection`: its observation, its rewards since it last acted, and how it stands."""
        agent = self.agent_selection
        return (
            self._state.features(self._seats[agent]) if observe else None,
            self._cumulative_rewards[agent],
            self.terminations[agent],
            self.truncations[agent],
            self.infos[agent],
        )

    def step(self, action: Any) -> None:
        """Plays for `agent_selection`. Once the episode has ended, `action` must be None."""
        agents = self.agents
        if not agents:
            raise ValueError("call `reset` first")
        movers, chosen, cumulative = self._movers, self._chosen, self._cumulative_rewards
        if not movers:
            self._was_dead_step(action)
        elif len(chosen) + 1 < len(movers):
            chosen.append(self._setup.checked(action))
            cumulative[self.agent_selection] = 0.0
            self.rewards = dict.fromkeys(agents, 0.0)
            self.agent_selection = agents[movers[len(chosen)]]
        else:
            earned = self._state._step_numbers(self._setup, [*chosen, action])
            chosen.clear()
            cumulative[self.agent_selection] = 0.0
            self.rewards = rewards = {}
            for agent, seat in self._seats.items():
                rewards[agent] = earned[seat]
                cumulative[agent] += earned[seat]
            self._movers = movers = self._state.to_move
            self.agent_selection = agents[movers[0] if movers else 0]
            if not movers or self._setup.has_masks:
                self.terminations, self.truncations, self.infos = self._status()


def env(game: Game, /, *, render_mode: str | None = None, **params: Any) -> Sequential:
    """`game` in PettingZoo's turn-by-turn (AEC) interface. The keywords are its parameters."""
    return Sequential(game, render_mode, params)


def parallel_env(game: Game, /, *, render_mode: str | None = None, **params: Any) -> Parallel:
    """`game` in PettingZoo's parallel interface. The keywords are its parameters."""
    return Parallel(game, render_mode, params)
