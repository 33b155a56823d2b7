"""The examples and the manual's code, as a user runs them."""

import re
from pathlib import Path

import nbclient
import nbformat
import pytest


def test_optuna_tunes_the_weights(examples, python):
    printed = python(examples / "tune_weights.py", "--candidates", "12")
    tuned, usual = map(float, re.findall(r"([\d.]+)%", printed))
    assert tuned > usual


def test_the_hopper_sweeps_its_own_option(examples, python):
    assert "options.frames" in python(examples / "hopper.py")


def test_the_tour_runs_and_shows_tables_progress_and_a_player(examples):
    notebook = nbformat.read(examples / "tour.ipynb", as_version=4)
    nbclient.NotebookClient(notebook, timeout=300).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    pages = "".join(output.get("data", {}).get("text/html", "") for output in outputs)
    assert "<table" in pages
    assert "<iframe" in pages
    assert any("━" in output.get("data", {}).get("text/plain", "") for output in outputs)
    assert [output for output in outputs if output.get("name") == "stderr"] == []


@pytest.mark.parametrize("page", ["README.md", "docs/python.md", "docs/python-games.md"])
def test_the_code_of_a_page_runs(page, examples, python):
    blocks = re.findall(r"```python\n(.*?)```", (examples.parents[1] / page).read_text(), re.DOTALL)
    assert blocks
    Path("page.py").write_text("\n".join(blocks))
    python("-W", "error", "page.py")
