"""The 43 RoShamBo competition bots, as OpenSpiel has them."""

import ctypes
import itertools
import math
import statistics
import subprocess
import time
from typing import IO

import pyspiel

THROWS = 1000
GESTURES = ["rock", "paper", "scissors"]
GAME = pyspiel.load_game(f"repeated_game(stage_game=matrix_rps(),num_repetitions={THROWS})")


def throws_a_second(bot: str) -> float:
    """Against `randbot`, with the whole match in C++."""
    started, throws = time.perf_counter(), 0
    while time.perf_counter() - started < 3:
        bots = [pyspiel.make_roshambo_bot(0, bot), pyspiel.make_roshambo_bot(1, "randbot")]
        pyspiel.evaluate_bots(GAME.new_initial_state(), bots, 0)
        throws += THROWS
    return throws / (time.perf_counter() - started)


def play_match(to_player: IO[str], from_player: IO[str], opponent: str, seed: int) -> float:
    """The player's wins minus its losses."""
    ctypes.CDLL(None).srandom(seed)  # The bots draw from libc's generator.
    bot, state = pyspiel.make_roshambo_bot(1, opponent), GAME.new_initial_state()
    to_player.write(f"new {seed}\n")
    while not state.is_terminal():
        to_player.write("play 1\n")
        to_player.flush()
        theirs = bot.step(state)
        state.apply_actions([GESTURES.index(from_player.readline().strip()), theirs])
        to_player.write(f"saw 1 {GESTURES[theirs]}\n")
    return float(state.returns()[0])


def returns(command: list[str], repeats: int) -> list[list[float]]:
    """The returns of a protocol bot's matches against each competition bot, in the order of their names."""
    seeds = itertools.count(1_000_000)
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as player:
        assert player.stdin and player.stdout
        return [
            [play_match(player.stdin, player.stdout, name, next(seeds)) for _ in range(repeats)]
            for name in sorted(pyspiel.roshambo_bot_names())
        ]


def print_strength(kind: str, repeats: int) -> None:
    """The error is the standard error of the return. A single match against each bot gives none."""
    matches = returns(["target/release/plyground", "rps", "bot", kind], repeats)
    print(f"\n{kind + ' against':20}{'return':>10}{'error':>8}{'exploitability':>16}{'aggregate':>12}")
    for half, bots in [
        ("the tuning half", matches[::2]),
        ("the other half", matches[1::2]),
        ("all", matches),
    ]:
        means = [statistics.fmean(bot) for bot in bots]
        mean, exploitability = statistics.fmean(means), -min(means)
        variance = sum(statistics.variance(bot) for bot in bots) / repeats if repeats > 1 else math.nan
        error = math.sqrt(variance) / len(bots)
        print(f"{half:20}{mean:10.1f}{error:8.1f}{exploitability:16.1f}{mean - exploitability:12.1f}")
