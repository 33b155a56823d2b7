"""Population dynamics."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import plyground

NAMES = ["rock", "paper", "scissors"]
WEIGHTED = [[0, -1, 2], [1, 0, -1], [-2, 1, 0]]


def test_results_give_what_the_command_does(rust):
    results = plyground.sweep("mixes", set={"mix.size": 3, "trials": 20}, out="out", plots=False)
    rust("dynamics", "out", "--alpha", "2", "--generations", "100", "--seed", "3", "--no-plots")
    found = plyground.dynamics(results, alpha=2, generations=100, seed=3)
    assert found == json.loads(Path("out/dynamics/dynamics.json").read_text())
    assert found["low"]["alpha_rank"] != found["high"]["alpha_rank"]


def test_a_frame_an_array_and_a_file_are_one_table():
    frame = pd.DataFrame(WEIGHTED, NAMES, NAMES)
    frame.to_csv("table.csv")
    found = plyground.dynamics("table.csv", start=np.array([1, 2, 3]), out="page")
    assert found["nash"]["mixture"] == pytest.approx([0.25, 0.5, 0.25], abs=1e-9)
    assert Path("page/plots/flow.png").exists()
    assert plyground.dynamics(frame[NAMES[::-1]], start=[1, 2, 3]) == found
    assert plyground.dynamics(np.array(WEIGHTED))["alpha_rank"] == found["alpha_rank"]


@pytest.mark.parametrize(
    ("source", "options", "words"),
    [
        ([[0, 1, 2], [1, 0, 2]], {}, "row 1 has 3"),
        ([[0, np.nan], [1, 0]], {}, "row 1, column 2"),
        (pd.DataFrame(WEIGHTED, NAMES, ["rock", "paper", "well"]), {}, "scissors"),
        (WEIGHTED, {"population": -1}, "population"),
        ("missing.csv", {}, "missing.csv"),
    ],
)
def test_bad_input_is_a_value_error(source, options, words):
    with pytest.raises(ValueError, match=words):
        plyground.dynamics(source, **options)


def test_a_table_of_win_rates_may_lack_its_diagonal():
    rates = [[None, 0.4, 0.7], [0.6, None, 0.4], [0.3, 0.6, None]]
    found = plyground.dynamics(rates, generations=10)
    assert found["nash"]["mixture"] == pytest.approx([0.25, 0.5, 0.25])
    assert "diagonal" in found["notices"][0]
