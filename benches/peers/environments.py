"""The Python package beside Gymnasium's CartPole and PettingZoo's rock-paper-scissors, with random actions."""

import statistics
import time
from collections.abc import Callable
from typing import Any

import gymnasium
import numpy as np
import pettingzoo
import psutil

import plyground

ROUNDS = 7
PLATFORMER = "plyground/Platformer-v0"

Clock = Callable[[], float]


def single(name: str, steps: int) -> float:
    env: gymnasium.Env[Any, Any] = gymnasium.make(name)
    env.reset(seed=1)
    actions = np.random.default_rng(1).integers(getattr(env.action_space, "n", 0), size=steps).tolist()
    started = time.process_time()
    for action in actions:
        _, _, terminated, truncated, _ = env.step(action)
        if terminated or truncated:
            env.reset()
    return steps / (time.process_time() - started)


def vector(name: str, steps: int, clock: Clock = time.process_time, **keywords: Any) -> float:
    envs = gymnasium.make_vec(name, num_envs=1024, vectorization_mode="vector_entry_point", **keywords)
    envs.reset(seed=1)
    actions = np.random.default_rng(1).integers(getattr(envs.single_action_space, "n", 0), size=(997, 1024))
    started = clock()
    for step in range(steps):
        envs.step(actions[step % len(actions)])
    return steps * envs.num_envs / (clock() - started)


def at_once(env: Any, throws: int) -> float:
    env.reset(seed=1)
    gestures = np.random.default_rng(1).integers(3, size=(throws, 2)).tolist()
    started = time.process_time()
    for first, second in gestures:
        env.step({"player_0": first, "player_1": second})
        if not env.agents:
            env.reset()
    return throws / (time.process_time() - started)


def in_turn(env: Any, throws: int) -> float:
    env.reset(seed=1)
    gestures = np.random.default_rng(1).integers(3, size=2 * throws).tolist()
    started = time.process_time()
    for gesture in gestures:
        _, _, terminated, truncated, _ = env.last()
        if terminated or truncated:
            env.reset()
        env.step(gesture)
    return throws / (time.process_time() - started)


class Thinker:
    """Spends its time in Python, where only another process can help."""

    def __init__(self, options: dict[str, Any], seed: int) -> None:
        pass

    def act(self, state: plyground.State) -> str:
        return "run" if sum(number * number for number in range(30_000)) else "run_and_jump"


def trials_a_second(threads: int) -> float:
    trials, started = 60, time.perf_counter()
    params = {"agent": "thinker", "max_frames": 60}
    plyground.evaluate("platformer", params, trials=trials, agents={"thinker": Thinker}, threads=threads)
    return trials / (time.perf_counter() - started)


SPEEDS: list[tuple[str, Callable[[], float], Callable[[], float]]] = [
    (
        "steps a CPU second: platformer / CartPole",
        lambda: single(PLATFORMER, 300_000),
        lambda: single("CartPole-v1", 50_000),
    ),
    (
        "the same in vectors of 1,024",
        lambda: vector(PLATFORMER, 3000, threads=1),
        lambda: vector("CartPole-v1", 3000),
    ),
    (
        "throws a CPU second: parallel_env / rps_v2",
        lambda: at_once(plyground.pettingzoo.parallel_env("rps"), 100_000),
        lambda: at_once(pettingzoo.make("parallel", "classic/rps-v2", max_cycles=100), 10_000),
    ),
    (
        "the same turn by turn",
        lambda: in_turn(plyground.pettingzoo.env("rps"), 100_000),
        lambda: in_turn(pettingzoo.make("aec", "classic/rps-v2", max_cycles=100), 10_000),
    ),
    (
        "vector steps a second: two threads / one",
        lambda: vector(PLATFORMER, 3000, time.perf_counter, threads=2),
        lambda: vector(PLATFORMER, 3000, time.perf_counter, threads=1),
    ),
    ("a Python agent's trials: two threads / one", lambda: trials_a_second(2), lambda: trials_a_second(1)),
]


def memory(env: Any, steps: int) -> str:
    """What is resident after a tenth of the steps, and after all of them."""
    env.reset(seed=1)
    actions, readings = [env.action_space.sample() for _ in range(997)], []
    for step in range(1, steps + 1):
        _, _, terminated, truncated, _ = env.step(actions[step % len(actions)])
        if terminated is True or truncated is True:
            env.reset()
        if step in (steps // 10, steps):
            readings.append(f"{psutil.Process().memory_info().rss / 2**20:.1f} MiB")
    return " and ".join(readings)


def compare(name: str, ours: Callable[[], float], theirs: Callable[[], float]) -> None:
    """Prints the medians of ours, of theirs and of their ratio, and the ratio's range."""
    rounds = [(ours(), theirs()) for _ in range(ROUNDS)]
    own, other = map(statistics.median, zip(*rounds, strict=True))
    ratios = sorted(own / other for own, other in rounds)
    spread = f"({ratios[0]:.2f} to {ratios[-1]:.2f})"
    print(f"{name:44}{own:14,.1f}{other:14,.1f}{statistics.median(ratios):8.2f} {spread}", flush=True)


def main() -> None:
    print("Memory after one and ten million steps")
    print(f"  single: {memory(gymnasium.make(PLATFORMER), 10_000_000)}")
    print(f"  vector: {memory(gymnasium.make_vec(PLATFORMER, num_envs=1000), 10_000)}\n")
    print(f"{f'the median of {ROUNDS} rounds':44}{'ours':>14}{'theirs':>14}{'ratio':>8}")
    for speeds in SPEEDS:
        compare(*speeds)


if __name__ == "__main__":
    main()
