"""The tests use the installed package, each in a folder of its own, beside the program that cargo built."""

import subprocess
import sys
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parents[2]


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=":")


@pytest.fixture
def examples():
    return CHECKOUT / "examples" / "python"


def runner(program):
    def run(*arguments, code=0):
        done = subprocess.run([program, *arguments], capture_output=True, text=True, timeout=300, check=False)
        assert done.returncode == code, done.stderr
        return done.stderr if code else done.stdout

    return run


@pytest.fixture
def rust():
    return runner(CHECKOUT / "target" / "debug" / "plyground")


@pytest.fixture
def command():
    """The one that the wheel installs."""
    return runner(Path(sys.executable).parent / "plyground")


@pytest.fixture
def python():
    return runner(sys.executable)
