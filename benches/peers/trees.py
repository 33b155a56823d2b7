"""Our `mcts` beside OpenSpiel's C++ bot, and against the optimal policy of Pig."""

import argparse
import csv
import json
import math
import re
import shlex
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import numpy as np
import pyspiel
import tree_bots

UNLIMITED = 1_000_000_000

# The games to play, and the settings of `mcts`.
PIG_PLAYERS: list[tuple[int, dict[str, Any]]] = [
    (4000, {"budget": 1000, "options": {"playout": 0}}),
    (600, {"budget": 100_000}),
]


def compare_playouts() -> None:
    """From the first position, with a fresh tree for each move."""
    command = ["cargo", "bench", "--quiet", "--bench", "search", "--", "playouts"]
    printed = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    for line, name, each, ours in re.findall(r"((\S+), (\d+) playouts a move: (\d+) .*)", printed):
        game, moves = pyspiel.load_game(tree_bots.GAMES[name]), 20_000 // int(each)
        rates = []
        for _ in range(3 if name == "connect-four" else 1):
            started = time.process_time()
            for seed in range(moves):
                tree_bots.open_spiel_bot(game, int(each), seed).step(game.new_initial_state())
            rates.append(20_000 / (time.process_time() - started))
        print(f"{line}; OpenSpiel {max(rates):.0f}; ratio {int(ours) / max(rates):.1f}", flush=True)


def match(
    program: str, game: str, games: int, ours: dict[str, Any], theirs: dict[str, Any]
) -> tuple[str, float]:
    """Our score over both seats, and our CPU time over that of their searches."""
    experiment = {
        "game": game,
        "trials": games // 2,
        "league": [{"kind": "mcts", **ours}, {"kind": "peer", "options": theirs}],
        "params": {} if game == "pig" else {"opening": 0},
    }
    with tempfile.TemporaryDirectory() as folder:
        file, out = Path(folder, "match.json"), Path(folder, "out")
        file.write_text(json.dumps(experiment))
        bot = f"peer={shlex.join([sys.executable, tree_bots.__file__])}"
        subprocess.run(
            [program, "sweep", file, "--bot", bot, "--out", out, "--no-plots"],
            check=True,
            capture_output=True,
        )
        trials = [json.loads(line) for line in (out / "trials.jsonl").read_text().splitlines()]
        own_seconds = sum(
            float(row["cpu_seconds"])
            for row in csv.DictReader((out / "timings.csv").read_text().splitlines())
        )
        logs = "".join(log.read_text() for log in out.glob("bot-logs/**/*.*"))
    scores = [(1 + trial["metrics"]["return.b" if trial["cell"] else "return.a"]) / 2 for trial in trials]
    margin = 1.96 * float(np.std(scores, ddof=1)) / math.sqrt(len(scores))
    their_seconds = sum(map(float, re.findall(r"seconds (\S+)", logs))) or math.inf
    return f"{np.mean(scores):.1%} ± {margin:.1%} of {len(scores)} games", own_seconds / their_seconds


def against_open_spiel(program: str, game: str, games: int, simulations: int) -> None:
    theirs = {"simulations": simulations}
    score, _ = match(program, game, games, {"budget": UNLIMITED, "options": theirs}, theirs)
    print(f"{game}, {simulations} playouts each: {score}", flush=True)
    budget = 200 * simulations
    for _ in range(2):
        budget = round(0.9 * budget / match(program, game, 8, {"budget": budget}, theirs)[1])
    score, share = match(program, game, games, {"budget": budget}, theirs)
    print(f"{game}, a budget of {budget:,} in {share:.0%} of their CPU time: {score}", flush=True)


def against_optimal_pig(program: str) -> None:
    with tempfile.NamedTemporaryFile(suffix=".npy") as file:
        np.save(file.name, tree_bots.pig_holds())
        for games, ours in PIG_PLAYERS:
            print(f"pig, {ours}: {match(program, 'pig', games, ours, {'holds': file.name})[0]}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["playouts", "connect-four", "pig"])
    parser.add_argument("--program", default="target/release/plyground")
    arguments = parser.parse_args()
    if "playouts" in arguments.parts:
        compare_playouts()
    if "connect-four" in arguments.parts:
        against_open_spiel(arguments.program, "connect-four", 400, 1000)
    if "pig" in arguments.parts:
        against_optimal_pig(arguments.program)


if __name__ == "__main__":
    main()
