"""Sweeps, their results, and the command."""

import gc
import json
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import plyground

EXPERIMENTS = [
    {
        "game": "platformer",
        "trials": 5,
        "sweep": {"agent": ["steady", "random"], "physics.gravity": [2, 2.5]},
    },
    {"game": "platformer", "trials": 2, "params": {"level": "showcase"}, "sweep": {"d": [6, 24]}},
    {"game": "shuffleboard", "trials": 3, "params": {"target": 3}, "sweep": {"a": ["draw", "knock"]}},
    {"game": "rps", "trials": 6, "seed": 3, "sweep": {"throws": [1, 20]}},
    {
        "game": "platformer",
        "trials": 2,
        "sweep": [{"d": {"from": 3, "to": 12, "factor": 2}, "k": [3, 6]}, {"agent": "random"}],
        "exclude": [{"d": 3, "k": 6}],
    },
    {"game": "platformer", "trials": 2, "sample": {"count": 6, "d": {"from": 4, "to": 24}, "k": [4, 8]}},
    {"game": "platformer", "trials": 99, "precision": 0.2, "sweep": {"physics": [{"run": 5}, {"jump": 9}]}},
]


@pytest.mark.parametrize("experiment", EXPERIMENTS)
def test_python_and_both_commands_give_the_same_results(experiment, rust, command):
    Path("same.json").write_text(json.dumps(experiment))
    rust("sweep", "same.json", "--no-plots", "--out", "rust")
    command("sweep", "same.json", "--no-plots", "--out", "command")
    results = plyground.sweep(experiment, out="python", plots=False)
    for name in ("summary.json", "trials.jsonl"):
        assert len({Path(folder, name).read_bytes() for folder in ("rust", "command", "python")}) == 1

    for frames in (results, plyground.load("rust")):
        for frame, name in [(frames.cells, "summary.csv"), (frames.trials, "trials.csv")]:
            written = pd.read_csv(Path("rust", name))
            pd.testing.assert_frame_equal(frame.fillna(-1), written.fillna(-1), check_dtype=False)


def test_evaluate_gives_the_means_of_a_sweep_and_leaves_no_folder():
    means = plyground.evaluate("platformer", {"d": np.int64(24), "k": 8}, trials=6, seed=2)
    results = plyground.sweep(
        {"game": "platformer"}, set={"d": 24, "k": 8, "trials": 6, "seed": 2}, plots=False
    )
    assert means == results.cells.loc[0, list(means)].to_dict()
    assert {"win", "score", "updates"} < means.keys()
    folder = results.folder
    del results
    gc.collect()
    assert not folder.exists()
    assert list(Path().iterdir()) == []


def test_a_built_in_experiment_is_changed_and_then_extended(caplog):
    changes = {"agent": "steady", "d": range(6, 13, 6), "k": 6}
    first = plyground.sweep("depth", set=changes | {"trials": 2}, out="depth")
    assert list(Path("depth/plots").glob("*.png"))
    second = plyground.sweep("depth", set=changes | {"trials": 3}, out="depth", plots=False)
    assert "holds 4 trials" in caplog.text
    assert (len(first.trials), len(second.trials)) == (4, 6)


def test_a_replay_saves_in_every_form():
    results = plyground.sweep({"game": "platformer", "trials": 2, "params": {"max_frames": 9}}, plots=False)
    replay = results.replay(cell=0, trial=1)
    assert replay.metrics["score"] == results.trials.score[1]
    for name, start in {"a.png": b"\x89PNG", "a.gif": b"GIF", "a.html": b"<!doctype", "a.json": b"{"}.items():
        replay.save(name)
        assert Path(name).read_bytes().startswith(start)


def test_users_text_stays_text_in_a_notebook():
    markup = "<img src=x>"
    Path(f"{markup}.txt").write_text("M---F\nXXXXX\n")
    results = plyground.sweep(
        {"game": "platformer", "trials": 1, "sweep": {"level": [f"{markup}.txt", "showcase"]}}
    )
    assert "&lt;img src=x&gt;" in results._repr_html_()
    assert markup not in results._repr_html_() + results.replay()._repr_html_()


def test_progress_is_drawn_in_place_and_then_cleared(capsys):
    plyground.sweep({"game": "platformer", "trials": 7}, plots=False, progress=True)
    assert re.fullmatch(r"(\r[━─]+ \d/7 trials[^\r]*)+\r +\r", capsys.readouterr().err)
    plyground.sweep({"game": "platformer", "trials": 7}, plots=False)
    assert capsys.readouterr().err == ""


def test_the_command_has_the_programs_help_and_exit_codes(command, rust):
    assert command("sweep", "--help") == rust("sweep", "--help")
    assert command("sweep", "dept", code=2) == rust("sweep", "dept", code=2)
