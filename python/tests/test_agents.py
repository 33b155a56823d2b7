"""Python agents in sweeps."""

import importlib
import json
import os
import random
import signal
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest

import plyground


def sweep(game, params, agents, trials=2, **keywords):
    experiment = {"game": game, "trials": trials, "params": params}
    return plyground.sweep(experiment, agents=agents, plots=False, **keywords)


@pytest.mark.parametrize(
    "game, seat, name, params",
    [
        ("platformer", "agent", "steady", {"length": 60}),
        ("classic", "agent", "steady", {"length": 60}),
        ("shuffleboard", "b", "lookahead", {"a": "draw", "target": 2}),
        ("rps-pairing", "b", "beat-last", {"a": "cycle"}),
    ],
)
def test_a_worker_follows_the_episode_exactly(game, seat, name, params):
    # Only the first throw of `beat-last` is by chance, and it is the same in the same trial.
    agents = {"mirror": plyground.agent(game, name)}
    mirrored = sweep(game, params | {seat: "mirror"}, agents, trials=1)
    own = sweep(game, params | {seat: name}, {}, trials=1)
    outcomes = list(plyground.start(game).metrics())
    assert mirrored.trials[outcomes].equals(own.trials[outcomes])
    assert mirrored.replay().metrics.items() >= own.trials[outcomes].iloc[0].to_dict().items()


def test_a_search_counts_as_a_cost_and_meets_no_noise():
    class Prober:
        def __init__(self, options, seed):
            pass

        def act(self, state):
            shot, twins = {"x": 0, "speed": 2.5, "aim": 0, "spin": 0}, [state.clone(), state]
            for twin in twins:
                twin.step(shot)
            assert state.steps > 1 or state.observe()["weights"][0]["x"] == 0
            return shot

    params = {"a": "prober", "hammer": "b", "target": 1, "noise": 5}
    trials = sweep("shuffleboard", params, {"prober": Prober}).trials
    assert trials.error.isna().all()
    assert (trials.updates == trials.shots).all()


def test_in_a_tournament_an_agent_remembers_each_opponent():
    class Counter:
        def __init__(self, options, seed):
            self.games = 0

        def act(self, state):
            assert state.steps == self.games
            self.games += 1
            last = state.observe()["last"] or {"other": "rock"}
            return {"rock": "paper", "paper": "scissors", "scissors": "rock"}[last["other"]]

    means = plyground.evaluate(
        "rps", {"mix": {"counter": 1, "simple": 5}}, trials=9, agents={"counter": Counter}
    )
    assert means["win.counter"] == 1


def test_options_and_seeds_reach_the_agent_and_threads_change_nothing():
    class Gambler:
        def __init__(self, options, seed):
            self.share = options["share"]
            print("made with", seed)

        def act(self, state):
            return "run_and_jump" if random.random() < self.share else "run"

    experiment = {"game": "platformer", "trials": 4, "params": {"agent": "gambler", "level": "showcase"}}
    experiment["sweep"] = {"options.share": [0, 0.2]}
    one, two = (
        plyground.sweep(experiment, agents={"gambler": Gambler}, threads=threads, plots=False)
        for threads in (1, 3)
    )
    assert one.trials.equals(two.trials)
    assert one.trials.groupby("cell").score.nunique().tolist() == [1, 4]
    assert "made with" in (one.folder / "bot-logs" / "gambler.log").read_text()


def test_trials_run_side_by_side(tmp_path):
    class Waiter:
        def __init__(self, options, seed):
            (tmp_path / f"{os.getpid()}.pid").touch()

        def act(self, state):
            while len(list(tmp_path.glob("*.pid"))) < 2:
                time.sleep(0.01)
            return "run"

    results = sweep("platformer", {"agent": "waiter"}, {"waiter": Waiter}, threads=2, timeout=120)
    assert results.cells.failed[0] == 0
    for mark in tmp_path.glob("*.pid"):
        with pytest.raises(ProcessLookupError):
            os.kill(int(mark.stem), 0)


@pytest.mark.parametrize(
    "fault, cause",
    [
        (lambda: {}["missing"], "KeyError: 'missing'"),
        (lambda: sys.exit(3), "SystemExit: 3"),
        (lambda: os._exit(3), "exit status: 3"),
        (lambda: time.sleep(600), "a longer `timeout`"),
        (lambda: input(), "EOFError"),
        (lambda: "fly", "is no action"),
        (lambda: None, "is no action"),
        (lambda: object(), "expected a number"),
        (lambda: 1, "state.decode"),
    ],
)
def test_a_fault_fails_only_its_trial(fault, cause, caplog):
    class Shaky:
        def __init__(self, options, seed):
            self.is_faulty = options["faulty"]

        def act(self, state):
            return fault() if self.is_faulty and state.steps == 3 else "run"

    experiment = {"game": "platformer", "trials": 1, "params": {"agent": "shaky"}}
    experiment["sweep"] = {"options.faulty": [True, False]}
    timeout = 5 if "timeout" in cause else None
    results = plyground.sweep(experiment, agents={"shaky": Shaky}, threads=1, plots=False, timeout=timeout)
    assert results.cells.failed.tolist() == [1, 0]
    assert results.trials.error.str.contains(cause)[0]
    assert "1 trial failed" in caplog.text
    assert results.replay().metrics["frames"] == 3


