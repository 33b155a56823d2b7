import os
from collections.abc import Callable, Sequence
from typing import Any, Literal, Self, final

import numpy as np
from numpy.typing import NDArray

__all__ = [
    "VERSION",
    "Agent",
    "Defined",
    "Deputy",
    "Folder",
    "Job",
    "Learners",
    "Replay",
    "Setup",
    "SingleLearner",
    "State",
    "dynamics",
    "environments",
    "first_state",
    "imagined_steps",
    "restore",
    "run_command",
    "run_viewer",
]

VERSION: str

def dynamics(
    source: str | os.PathLike[str] | tuple[list[str], list[list[float]]],
    options: object,
    out: str | os.PathLike[str] | None,
) -> dict[str, Any]: ...
def environments() -> list[tuple[str, str]]: ...
def imagined_steps() -> int: ...
def first_state(setup: Setup, seed: int, trial: int, seat: int) -> State: ...
def restore(game: str, snapshot: str, seat: int) -> State: ...
def run_command(interpreter: str, arguments: Sequence[str]) -> int: ...
def run_viewer(arguments: Sequence[str]) -> int | None: ...

@final
class State:
    """An episode at one moment. It can be copied and pickled. `plyground.start` gives the first."""

    @property
    def game(self) -> str:
        """The game's name."""
    @property
    def seat(self) -> int:
        """Whose view it gives unless another is asked for. In a state that an agent is given, its own."""
    @property
    def steps(self) -> int:
        """The steps played so far."""
    @property
    def to_move(self) -> list[int]:
        """The seats that act in the next step, from 0. There are none once it is over."""
    @property
    def mover(self) -> int:
        """The seat that an agent acts for: this state's own if that is to move, or else the first that is."""
    @property
    def ending(self) -> Literal["over", "stalled", "timed_out"] | None:
        """Why it has stopped: "over" by the rules, "stalled" or "timed_out". Until then it is None."""
    def is_over(self) -> bool:
        """Whether it has stopped, for any reason."""
    def clone(self, seat: int | None = None) -> State:
        """An exact copy, which meets the same noise and chance. Give a `seat` to see it from there.

        Each copy of a state that an agent is given meets chance of its own.
        """
    def resample(self, seed: int) -> State:
        """A copy in which all that its seat cannot know is drawn anew. It has no noise and no past."""
    def action_mask(self) -> NDArray[np.int8] | None:
        """Whether each of a learner's actions is legal now. It is None in a game where all always are."""
    def step(self, *actions: Any) -> None:
        """Plays one action for each seat that is to move. Once it is over this does nothing."""
    def actions(self) -> list[Any]:
        """The actions that a search would try now. Where actions are continuous, these are a few of many."""
    def value(self, seat: int | None = None) -> float:
        """What a search takes the state to be worth. Higher is better for the seat."""
    def total_reward(self, seat: int | None = None) -> float:
        """The sum of the seat's rewards so far."""
    def observe(self, seat: int | None = None) -> dict[str, Any]:
        """All that the seat can see, as a bot is told it."""
    def features(self, seat: int | None = None) -> NDArray[np.float32]:
        """The seat's observation in Gymnasium and PettingZoo: in the built-in games, numbers from -1 to 1."""
    def decode(self, numbers: Any) -> Any:
        """The action that a learner means by `numbers`."""
    def encode(self, action: Any) -> Any:
        """`action` as a learner would give it, or the nearest that a learner can give."""
    def metrics(self) -> dict[str, float]:
        """What a trial would report if it stopped here, costs aside. They speak for the first seat."""
    def render(self, scale: float = 1.0) -> NDArray[np.uint8]:
        """A picture, as rows of RGB pixels. It has 1,024 by 640 of them at a `scale` of 1."""
    def unwrapped(self) -> Any:
        """In a game that is written in Python, a copy of the class's own object."""
    def replay(self) -> Replay:
        """The episode up to here."""
    def _view(self, seed: int) -> State: ...
    def _expect(self, outcomes: Sequence[int]) -> None: ...
    def _step_numbers(self, setup: Setup, actions: Sequence[Any]) -> list[float]: ...
    def __copy__(self) -> State: ...
    def __deepcopy__(self, _memo: Any) -> State: ...

