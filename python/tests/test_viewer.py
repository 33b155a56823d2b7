"""Python's games in the real window. It needs Xvfb, xdotool, and a wheel with the feature `window`."""

import contextlib
import json
import subprocess
import sys
import threading
from pathlib import Path

import pytest

GAMES = Path(__file__).with_name("own_games.py")


@pytest.fixture
def display(monkeypatch):
    server = ["Xvfb", "-displayfd", "1", "-screen", "0", "1400x900x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(server, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as xvfb:
        monkeypatch.setenv("DISPLAY", ":" + xvfb.stdout.readline().strip())
        yield
        xvfb.terminate()


@contextlib.contextmanager
def window(*arguments):
    """Gives a function that waits for a state, and then clicks a control of it."""
    command = [sys.executable, "-m", "plyground.viewer", "--json", *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as viewer:
        watchdog = threading.Timer(200, viewer.kill)
        watchdog.start()

        def until(holds, click=None):
            states = map(json.loads, viewer.stdout)
            state = next(own for own in states if holds(own) and (not click or click in own["controls"]))
            if click:
                x, y = (str(round(along)) for along in state["controls"][click])
                subprocess.run(["xdotool", "mousemove", x, y, "sleep", "0.2", "click", "1"], check=True)
            return state

        try:
            yield until
        finally:
            watchdog.cancel()
            viewer.kill()


def test_a_person_plays_a_class_against_a_search(display):
    with window(
        "nim", "--game", f"nim={GAMES}:Nim", "--set", "heap=5", "--opponent", "lookahead,d=5"
    ) as until:
        until(lambda state: state["person"] == 0, click="2")
        assert until(lambda state: state["over"])["result"] == "You lose."


def test_a_game_that_no_search_can_play_fairly_is_played_against_random(display):
    with window("openspiel:liars_dice") as until:
        assert until(lambda state: state["person"] == 0, click="1-2")["opponent"] == "random"
        assert until(lambda state: state["steps"] > 0)


def test_a_class_that_is_not_there_is_named(python):
    assert "missing.py" in python("-m", "plyground.viewer", "--game", "own=missing.py:Own", code=2)
