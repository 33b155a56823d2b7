"""Plyground, a harness for game-AI research.

Importing it registers a Gymnasium environment for each game, such as `plyground/Platformer-v0`.
`start` gives a state to step, `agent` a built-in agent, and `policy` makes an agent of a trained
policy. `sweep` and `evaluate` measure agents, `load` reads a results folder, `dynamics` says
which mix of players lasts, and `check` whether levels can be won. `ladder`, `duel`, `tune` and `train`
are the commands of those names. A game is a name or a class of your own, which `check_game` checks.
"""

import importlib
from types import ModuleType
from typing import TYPE_CHECKING

from . import _engine, _gymnasium, _native  # noqa: F401 (`_engine` must come first)
from ._agents import Agent, BuiltInAgent, Policy, agent, policy
from ._canvas import Canvas
from ._commands import Figure
from ._dynamics import dynamics
from ._games import check_game
from ._gymnasium_games import from_gymnasium
from ._native import Replay, State
from ._results import Results, load
from ._rules import CHANCE
from ._setups import check, start
from ._studies import duel, ladder, train, tune
from ._sweeps import evaluate, sweep

__version__ = _native.VERSION
__all__ = [
    "CHANCE",
    "Agent",
    "BuiltInAgent",
    "Canvas",
    "Figure",
    "Policy",
    "Replay",
    "Results",
    "State",
    "agent",
    "check",
    "check_game",
    "duel",
    "dynamics",
    "evaluate",
    "from_gymnasium",
    "ladder",
    "load",
    "policy",
    "start",
    "sweep",
    "train",
    "tune",
]

_gymnasium.register()

if TYPE_CHECKING:
    from . import openspiel as openspiel
    from . import pettingzoo as pettingzoo
else:

    def __getattr__(name: str) -> ModuleType:
        # These need extras, so they are imported only when they are asked for.
        if name in ("openspiel", "pettingzoo"):
            return importlib.import_module(f".{name}", __name__)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
