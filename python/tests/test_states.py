"""States, and the agents that act on them."""

import copy
import json
import pickle
from pathlib import Path

import numpy as np
import pytest

import plyground

GAMES = {
    "platformer": ({"length": 60}, ["steady"]),
    "classic": ({"length": 60, "mode": 2}, ["steady"]),
    "shuffleboard": ({"target": 3}, ["lookahead", "knock"]),
    "rps-pairing": ({"throws": 30}, ["smart", "simple"]),
}


def play(state, agents, steps=None):
    while not state.is_over() and state.steps != steps:
        state.step(*(agents[seat].act(state.clone(seat)) for seat in state.to_move))
    return state


def cast(game):
    params, names = GAMES[game]
    return plyground.start(game, seed=7, **params), [plyground.agent(game, name, seed=7) for name in names]


@pytest.mark.parametrize("game", GAMES)
def test_an_episode_is_the_one_that_rust_plays(game, rust):
    flags = [f"--set={key}={value}" for key, value in GAMES[game][0].items()]
    played = json.loads(rust("play", game, "--seed=7", "--json", "--trace", "--record=rust.json", *flags))
    state, agents = cast(game)
    actions = (decision["action"] for decision in played["trace"])
    while not state.is_over():
        state.step(*(next(actions) for _ in state.to_move))
    assert state.metrics().items() <= played["metrics"].items()
    assert play(cast(game)[0], agents).metrics() == state.metrics()

    state.replay().save("python.json")
    ours, theirs = (json.loads(Path(f"{name}.json").read_text()) for name in ("python", "rust"))
    assert (ours["start"], ours["actions"]) == (theirs["start"], theirs["actions"])
    assert "ends as recorded" in rust("replay", "python.json")


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    "duplicate",
    [plyground.State.clone, copy.copy, copy.deepcopy, lambda state: pickle.loads(pickle.dumps(state))],
)
def test_a_copy_goes_on_from_the_middle_and_meets_the_same_noise(game, duplicate):
    original = play(*cast(game), steps=5).clone(seat=len(GAMES[game][1]) - 1)
    before, twin = original.observe(), duplicate(original)
    assert (twin.seat, twin.steps) == (original.seat, 5)
    assert np.array_equal(twin.render(0.25), original.render(0.25))
    play(twin, cast(game)[1])
    assert original.observe() == before
    assert play(original, cast(game)[1]).observe() == twin.observe()


def test_a_long_episode_and_its_level_survive_pickling_without_the_file():
    Path("flat.txt").write_text(f"M{'-' * 1998}F\n{'X' * 2000}\n")
    state = plyground.start("platformer", level=Path("flat.txt"))
    for _ in range(5000):
        state.step("run")
    saved = pickle.dumps(state.clone())
    Path("flat.txt").unlink()
    assert pickle.loads(saved).steps == 5000
    assert pickle.loads(saved).observe() == state.observe()


def test_a_step_after_the_end_does_nothing():
    state = plyground.start("platformer", max_frames=3)
    for _ in range(5):
        state.step("run")
    assert (state.steps, state.ending, state.to_move, state.actions()) == (3, "timed_out", [], [])


def test_values_compare_across_the_end_of_a_round_and_are_opposite_for_the_seats():
    knock = plyground.agent("shuffleboard", "knock")
    state = play(plyground.start("shuffleboard", noise=0), [knock, knock], steps=7)
    seat, values = state.mover, []
    for action in (knock.act(state), {"x": 0, "speed": 0, "aim": 0, "spin": 0}):
        ahead = state.clone(seat)
        ahead.step(action)
        values.append(ahead.value())
        assert ahead.value(1 - seat) == -ahead.value()
    assert values[0] > values[1]


@pytest.mark.parametrize("game", GAMES)
def test_a_learner_can_give_the_actions_of_the_built_in_agents(game):
    state, agents = cast(game)
    while not state.is_over():
        actions = [agents[seat].act(state.clone(seat)) for seat in state.to_move]
        assert state.decode(state.encode(actions[0])) == pytest.approx(actions[0], abs=1e-6)
        state.step(*actions)


def test_an_agent_drops_its_plan_when_another_action_was_played():
    state, astar = plyground.start("platformer", level="showcase"), plyground.agent("platformer", "astar")
    for _ in range(8):
        astar.act(state)
        state.step("run_and_jump")
    fresh = play(state.clone(), [plyground.agent("platformer", "astar")])
    assert play(state, [astar]).metrics() == fresh.metrics()
    assert fresh.metrics()["win"] == 1


def test_a_picture_shows_the_state():
    state = plyground.start("platformer")
    first = state.render()
    assert (first.shape, first.dtype) == ((640, 1024, 3), np.uint8)
    state.step("run_and_jump")
    assert not np.array_equal(state.render(), first)
    assert state.render(0.33).shape == (211, 337, 3)


def test_levels_are_checked_as_the_command_checks_them(rust):
    levels = ["------\nM-g--F\nXXX-XX", "-X----\nXMX--F\nXXXXXX", "These words are no level."]
    for number, level in enumerate(levels):
        Path(f"{number}.txt").write_text(level)
    checked = plyground.check("classic", levels, seconds=50)
    assert [level["result"] for level in checked] == ["won", "impossible", "not_a_level"]
    for ours, theirs in zip(
        checked, json.loads(rust("classic", "check", ".", "--json"))["levels"], strict=True
    ):
        del theirs["name"]
        assert ours == theirs | {"completion": pytest.approx(theirs["completion"])}


def test_another_alphabet_can_be_mapped():
    level = "-w----\nwMw--F\nXXXXXX"
    assert plyground.check("classic", [level])[0]["result"] == "unknown"
    assert plyground.check("classic", [level], symbols={"w": "X"})[0]["result"] == "impossible"
