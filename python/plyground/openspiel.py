"""OpenSpiel's sequential games as ours, and its bots as agents."""

import importlib
import importlib.metadata
import random
from collections.abc import Callable
from typing import Any, Self

import numpy as np

from ._faults import Mistake
from ._native import State

try:
    import pyspiel
except ModuleNotFoundError as error:
    raise ModuleNotFoundError("this needs OpenSpiel: pip install open_spiel", name=error.name) from error

__all__ = ["Mcts", "agent"]

_Kind = pyspiel.GameType
_SEEDS = ("seed", "rng_seed")

# In OpenSpiel 2.0.2, a state that their `clone` has made can crash the process.
_UNCLONABLE = ("morpion_solitaire",)


def _load(name: str, params: dict[str, Any]) -> Any:
    try:
        return pyspiel.load_game(name, params)
    except pyspiel.SpielError as error:
        raise Mistake(f"OpenSpiel: {str(error).splitlines()[0]}") from None


class _Game:
    """`named` makes a subclass for each game. Its `state` is OpenSpiel's own."""

    name: str
    defaults: dict[str, Any]
    has_information_state: bool
    has_information_tensor: bool
    has_observation: bool
    _games: dict[str, Any]

    def __init__(self, **params: Any) -> None:
        params = self.defaults | params
        if (key := repr(params)) not in self._games:
            self._games.clear()
            self._games[key] = _load(self.name, params)
        self.state = self._games[key].new_initial_state()

    @property
    def players(self) -> int:
        return int(self.state.num_players())

    @property
    def is_by_wins(self) -> bool:
        game = self.state.get_game()
        is_contest = game.get_type().utility in (_Kind.Utility.ZERO_SUM, _Kind.Utility.CONSTANT_SUM)
        return is_contest and game.max_utility() <= 1

    @property
    def _fairness(self) -> str | None:
        if self.state.get_game().get_parameters().get("use_double_dummy_result"):
            return "OpenSpiel solves the whole deal for each guess at the cards, unless `use_double_dummy_result` is false"
        return None

    def to_move(self) -> Any:
        return self.state.current_player()

    def actions(self) -> Any:
        return self.state.legal_actions()

    def action_in_words(self, action: int) -> Any:
        return self.state.action_to_string(action)

    def outcomes(self) -> Any:
        return self.state.chance_outcomes()

    def step(self, action: int) -> None:
        self.state.apply_action(action)

    def is_over(self) -> Any:
        return self.state.is_terminal()

    def returns(self) -> Any:
        return self.state.returns()

    def clone(self) -> Self:
        other = object.__new__(type(self))
        if self.name in _UNCLONABLE:
            other.state = self.state.get_game().new_initial_state()
            for action in self.state.history():
                other.state.apply_action_with_legality_check(action)
        else:
            other.state = self.state.clone()
        return other

    def all_actions(self) -> range:
        return range(self.state.num_distinct_actions())

    def observe(self, seat: int) -> Any:
        if self.has_information_state:
            return self.state.information_state_string(seat)
        return self.state.observation_string(seat) if self.has_observation else str(self.state)

    def features(self, seat: int) -> Any:
        state, game = self.state, self.state.get_game()
        if self.has_information_tensor:
            return np.reshape(state.information_state_tensor(seat), game.information_state_tensor_shape())
        return np.reshape(state.observation_tensor(seat), game.observation_tensor_shape())

    def value(self, seat: int) -> Any:
        return self.state.returns()[seat]

    def resample(self, seat: int) -> None:
        try:
            self.state = self.state.resample_from_infostate(seat, random.random)
        except pyspiel.SpielError:
            raise NotImplementedError("it hides information, and OpenSpiel cannot resample it") from None

    def __str__(self) -> str:
        return str(self.state)


class _SampledGame(_Game):
    """All the states of one such game share a generator, so each gets a game of its own."""

    seed_key: str
    _fairness = "it draws its chance inside OpenSpiel, where a copy would foresee it"

    def __init__(self, seed: int, **params: Any) -> None:
        self._params = self.defaults | params | {self.seed_key: seed % 2**31}
        self._replay([])

    def _replay(self, history: list[int]) -> None:
        self.state = _load(self.name, self._params).new_initial_state()
        for action in history:
            self.state.apply_action(action)

    def clone(self) -> Self:
        other = object.__new__(type(self))
        other._params = self._params
        other._replay(self.state.history())
        return other


