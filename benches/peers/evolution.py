"""OpenSpiel's α-rank and EGTtools' Moran process, on the tables of `benches/dynamics.rs`."""

import time

import egttools
import numpy as np
from open_spiel.python.egt import alpharank

KINDS = 500


def rankings_an_hour(*, local: bool) -> float:
    payoffs = (np.arange(1000, 1000 + KINDS**2) ** 3 % 1_000_003 / 1_000_003).reshape(KINDS, KINDS)
    started = time.perf_counter()
    alpharank.compute([payoffs], m=50, alpha=1.0, use_local_selection_model=local)
    return 3600 / (time.perf_counter() - started)


def moran_steps_a_second(steps: int = 990_000) -> float:
    payoffs = np.array([[0.0, -1.0, 2.0], [2.0, 0.0, -1.0], [-1.0, 2.0, 0.0]])
    game = egttools.games.Matrix2PlayerGameHolder(3, payoffs)
    process = egttools.numerical.PairwiseComparisonNumerical(99, game, 1_000_000)
    started = time.perf_counter()
    states = process.run_with_mutation(steps, 1.0, 0.01, np.array([33, 33, 33], np.uint64))
    return (len(states) - 1) / (time.perf_counter() - started)
