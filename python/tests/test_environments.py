"""Gymnasium and PettingZoo."""

import multiprocessing
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from gymnasium.vector import AutoresetMode
from pettingzoo.test import api_test, parallel_api_test, parallel_seed_test, seed_test

import plyground

IDS = [name for name in gymnasium.registry if name.startswith("plyground/") and name != "plyground/Game-v0"]
SHORT = {
    "plyground/Classic-v0": {"length": 40, "seconds": 2},
    "plyground/Platformer-v0": {"length": 40, "max_frames": 70},
    "plyground/Shuffleboard-v0": {"target": 2, "opponent": "draw"},
    "plyground/RockPaperScissors-v0": {"throws": 20, "opponent": "random"},
    "plyground/ConnectFour-v0": {},
    "plyground/Othello-v0": {},
    "plyground/2048-v0": {},
    "plyground/Pig-v0": {"players": 3, "target": 15},
    "plyground/KuhnPoker-v0": {"seat": 1},
    "plyground/PGame-v0": {"height": 5},
}
GAMES = ["platformer", "classic", "shuffleboard", "rps"]


def test_every_game_has_its_id():
    assert set(IDS) == set(SHORT)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", IDS)
def test_gymnasiums_checker_finds_nothing(name):
    check_env(gymnasium.make(name, render_mode="rgb_array").unwrapped)


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("name", IDS)
def test_a_vector_plays_the_episodes_of_single_environments(name, threads):
    # Enough of them that the work is shared.
    count = 600 if "Platformer" in name else 60
    native = gymnasium.make_vec(name, count, threads=threads, **SHORT[name])
    plain = gymnasium.make_vec(name, count, vectorization_mode="sync", **SHORT[name])
    assert native.metadata["autoreset_mode"] == AutoresetMode.NEXT_STEP
    np.testing.assert_equal(native.reset(seed=5), plain.reset(seed=5))
    native.action_space.seed(1)
    ended = 0
    for step in range(150):
        actions = native.action_space.sample()
        ours = native.step(actions)
        np.testing.assert_equal(ours, plain.step(actions))
        assert ours[0] in native.observation_space
        ended += (ours[2] | ours[3]).sum()
        if step == 30:
            mask = np.arange(count) % 3 == 0
            np.testing.assert_equal(*(envs.reset(options={"reset_mask": mask}) for envs in (native, plain)))
    assert ended > count


def step_on(envs):
    for _ in range(5):
        envs.step(np.zeros(envs.num_envs))
    plyground.agent("platformer", "reference", d=48).act(plyground.start("platformer"))
    plyground.evaluate("platformer", trials=2)


@pytest.mark.filterwarnings("ignore:.*fork")
def test_everything_works_after_a_fork():
    envs = gymnasium.make_vec("plyground/Platformer-v0", 2048, threads=2)
    envs.reset(seed=1)
    step_on(envs)
    child = multiprocessing.get_context("fork").Process(target=step_on, args=[envs], daemon=True)
    child.start()
    child.join(120)
    assert child.exitcode == 0


@pytest.mark.parametrize("seat", [0, 1])
def test_resets_go_through_the_trials_of_a_sweep_and_rewards_add_up_to_the_score(seat):
    seats = dict(zip("ab" if seat == 0 else "ba", ["policy", "knock"], strict=True))
    shot = np.array([0.1, -0.6, 0, 0], np.float32)
    experiment = {"game": "shuffleboard", "trials": 3, "seed": 9, "params": {"target": 3, **seats}}
    swept = plyground.sweep(experiment, agents={"policy": plyground.policy(lambda _: shot)}, plots=False)
    env = gymnasium.make("plyground/Shuffleboard-v0", target=3, opponent="knock", seat=seat)
    for trial in swept.trials.itertuples():
        env.reset(seed=None if trial.trial else 9)
        total, is_over = 0, False
        while not is_over:
            _, reward, is_over, _, info = env.step(shot)
            total += reward
        prefix = "a." * seat
        assert (info[f"{prefix}shots"], info[f"{prefix}score"]) == (trial.shots, trial.score)
        assert total == trial.score * (-1) ** seat


def test_a_policy_sees_in_a_sweep_what_it_saw_in_training():
    def chaotic(observation):
        return (sum(observation.tobytes()) % 11 == 0) + (sum(observation.tobytes()) % 7 == 0)

    env = gymnasium.make("plyground/Platformer-v0")
    (observation, info), total = env.reset(seed=4), 0
    while not info:
        observation, reward, _, _, info = env.step(chaotic(observation))
        total += reward
    agents = {"chaotic": plyground.policy(chaotic)}
    assert (
        info.items()
        <= plyground.evaluate("platformer", {"agent": "chaotic"}, trials=1, seed=4, agents=agents).items()
    )
    assert total == pytest.approx(info["progress"] + info["win"])
    assert info["jumps"] > 0


def test_a_time_out_truncates():
    env = gymnasium.make("plyground/Platformer-v0", max_frames=1)
    env.reset()
    assert env.step(0)[2:4] == (False, True)


def test_an_environment_restarts_from_a_pickled_state():
    env, other = (gymnasium.make("plyground/Shuffleboard-v0") for _ in range(2))
    env.reset(seed=3)
    shot = [0, -0.6, 0, 0]
    observation = env.step(shot)[0]
    state = pickle.loads(pickle.dumps(env.unwrapped.state))
    np.testing.assert_equal(other.reset(options={"state": state})[0], observation)
    for _ in range(6):
        np.testing.assert_equal(other.step(shot), env.step(shot))


# An empty table and a first throw are rightly all zeros.
@pytest.mark.filterwarnings("error", "ignore:Observation numpy array is all zeros")
@pytest.mark.parametrize("game", GAMES)
def test_pettingzoos_checkers_find_nothing(game):
    api_test(plyground.pettingzoo.env(game), num_cycles=300)
    parallel_api_test(plyground.pettingzoo.parallel_env(game), num_cycles=300)
    seed_test(lambda: plyground.pettingzoo.env(game))
    parallel_seed_test(lambda: plyground.pettingzoo.parallel_env(game))


def test_the_second_to_throw_has_not_seen_the_first():
    env = plyground.pettingzoo.env("rps", throws=1)
    env.reset(seed=1)
    env.step(0)
    assert not env.last()[0].any()
    env = pickle.loads(pickle.dumps(env))
    env.step(1)
    assert env.rewards == {"player_0": -1, "player_1": 1}
    assert env.terminations == {"player_0": True, "player_1": True}