def named(text: str) -> type:
    """The class for a name, which may have parameters in OpenSpiel's own form: `misere(game=nim())`."""
    given = pyspiel.game_parameters_from_string(text)
    name = given.pop("name", "")
    if name.startswith("python_"):
        importlib.import_module("open_spiel.python.games")
    if name not in pyspiel.registered_names():
        raise Mistake(
            f"OpenSpiel has no game `{name:.80}`; pyspiel.registered_names() lists those that it has"
        )
    game = _load(name, given)
    kind, defaults = game.get_type(), game.get_parameters()
    if kind.dynamics == _Kind.Dynamics.SIMULTANEOUS:
        raise Mistake(
            f"the seats of `{name}` move at once; openspiel:turn_based_simultaneous_game(game={name}()) has them take turns"
        )
    if kind.dynamics != _Kind.Dynamics.SEQUENTIAL:
        raise Mistake(f"`{name}` is a mean-field game, and only sequential ones can be played")
    if game.num_distinct_actions() == 0:
        raise Mistake(f"OpenSpiel does not list the actions of `{name}`")
    is_open = kind.information == _Kind.Information.PERFECT_INFORMATION
    is_sampled = kind.chance_mode == _Kind.ChanceMode.SAMPLED_STOCHASTIC
    seed_key = next((key for key in _SEEDS if key in kind.parameter_specification), None)
    keywords = {key: value for key, value in defaults.items() if key not in _SEEDS} | (
        {"seed": 0} if is_sampled else {}
    )
    members = {
        "__doc__": f"{kind.long_name}, from OpenSpiel",
        "_keywords": keywords,
        "fingerprint": importlib.metadata.version("open_spiel"),
        "name": name,
        "defaults": given,
        "_games": {},
        "seed_key": seed_key,
        "has_information_state": kind.provides_information_state_string and not is_open,
        "has_information_tensor": kind.provides_information_state_tensor and not is_open,
        "has_observation": kind.provides_observation_string,
    }
    if is_open and not is_sampled:
        members |= {"resample": None, "_fairness": True}
    if kind.reward_model == _Kind.RewardModel.TERMINAL:
        members["value"] = None
    if not (members["has_information_tensor"] or kind.provides_observation_tensor):
        members["features"] = None
    if kind.min_num_players == kind.max_num_players:
        members["players"] = game.num_players()
    return type(name, (_SampledGame if is_sampled else _Game,), members)


class _Seated:
    def __init__(self, make: Callable[[Any, int, int], Any], seed: int) -> None:
        self._make, self._seed = make, seed % 2**31
        self._bot: Any = None
        self._known: Any = None

    def act(self, state: State) -> Any:
        own = state.unwrapped().state
        game, seat = own.get_game(), state.mover
        if self._bot is None:
            self._bot, self._known = self._make(game, seat, self._seed), game.new_initial_state()
        # Where anything is hidden, the history is only a guess.
        if game.get_type().information == _Kind.Information.PERFECT_INFORMATION:
            for action in own.history()[len(self._known.history()) :]:
                if (mover := self._known.current_player()) != seat:
                    self._bot.inform_action(self._known, mover, action)
                self._known.apply_action(action)
        return self._bot.step(own)


def agent(make: Callable[[Any, int, int], Any], /) -> Callable[[dict[str, Any], int], Any]:
    """An agent for `agents=`. For each trial, `make(game, seat, seed)` gives one of OpenSpiel's bots."""
    return lambda options, seed: _Seated(make, seed)


class Mcts(_Seated):
    """OpenSpiel's MCTS in C++, with its solver. Its options are `simulations`, by default 1,000, and `uct_c`, 2."""

    def __init__(self, options: dict[str, Any], seed: int) -> None:
        def make(game: Any, _seat: int, seed: int) -> Any:
            # The bot does not keep it alive.
            self._rollouts = pyspiel.RandomRolloutEvaluator(1, seed)
            constant, simulations = options.get("uct_c", 2.0), options.get("simulations", 1000)
            return pyspiel.MCTSBot(game, self._rollouts, constant, simulations, 1000, True, seed, False)

        super().__init__(make, seed)