def test_evaluate_raises_the_traceback():
    def broken(options, seed):
        return 1 / 0

    with pytest.raises(RuntimeError, match=r"(?s)test_agents.py.*in broken.*return 1 / 0.*ZeroDivisionError"):
        plyground.evaluate("platformer", {"agent": "broken"}, trials=2, agents={"broken": broken})


SCRIPT = """
import dataclasses, enum, functools, re, sys
import numpy as np
import plyground
from helper import PERIOD

class Move(enum.Enum):
    RUN = "run"

@dataclasses.dataclass
class Memory:
    seen: set = dataclasses.field(default_factory=set)

WEIGHTS, WORDS, PATTERN = np.array([1.0, 2.0]), {"a", "b", "c"}, re.compile("a+")

@functools.cache
def limit():
    return 5

class Own:
    def __init__(self, options, seed):
        self.memory = Memory()

    def act(self, state):
        is_due = state.steps % PERIOD == WEIGHTS.sum() + limit() + len(WORDS) and PATTERN.match("a")
        return "run_and_jump" if is_due else Move.RUN.value

experiment = {"game": "platformer", "trials": int(sys.argv[1]), "params": {"agent": "own"}}
print(len(plyground.sweep(experiment, agents={"own": Own}, out="out", plots=False).trials.dropna(subset="win")))
"""


def test_the_same_agent_resumes_and_a_changed_one_is_refused(python):
    Path("helper.py").write_text("PERIOD = 20\n")
    Path("script.py").write_text(SCRIPT)
    assert python("script.py", "1") == "1\n"
    Path("moved.py").write_text(f"# A comment, and another name.\n{SCRIPT}")
    assert python("moved.py", "2") == "2\n"
    for old, new in [
        ("1.0, 2.0", "1.0, 3.0"),
        ("return 5", "return 6"),
        ("% PERIOD", "// PERIOD"),
        ('"c"', '"c", "d"'),
    ]:
        Path("changed.py").write_text(SCRIPT.replace(old, new))
        assert "ValueError" in (said := python("changed.py", "3", code=1)), old
        assert "`own`" in said
    Path("helper.py").write_text("PERIOD = 21\n")
    assert "`own` has changed" in python("script.py", "3", code=1)


def test_weights_in_a_file_and_a_declared_version_are_checked_and_chance_gets_a_notice(caplog):
    def run(choose, out, **attributes):
        agent = type("Own", (), {"act": lambda _, state: choose(), **attributes})()
        experiment = {"game": "platformer", "trials": 2, "params": {"agent": "own", "length": 40}}
        return plyground.sweep(experiment, agents={"own": agent}, out=out, plots=False)

    Path("weights").write_text("run")
    run(lambda: Path("weights").read_text(), "out", fingerprint="1")
    with pytest.raises(ValueError, match="`own` has changed"):
        run(lambda: "run", "out", fingerprint="2")
    Path("weights").write_text("run_and_jump")
    with pytest.raises(ValueError, match="`own` has changed: in trial"):
        run(lambda: Path("weights").read_text(), "out", fingerprint="1")

    for _ in range(2):
        run(lambda: ["run", "run_and_jump"][os.urandom(1)[0] % 2], "unseeded")
    assert "not repeatable" in caplog.text


@pytest.mark.parametrize("make", [np.random.default_rng, random.Random])
def test_a_generator_that_an_agent_holds_follows_the_trials_seed(make):
    class Holder:
        def __init__(self):
            self.chance = make()

        def act(self, state):
            return "run_and_jump" if self.chance.random() < 0.1 else "run"

    def policy(chance):
        return plyground.policy(lambda _: int(chance.random() < 0.1))

    experiment = {"game": "platformer", "trials": 4, "params": {"agent": "own", "level": "showcase"}}
    for out, fresh in [("object", Holder), ("policy", lambda: policy(make()))]:
        for _ in range(2):
            results = plyground.sweep(experiment, agents={"own": fresh()}, out=out, plots=False)
        assert results.trials.score.nunique() > 1


