"""Plyground, a harness for game-AI research.

Importing it registers a Gymnasium environment for each game, such as `plyground/Platformer-v0`.
`start` gives a state to step, `agent` a built-in agent, and `policy` makes an agent of a trained
policy. `sweep` and `evaluate` measure agents, `load` reads a results folder, `dynamics` says
which mix of players lasts, and `check` whether levels can be won.
"""

import importlib
from types import ModuleType
from typing import TYPE_CHECKING

from . import _gymnasium, _native
from ._agents import Agent, BuiltInAgent, Policy, agent, policy
from ._dynamics import dynamics
from ._native import Replay, State
from ._results import Results, load
from ._setups import check, start
from ._sweeps import evaluate, sweep

__version__ = _native.VERSION
__all__ = [
    "Agent",
    "BuiltInAgent",
    "Policy",
    "Replay",
    "Results",
    "State",
    "agent",
    "check",
    "dynamics",
    "evaluate",
    "load",
    "policy",
    "start",
    "sweep",
]

_gymnasium.register()

if TYPE_CHECKING:
    from . import pettingzoo as pettingzoo
else:

    def __getattr__(name: str) -> ModuleType:
        # PettingZoo is an extra, so it is imported only when it is asked for.
        if name == "pettingzoo":
            return importlib.import_module(".pettingzoo", __name__)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
