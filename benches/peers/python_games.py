"""Games in Python beside OpenSpiel's own Python MCTS, and our vector environments beside Pgx's."""

import functools
import sys
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import gymnasium
import jax
import numpy as np
import pgx
import psutil
import pyspiel
from environments import compare
from open_spiel.python.algorithms import mcts
from pgx.experimental import auto_reset

import plyground

sys.path.insert(0, str(Path(__file__).parents[2] / "examples" / "python"))
from connect_four import ConnectFour

PLAYOUTS, ENVS = 5000, 1024


def rate(count: int, work: Callable[[], object], clock: Callable[[], float] = time.process_time) -> float:
    started = clock()
    work()
    return count / (clock() - started)


def our_playouts() -> float:
    game, options = "openspiel:connect_four", {"simulations": PLAYOUTS, "solver": False}
    agent, state = plyground.agent(game, "mcts", budget=10**7, options=options), plyground.start(game)
    return rate(PLAYOUTS, lambda: agent.act(state))


def their_playouts() -> float:
    game, chance = pyspiel.load_game("connect_four"), np.random.RandomState(1)
    bot = mcts.MCTSBot(
        game, 2, PLAYOUTS, mcts.RandomRolloutEvaluator(1, chance), solve=False, random_state=chance
    )
    return rate(PLAYOUTS, lambda: bot.step(game.new_initial_state()))


def play(trials: int, threads: int) -> None:
    plyground.evaluate(ConnectFour, {"a.d": 4, "b": "lookahead", "b.d": 4}, trials=trials, threads=threads)


def trials_a_second(threads: int) -> float:
    return rate(200, lambda: play(200, threads), time.perf_counter)


def our_steps(name: str) -> float:
    """Random legal actions are found in a first run, and the same seed then plays them again."""
    envs = gymnasium.make_vec(f"plyground/{name}-v0", num_envs=ENVS, threads=1)
    infos, chance, actions = envs.reset(seed=1)[1], np.random.default_rng(1), []
    for _ in range(400):
        actions.append(
            (infos["action_mask"] * (1 + chance.random(infos["action_mask"].shape))).argmax(axis=1)
        )
        infos = envs.step(actions[-1])[4]
    envs.reset(seed=1)

    def again() -> None:
        for own in actions:
            envs.step(own)

    # A step of ours has the opponent's move in it too, and counts as one.
    return rate(len(actions) * ENVS, again)


def their_steps(name: Any) -> Callable[[], float]:
    env, keys = pgx.make(name), jax.random.split(jax.random.PRNGKey(1), (200, ENVS))
    step = jax.jit(jax.vmap(auto_reset(env.step, env.init)))
    first = state = jax.jit(jax.vmap(env.init))(keys[0])
    moves = []
    for own in keys:
        moves.append((jax.random.categorical(own[0], jax.numpy.log(state.legal_action_mask)), own))
        state = step(state, *moves[-1])
    state.observation.block_until_ready()

    def again() -> None:
        state = first
        for move in moves:
            state = step(state, *move)
        state.observation.block_until_ready()

    return lambda: rate(len(moves) * ENVS, again)


def memory() -> str:
    """What the processes that play have resident, a fifth of the way through a sweep and near its end."""
    sweep, readings = threading.Thread(target=play, args=(500, 1)), []
    sweep.start()
    while sweep.is_alive():
        readings.append(sum(child.memory_info().rss for child in psutil.Process().children()) / 2**20)
        time.sleep(0.5)
    return f"{readings[len(readings) // 5]:.1f} and {readings[-3]:.1f} MiB"


def main() -> None:
    compare("playouts a CPU second / OpenSpiel's Python", our_playouts, their_playouts)
    compare("a class's trials: two threads / one", lambda: trials_a_second(2), lambda: trials_a_second(1))
    print(f"memory: {memory()}")
    for ours, theirs in [("ConnectFour", "connect_four"), ("Othello", "othello"), ("2048", "2048")]:
        compare(f"{ours}, steps a CPU second / Pgx", functools.partial(our_steps, ours), their_steps(theirs))


if __name__ == "__main__":
    main()
