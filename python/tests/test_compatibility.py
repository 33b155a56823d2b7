"""All that `tests/fixtures/v0.2` stores of the package must still be there. There may be more."""

import hashlib
import inspect
import itertools
import json
import pkgutil
import shutil
import sys
from pathlib import Path

import gymnasium
import numpy as np
import pytest

import plyground

FIXTURES = Path(__file__).parents[2] / "tests" / "fixtures" / "v0.2"
PROMISED = json.loads((FIXTURES / "python-api.json").read_text(encoding="utf-8"))


def each(section):
    return pytest.mark.parametrize(("name", "stored"), PROMISED[section].items(), ids=PROMISED[section])


@pytest.fixture
def fixtures():
    shutil.copytree(FIXTURES, ".", dirs_exist_ok=True)


def parameters(function):
    """By name. A method's `self` is left out."""
    return {name: own for name, own in inspect.signature(function).parameters.items() if name != "self"}


@each("modules")
def test_a_module_exports_what_it_did(name, stored):
    assert set(stored) <= set(pkgutil.resolve_name(name).__all__)


@pytest.mark.parametrize("name", PROMISED["attributes"])
def test_an_attribute_is_still_there(name):
    assert not callable(pkgutil.resolve_name(name))


@each("signatures")
def test_every_call_that_fitted_still_does(name, stored):
    then, now = parameters(eval(f"lambda {stored}: None")), parameters(pkgutil.resolve_name(name))
    for place, old in enumerate(then.values()):
        assert old.name in now
        new = now[old.name]
        assert new.kind in (old.kind, new.POSITIONAL_OR_KEYWORD)
        assert old.default in (old.empty, new.default)
        if old.kind <= old.VAR_POSITIONAL:
            assert list(now).index(old.name) == place
    for new in (now[added] for added in now.keys() - then.keys()):
        assert new.default is not new.empty or new.kind in (new.VAR_POSITIONAL, new.VAR_KEYWORD)


def described(space):
    if isinstance(space, gymnasium.spaces.Discrete):
        return f"{space.n} choices from {space.start}"
    return f"{space.shape} of {space.dtype} from {np.unique(space.low)} to {np.unique(space.high)}"


@each("spaces")
def test_an_id_has_its_spaces(name, stored):
    single, vector = gymnasium.make(name), gymnasium.make_vec(name, num_envs=2)
    assert [described(single.observation_space), described(single.action_space)] == stored
    assert [described(vector.single_observation_space), described(vector.single_action_space)] == stored


def single_steps(env, actions):
    yield env.reset(seed=7)
    for action in actions:
        yield (step := env.step(action))
        if step[2] or step[3]:
            yield env.reset()


def vector_steps(envs, actions):
    yield envs.reset(seed=7)
    for action in actions:
        yield envs.step(np.array([action] * envs.num_envs))


def parallel_steps(env, actions):
    yield env.reset(seed=7)
    while env.agents:
        yield env.step({agent: next(actions) for agent in env.agents})


def sequential_steps(env, actions):
    env.reset(seed=7)
    for _ in env.agent_iter():
        yield (last := env.last())
        env.step(None if last[2] or last[3] else next(actions))


INTERFACES = {
    "single": (gymnasium.make, single_steps),
    "vector": (gymnasium.make_vec, vector_steps),
    "parallel": (plyground.pettingzoo.parallel_env, parallel_steps),
    "sequential": (plyground.pettingzoo.env, sequential_steps),
}


def rollout(interface, env, keywords, actions, steps):
    """A hash of every observation, reward and ending, and the last info that was not empty."""
    make, play = INTERFACES[interface]
    hasher, outcome = hashlib.sha256(), {}
    for *parts, info in itertools.islice(play(make(env, **keywords), itertools.cycle(actions)), steps):
        for part in parts:
            hasher.update(np.array(list(part.values()) if isinstance(part, dict) else part, "<f4").tobytes())
        outcome = info.get("player_1", info) or outcome
    return hasher.hexdigest()[:16], {name: np.asarray(value).tolist() for name, value in outcome.items()}


@each("rollouts")
def test_a_seeded_rollout_is_what_it_was(name, stored):
    signature, info = rollout(**stored["play"])
    assert signature == stored["signature"]
    assert {key: info.get(key) for key in stored["info"]} == stored["info"]


@each("frames")
def test_a_stored_folder_loads_with_its_columns_and_means(name, stored, fixtures):
    results = plyground.load(name)
    assert set(stored["cells"]) <= set(results.cells)
    assert set(stored["trials"]) <= set(results.trials)
    assert results.folder.samefile(name) and results.headline
    for row, cell in enumerate(json.loads(Path(name, "summary.json").read_bytes())["cells"]):
        for metric, estimate in cell["metrics"].items():
            assert results.cells[metric][row] == pytest.approx(estimate["mean"])
    assert results.replay(cell=0, trial=0).metrics


CALLS = {
    "check": lambda: plyground.check("classic", ["----\nM--F\nXXXX"])[0],
    "dynamics": lambda: plyground.dynamics([[0, 1], [-1, 0]], generations=10),
    "evaluate": lambda: plyground.evaluate("classic", {"length": 40, "d": 4}, trials=1),
}


@each("keys")
def test_a_result_has_its_keys(name, stored):
    assert set(stored) <= set(CALLS[name]())


@pytest.mark.parametrize(("folder", "agent"), [("python", "Declared"), ("python-3.11", "Hopper")])
def test_the_folder_of_a_python_agent_resumes_and_extends(folder, agent, fixtures, command, monkeypatch):
    stored = plyground.load(folder).trials
    journal = Path(folder, "trials.jsonl")
    journal.write_bytes(journal.read_bytes().splitlines(keepends=True)[0])
    command("sweep", "python.toml", "--python", f"mine=agents.py:{agent}", "--no-plots", "--out", folder)
    assert plyground.load(folder).trials[stored.columns].equals(stored)

    monkeypatch.syspath_prepend(Path.cwd())
    agents = {"mine": pkgutil.resolve_name(f"agents:{agent}")}
    try:
        extended = plyground.sweep("python.toml", agents=agents, set={"trials": 3}, out=folder, plots=False)
    finally:
        del sys.modules["agents"]
    assert list(extended.trials.trial) == [0, 1, 2] and extended.trials.error.isna().all()