@final
class Replay:
    """A recorded run. A notebook shows it as a player."""

    @property
    def game(self) -> str:
        """The game's name."""
    @property
    def metrics(self) -> dict[str, float]:
        """How the run ended."""
    def save(self, path: str | os.PathLike[str]) -> None:
        """Saves it as an .html page, a .png picture, a .gif animation, or a .json replay file."""
    def _repr_html_(self) -> str: ...

@final
class Setup:
    def __new__(cls, game: str, params: object) -> Self: ...
    @staticmethod
    def seat_keys(game: str) -> list[str]: ...
    @property
    def features(self) -> int: ...
    @property
    def feature_shape(self) -> list[int]: ...
    @property
    def seats(self) -> int: ...
    @property
    def has_masks(self) -> bool: ...
    @property
    def notices(self) -> list[str]: ...
    @property
    def choices(self) -> int | None: ...
    @property
    def width(self) -> int: ...
    @property
    def is_bounded(self) -> bool: ...
    def check_features(self) -> None: ...
    def checked(self, action: Any) -> Any: ...
    def check_levels(self, levels: Sequence[str], threads: int | None) -> list[dict[str, Any]]: ...
    def seconds_a_step(self) -> float: ...

@final
class Agent:
    def __new__(cls, setup: Setup, seed: int, trial: int) -> Self: ...
    def act(self, state: State) -> Any: ...

@final
class SingleLearner:
    def __new__(cls, setup: Setup, seat: int) -> Self: ...
    def reset(self, seed: int, trial: int, state: State | None) -> NDArray[np.float32]: ...
    def step(self, action: Any) -> tuple[NDArray[np.float32], float, bool, bool, dict[str, float]]: ...
    def state(self) -> State: ...

@final
class Learners:
    def __new__(cls, setup: Setup, seat: int, count: int, threads: int | None, is_drawn: bool) -> Self: ...
    @property
    def outcomes(self) -> list[str]: ...
    def reset(
        self, seeds: Sequence[int | None], chosen: Sequence[bool], observations: NDArray[np.float32]
    ) -> None: ...
    def step(
        self, actions: NDArray[np.float64], observations: NDArray[np.float32]
    ) -> tuple[NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_], NDArray[np.float64] | None]: ...
    def masks(self) -> NDArray[np.int8]: ...
    def states(self) -> list[State]: ...

@final
class Job:
    def __new__(
        cls, experiment: object, changes: object, threads: int | None, interpreter: str, timeout: float
    ) -> Self: ...
    def run(
        self,
        name: str,
        agents: Sequence[tuple[str, str]],
        games: tuple[Sequence[Defined], str],
        out: os.PathLike[str],
        plots: bool | None,
    ) -> None: ...
    def counts(self) -> tuple[int, int]: ...
    def take_notices(self) -> list[str]: ...
    def cancel(self) -> None: ...

@final
class Folder:
    def __new__(cls, path: str | os.PathLike[str], defined: Sequence[Defined]) -> Self: ...
    def summary(self) -> dict[str, Any]: ...
    def trials(self, cells: Sequence[int], metrics: Sequence[str]) -> dict[str, Any]: ...
    def replay(self, cell: int, trial: int) -> Replay: ...

@final
class Defined:
    def __new__(cls, declared: object, rules: Callable[[str], object]) -> Self: ...
    @property
    def name(self) -> str: ...
    @property
    def source(self) -> str: ...
    def register(self) -> None: ...
    def check(self, params: object) -> None: ...

@final
class Deputy:
    def __new__(cls, interpreter: str, flags: str) -> Self: ...
    def answer(self, request: str) -> str: ...
