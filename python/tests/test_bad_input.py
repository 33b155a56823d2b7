"""Bad input raises ValueError, and never takes the interpreter with it."""

import functools
import math
import threading

import gymnasium
import numpy as np
import pytest

import plyground
from plyground import _native

PLATFORMER = "plyground/Platformer-v0"
RUNNER = plyground.policy(lambda _: 0)
CIRCULAR = []
CIRCULAR.append(CIRCULAR)
DEEP = functools.reduce(lambda inner, _: [inner], range(100_000), [])
HOSTILE = [
    CIRCULAR,
    DEEP,
    math.nan,
    math.inf,
    -1,
    10**400,
    object(),
    b"x",
    "\ud800",
    "\0",
    {1, 2},
    [[]],
    {"": {}},
]


def started(name, count=None):
    env = gymnasium.make_vec(name, count) if count else gymnasium.make(name).unwrapped
    env.reset(seed=1)
    return env


@pytest.mark.parametrize(
    "key, value", [("difficulty", 11), ("dificulty", 1), ("agent", "stedy"), ("level", "no.txt")]
)
def test_the_message_is_the_command_lines(key, value, rust):
    said = rust("play", "platformer", f"--set={key}={value}", code=2)
    for call in (
        lambda: plyground.start("platformer", **{key: value}),
        lambda: plyground.evaluate("platformer", {key: value}),
        lambda: gymnasium.make(PLATFORMER, **{key: value}),
        lambda: plyground.sweep("depth", set={key: value}),
    ):
        with pytest.raises(ValueError) as raised:
            call()
        assert str(raised.value) in said


@pytest.mark.parametrize(
    "call, cause",
    [
        (lambda: plyground.start("platfomer"), "did you mean"),
        (lambda: plyground.start("platformer", **{"a." * 100_000: 1}), "limit of 32 parts"),
        (lambda: plyground.sweep({"a." * 100_000: 1}), "limit of 32 parts"),
        (lambda: plyground.sweep("depth", set={"a." * 100_000: 1}), "limit of 32 parts"),
        (lambda: plyground.sweep([]), "expected a dict"),
        (lambda: plyground.sweep("depth", agents={"a b": RUNNER}), "only letters"),
        (lambda: plyground.sweep("depth", agents={"a": 3}), "must be a class"),
        (
            lambda: plyground.sweep("depth", agents={"a": plyground.policy(threading.Lock().locked)}),
            "cannot be sent",
        ),
        (lambda: plyground.sweep("depth", timeout=-1), "`timeout`"),
        (lambda: plyground.sweep("depth", agents={"a": lambda seen: 0}), "plyground.policy"),
        (lambda: plyground.sweep("depth", agents=RUNNER), "dict of agents"),
        (lambda: plyground.evaluate("platformer", agents={"mine": RUNNER}), "names none of `agents`"),
        (lambda: plyground.start("shuffleboard").step(np.zeros(4)), "state.decode"),
        (lambda: plyground.start("platformer").replay().save("run.mp4"), "must end in"),
        (lambda: plyground.check("platformer", ["M-F"]), "no check"),
        (lambda: plyground.load("."), "results folder"),
        (lambda: plyground.policy(3), "`predict`"),
        (lambda: plyground.agent("shuffleboard", "expert").act(plyground.start("rps")), "plays shuffleboard"),
        (lambda: plyground.start("rps").step("rock"), "expected 2 actions"),
        (lambda: plyground.start("platformer").step("jump"), "run_and_jump"),
        (lambda: plyground.start("platformer").render(1e9), "`scale`"),
        (lambda: _native.restore("platformer", "{", 0), "damaged"),
        (lambda: gymnasium.make(PLATFORMER, opponent="random"), "a game for one"),
        (lambda: gymnasium.make(PLATFORMER).unwrapped.step(0), "`reset` first"),
        (lambda: gymnasium.make_vec(PLATFORMER, 2).step([0, 0]), "`reset` first"),
        (lambda: gymnasium.make_vec(PLATFORMER, 10**9), "`num_envs`"),
        (lambda: gymnasium.make_vec(PLATFORMER, 60_000, length=100_000), "leave room for"),
        (lambda: started(PLATFORMER).step(3), "from 0 to 2"),
        (lambda: started(PLATFORMER).reset(options={"state": plyground.start("rps")}), "not of platformer"),
        (lambda: started(PLATFORMER, 2).step([0]), "shape"),
        (lambda: started(PLATFORMER, 2).reset(seed=[1]), "each of the 2"),
        (lambda: started("plyground/Shuffleboard-v0").step([0, math.nan, 0, 0]), "4 numbers"),
    ],
)
def test_the_cause_is_named(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


@pytest.mark.parametrize("value", HOSTILE, ids=range(len(HOSTILE)))
def test_no_value_in_any_place_panics(value):
    state, env = plyground.start("shuffleboard"), started(PLATFORMER)
    for call in (
        lambda: plyground.start("platformer", length=value),
        lambda: plyground.start("platformer", seed=value),
        lambda: plyground.start("platformer", trial=value),
        lambda: plyground.evaluate("platformer", trials=value),
        lambda: plyground.evaluate("platformer", threads=value),
        lambda: state.step(value),
        lambda: state.observe(value),
        lambda: state.decode(value),
        lambda: state.encode(value),
        lambda: env.step(value),
    ):
        with pytest.raises(ValueError):
            call()


def test_a_bad_action_moves_no_environment():
    envs, others = started(PLATFORMER, 3), started(PLATFORMER, 3)
    with pytest.raises(ValueError, match="not 0.5"):
        envs.step([1, 1, 0.5])
    np.testing.assert_equal(envs.step([0, 0, 0]), others.step([0, 0, 0]))
