"""What the command shows on a terminal, and what it leaves of Ctrl-C."""

import contextlib
import os
import pty
import re
import subprocess
import sys
import termios
from pathlib import Path


def on_terminal(*arguments):
    """What the command writes to standard error, if that is a terminal."""
    ours, its = pty.openpty()
    termios.tcsetwinsize(its, (24, 100))
    command = [sys.executable, "-m", "plyground", *arguments]
    with subprocess.Popen(
        command, stdout=subprocess.DEVNULL, stderr=its, env=os.environ | {"TERM": "xterm"}
    ) as child:
        os.close(its)
        shown = b""
        # Linux reports the end of a terminal as an error.
        with contextlib.suppress(OSError):
            while more := os.read(ours, 4096):
                shown += more
    os.close(ours)
    assert child.returncode == 0, shown
    return shown.decode()


def test_dynamics_shows_its_progress():
    Path("table.csv").write_text("0,-1,1\n1,0,-1\n-1,1,0\n")
    assert re.search(
        r"[1-9]\d*%, .* left", on_terminal("dynamics", "table.csv", "--no-plots", "--generations", "100")
    )


def test_a_check_counts_the_levels_within_one_file():
    level = "\n".join(["-" * 20] * 14 + ["X" * 20] * 2)
    Path("levels.txt").write_text("\n;\n".join([level] * 3) + "\n")
    assert "/3 levels" in on_terminal("classic", "check", "levels.txt")


def test_a_hosts_handler_of_ctrl_c_stays(python):
    host = """
import signal, sys
from plyground.__main__ import main

signal.signal(signal.SIGINT, lambda *_: print("the host has it"))
sys.argv = ["plyground", "list"]
main()
signal.raise_signal(signal.SIGINT)
"""
    assert "the host has it" in python("-c", host)
