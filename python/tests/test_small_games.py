"""The small games against OpenSpiel's, and their chance, hidden cards and masks from Python."""

import pickle
import random

import gymnasium
import numpy as np
import pyspiel
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test

import plyground
import plyground.pettingzoo

IDS = ["ConnectFour", "Othello", "2048", "Pig", "KuhnPoker", "PGame"]


def kuhn_deal(ours, theirs):
    return ours.observe(len(theirs.history()))["card"]


def pig_roll(ours, theirs):
    """OpenSpiel counts the faces from 0."""
    seen = ours.observe()
    before = int(str(theirs).split("Turn total: ")[1].split()[0])
    return max(seen["turn_total"] - before, 1) - 1


def new_tile(ours, theirs):
    board = np.ravel(ours.observe()["board"])
    known = np.array(str(theirs).split(), int)
    square = int(np.flatnonzero(board != known)[0])
    return 2 * square + int(board[square] == 4)


@pytest.mark.parametrize(
    "game, params, peer, outcome",
    [
        ("connect-four", {"opening": 0}, "connect_four", None),
        ("othello", {"opening": 0}, "othello", None),
        ("2048", {}, "2048", new_tile),
        *(("pig", {"players": n}, f"pig(players={n},horizon=100000)", pig_roll) for n in (2, 3, 6)),
        *(("kuhn", {"players": n}, f"kuhn_poker(players={n})", kuhn_deal) for n in (2, 3, 4)),
    ],
)
def test_random_playouts_match_open_spiels(game, params, peer, outcome):
    for trial in range(40):
        ours = plyground.start(game, trial=trial, **params)
        theirs, chance = pyspiel.load_game(peer).new_initial_state(), random.Random(trial)
        while True:
            while theirs.is_chance_node():
                drawn = outcome(ours, theirs)
                assert drawn in dict(theirs.chance_outcomes())
                theirs.apply_action(drawn)
            assert ours.is_over() == theirs.is_terminal()
            if ours.is_over():
                break
            assert ours.to_move == [theirs.current_player()]
            legal = list(np.flatnonzero(ours.action_mask()))
            if game == "2048":
                # OpenSpiel leaves out a slide whose only effect is on tiles that have just merged.
                assert set(theirs.legal_actions()) <= set(legal)
                assert np.ravel(ours.observe()["board"]).tolist() == list(map(int, str(theirs).split()))
            else:
                assert legal == theirs.legal_actions()
            action = chance.choice(theirs.legal_actions() or legal)
            ours.step(ours.decode(action))
            theirs.apply_action(action)
        returns = theirs.returns()
        assert [ours.total_reward(seat) for seat in range(len(returns))] == pytest.approx(returns)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("name", IDS)
def test_each_is_an_environment_with_masks(name):
    env = gymnasium.make(f"plyground/{name}-v0")
    check_env(env.unwrapped, skip_render_check=True)
    observation, info = env.reset(seed=1)
    assert np.prod(env.unwrapped.feature_shape) == observation.size
    total, is_over = 0, False
    while not is_over:
        assert list(env.unwrapped.action_masks()) == list(info["action_mask"])
        _, reward, is_over, _, info = env.step(env.action_space.sample(info["action_mask"]))
        total += reward
    assert total == info.get("payoff", info.get("score"))

    envs = gymnasium.make_vec(f"plyground/{name}-v0", num_envs=3)
    _, infos = envs.reset(seed=1)
    for _ in range(100):
        *_, infos = envs.step(infos["action_mask"].argmax(axis=1))
    api_test(plyground.pettingzoo.env(env.unwrapped.state.game), num_cycles=50)


def test_an_illegal_action_ends_a_learners_episode_and_is_an_error_elsewhere():
    env = gymnasium.make("plyground/Othello-v0", opening=0)
    env.reset(seed=1)
    assert env.step(0)[1:3] == (-1, True)
    with pytest.raises(ValueError, match="not allowed"):
        plyground.start("othello", opening=0).step(0)


def test_a_parameter_sets_the_seats():
    assert len(plyground.pettingzoo.env("pig", players=5).possible_agents) == 5
    assert gymnasium.make("plyground/KuhnPoker-v0", players=3, seat=2).reset(seed=1)[0][2] == 1
    with pytest.raises(ValueError, match="seat"):
        gymnasium.make("plyground/KuhnPoker-v0", seat=2)


def test_a_copy_meets_the_same_chance_and_a_resample_does_not():
    def rolls(state):
        return [(state.step("roll"), state.observe())[1] for _ in range(8)]

    state = plyground.start("pig")
    state.step("roll")
    same = [rolls(copy) for copy in (state.clone(), pickle.loads(pickle.dumps(state)))]
    assert rolls(state.resample(1)) != same[0] == same[1] == rolls(state)


class Seer:
    """It rolls only if a copy says that the roll is safe."""

    def __init__(self, options, seed):
        self.was_safe = False

    def act(self, state):
        seen, copies = state.observe(), [state.clone() for _ in range(30)]
        if state.actions() == ["hold"]:
            return "hold"
        for copy in copies:
            copy.step("roll")
        assert len({copy.observe()["turn_total"] for copy in copies}) > 1
        if self.was_safe and seen["turn_total"] == 0:
            print("surprised")
        self.was_safe = copies[0].observe()["turn_total"] > 0
        return "roll" if self.was_safe else "hold"


class Peeker:
    def __init__(self, options, seed):
        pass

    def act(self, state):
        return "bet" if state.observe(0)["card"] > state.observe(1)["card"] else "pass"


def test_a_python_agent_sees_neither_the_next_roll_nor_the_other_card():
    experiment = {"game": "pig", "trials": 10, "params": {"a": "own"}}
    results = plyground.sweep(experiment, agents={"own": Seer}, plots=False)
    assert results.cells.failed[0] == 0
    assert "surprised" in (results.folder / "bot-logs" / "own.log").read_text()

    # Knowing the other card, it would never lose a showdown.
    experiment = {"game": "kuhn", "trials": 200, "params": {"a": "own"}}
    assert plyground.sweep(experiment, agents={"own": Peeker}, plots=False).trials.payoff.min() == -2


def test_a_built_in_agent_keeps_its_stream_through_chance():
    state, agent, firsts = plyground.start("2048"), plyground.agent("2048", "random"), set()
    while not state.is_over():
        action = agent.act(state)
        firsts |= {action} if len(state.actions()) == 4 else set()
        state.step(action)
    assert len(firsts) == 4


class Blocker:
    """It takes a column in which the other side would win, if there is one."""

    def act(self, state):
        def loses_after(column):
            ahead = state.clone()
            ahead.step(column)
            replies = [ahead.clone() for _ in ahead.actions()]
            for reply, action in zip(replies, ahead.actions(), strict=True):
                reply.step(action)
            return any(reply.total_reward() < 0 for reply in replies)

        return min(state.actions(), key=loses_after)


def test_an_agent_decides_in_test_positions_from_the_seat_that_is_to_move(tmp_path):
    positions = tmp_path / "blocks.jsonl"
    positions.write_text(
        '{"actions": [0, 3, 0, 3, 0], "best": [0]}\n{"actions": [2, 6, 3, 6, 2, 6], "best": [6]}\n'
        '{"actions": [], "best": [0]}\n'
    )
    experiment = {"game": "connect-four", "positions": str(positions), "params": {"agent": "blocker"}}
    trials = plyground.sweep(experiment, agents={"blocker": Blocker()}, plots=False).trials
    assert list(trials.correct) == [1, 1, 0]