def test_an_importable_agent_runs_from_both_commands_and_from_python(examples, rust, command, python):
    Path("hopper.py").write_text((examples / "hopper.py").read_text())
    Path("hop.toml").write_text("game = 'platformer'\nparams = { agent = 'hopper', length = 40 }")
    flags = ["sweep", "hop.toml", "--no-plots", "--out", "out"]
    command(*flags, "--set=trials=1", "--python", "hopper=hopper:Hopper")
    rust(*flags, "--set=trials=2", "--python", "hopper=hopper.py:Hopper")
    sweeping = "plyground.sweep('hop.toml', set={'trials': 3}, agents={'hopper': hopper.Hopper}, out='out')"
    python("-c", f"import hopper, plyground; {sweeping}")
    assert plyground.load("out").cells.trials[0] == 3
    assert "ends as it did in the sweep" in rust("replay", "out", "--trial", "2")

    Path("hopper.py").write_text((examples / "hopper.py").read_text().replace("24)", "125)"))
    assert "`hopper`" in command(*flags, "--set=trials=4", "--python", "hopper=hopper:Hopper", code=2)
    assert "No module named 'hoper'" in command(*flags, "--python", "hopper=hoper:Hopper", code=2)


MODULE = """
import numpy as np
WEIGHTS, CHANCE = np.zeros(3), np.random.default_rng()
def choose(observation):
    return int(WEIGHTS.argmax() + 0 * CHANCE.random())
"""


def test_a_module_plays_as_it_is_in_the_session(python):
    Path("learnt.py").write_text(MODULE)
    lines = [
        "import learnt, plyground",
        "experiment = {'game': 'platformer', 'trials': 1, 'params': {'agent': 'own'}}",
        "run = lambda out: plyground.sweep(experiment, agents={'own': plyground.policy(learnt.choose)}, out=out)",
        "assert run('before').trials.jumps[0] == 0",
    ]
    python("-c", "\n".join(lines))
    lines += ["learnt.WEIGHTS[1] = 1", "assert run('after').trials.jumps[0] > 0", "run('before')"]
    assert "`own` has changed" in python("-c", "\n".join(lines), code=1)


def test_a_module_that_cannot_be_sent_is_loaded_from_its_file_with_a_notice(caplog, monkeypatch):
    Path("locked.py").write_text(
        "import threading\nLOCK = threading.Lock()\nchoose = lambda _: int(LOCK.locked())\n"
        "def act(seen):\n    return choose(seen)"
    )
    monkeypatch.syspath_prepend(Path.cwd())
    agents = {"own": plyground.policy(importlib.import_module("locked").act)}
    assert plyground.evaluate("platformer", {"agent": "own"}, trials=1, agents=agents)["jumps"] == 0
    assert "load your modules from their files" in caplog.text


def test_a_module_that_sweeps_when_it_is_imported_is_stopped(command):
    Path("eager.py").write_text(
        "import plyground\nclass A(dict):\n    def __init__(self, options, seed): pass\nplyground.sweep('depth', agents={'a': A})"
    )
    said = command("play", "platformer", "--set=agent=a", "--python", "a=eager:A", code=2)
    assert "if __name__ == '__main__'" in said


def test_an_agent_enters_a_contest(examples, command):
    flags = ["--python", f"hopper={examples}/hopper.py:Hopper", "--with", "random", "--set=length=40"]
    ranked = json.loads(command("contest", "platformer", "--trials=3", "--seed=1", "--json", *flags))[
        "leaderboard"
    ]
    assert [(entry["name"], entry["faults"]) for entry in ranked] == [("hopper", 0), ("random", 0)]


def test_an_agent_runs_under_slurm(examples, command):
    """It needs a Slurm, such as the one that .ci/with-slurm starts."""
    Path("hop.toml").write_text("game = 'platformer'\ntrials = 4\nparams = { agent = 'hopper', length = 40 }")
    agent = ["--python", f"hopper={examples}/hopper.py:Hopper"]
    command("slurm", "hop.toml", "--shards", "2", "--out", "cluster", "--wait", *agent)
    command("sweep", "hop.toml", "--out", "here", "--no-plots", *agent)
    assert Path("cluster/summary.json").read_text() == Path("here/summary.json").read_text()


INTERRUPTED = """
import os, signal, time, plyground

# A shell has its background jobs ignore it.
signal.signal(signal.SIGINT, signal.default_int_handler)

class Stuck:
    made = 0

    def __init__(self, options, seed):
        Stuck.made += 1

    def act(self, state):
        if Stuck.made > 3 and not os.path.exists("interrupted"):
            open("stuck", "w").close()
            time.sleep(600)
        return "run"

def run():
    experiment = {"game": "platformer", "trials": 6, "params": {"agent": "stuck"}}
    return plyground.sweep(experiment, agents={"stuck": Stuck}, out="out", threads=1, plots=False)

try:
    run()
except KeyboardInterrupt:
    open("interrupted", "w").close()
    print(len(plyground.load("out").trials), run().cells.trials[0])
"""


def test_ctrl_c_raises_at_once_and_loses_nothing():
    with subprocess.Popen([sys.executable, "-c", INTERRUPTED], stdout=subprocess.PIPE) as script:
        while not Path("stuck").exists() and script.poll() is None:
            time.sleep(0.05)
        script.send_signal(signal.SIGINT)
        assert script.communicate(timeout=120)[0] == b"3 6\n"
