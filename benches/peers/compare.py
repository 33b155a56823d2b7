"""Each peer's speed beside ours, one straight after the other, and our learners against the RoShamBo bots."""

import argparse
import re
import subprocess
import tempfile
import time
from collections.abc import Callable

import batches
import evolution
import roshambo
import shots


def criterion(bench: str, name: str, items: int) -> float:
    """Items a second in one of our benchmarks, which does `items` in each iteration."""
    command = ["cargo", "bench", "--quiet", "--bench", bench, "--", "--output-format", "bencher", name]
    printed = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    nanoseconds = re.findall(r"bench: +([\d,]+) ns/iter", printed)[0]
    return items / (int(nanoseconds.replace(",", "")) * 1e-9)


def journalled_trials_a_second() -> float:
    with tempfile.TemporaryDirectory() as folder:
        command = ["target/release/examples/dice", "sweep", "examples/dice.toml", "--threads", "1"]
        started = time.perf_counter()
        subprocess.run([*command, "--out", folder], check=True, capture_output=True)
        return 1_000_000 / (time.perf_counter() - started)


SPEEDS: list[tuple[str, Callable[[], float], Callable[[], float]]] = [
    (
        "throws, simple / OpenSpiel's rockbot",
        lambda: criterion("rps", "simple against random", 1_000_000),
        lambda: roshambo.throws_a_second("rockbot"),
    ),
    (
        "throws, ensemble / Greenberg",
        lambda: criterion("rps", "ensemble against random", 10_000),
        lambda: roshambo.throws_a_second("greenberg"),
    ),
    ("shots into a cluster / Box2D", lambda: criterion("shuffleboard", "cluster", 40), shots.shots_a_second),
    ("trivial trials / Mesa", journalled_trials_a_second, batches.runs_a_second),
    (
        "local α-rank, an hour / OpenSpiel",
        lambda: 3600 * criterion("dynamics", "alpha-rank, local", 1),
        lambda: evolution.rankings_an_hour(local=True),
    ),
    (
        "non-local α-rank, an hour / OpenSpiel",
        lambda: 3600 * criterion("dynamics", "alpha-rank, everyone", 1),
        lambda: evolution.rankings_an_hour(local=False),
    ),
    (
        "Moran steps / EGTtools",
        lambda: criterion("dynamics", "moran", 990_000),
        evolution.moran_steps_a_second,
    ),
]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=100, help="matches against each bot; 0 skips them")
    repeats = parser.parse_args().repeats

    print(f"{'a second, on one thread':40}{'ours':>14}{'theirs':>12}{'ratio':>10}")
    for name, measure_ours, measure_theirs in SPEEDS:
        ours, theirs = measure_ours(), measure_theirs()
        print(f"{name:40}{ours:14,.0f}{theirs:12,.0f}{ours / theirs:10,.1f}", flush=True)
    if repeats > 0:
        for kind in ["ensemble", "outguess"]:
            roshambo.print_strength(kind, repeats)


if __name__ == "__main__":
    main()
