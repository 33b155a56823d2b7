"""An agent that searches. Run this file, or use the class from the command line:

plyground sweep depth --python hopper=examples/python/hopper.py:Hopper --set agent=hopper
"""

from typing import Any

import plyground


class Hopper:
    """Tries each action, runs on for a while after it, and takes the one that leads to the best state."""

    def __init__(self, options: dict[str, Any], seed: int) -> None:
        self.frames = options.get("frames", 24)

    def act(self, state: plyground.State) -> Any:
        return max(state.actions(), key=lambda action: self.value_after(state, action))

    def value_after(self, state: plyground.State, action: str) -> float:
        ahead = state.clone()
        ahead.step(action)
        for _ in range(self.frames):
            ahead.step("run")
        return ahead.value()


if __name__ == "__main__":
    experiment = {
        "game": "platformer",
        "params": {"agent": "hopper"},
        "sweep": {"options.frames": [8, 24, 48]},
    }
    print(plyground.sweep(experiment, agents={"hopper": Hopper}, out="results/hopper"))
