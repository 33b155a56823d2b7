"""What other libraries' wrappers and training loops expect of environments and policies."""

import copy

import gymnasium
import numpy as np
import pytest
from pettingzoo.utils import aec_to_parallel

import plyground
import plyground.pettingzoo

ROCK, PAPER = 0, 1


def payoff(agent):
    experiment = {"game": "rps-pairing", "trials": 6, "params": {"a": "own", "b": "rock", "throws": 3}}
    return plyground.sweep(experiment, agents={"own": agent}, plots=False).cells["payoff"].item()


def test_each_trial_has_a_fresh_copy_of_a_policy():
    calls = []

    def tiring(_):
        calls.append(1)
        return PAPER if len(calls) <= 3 else ROCK

    assert payoff(plyground.policy(tiring)) == 1


def test_a_recurrent_model_gets_its_state_back_within_an_episode():
    class Recurrent:
        def predict(self, observation, state):
            return (ROCK if state is None else PAPER), np.ones(2)

    assert payoff(plyground.policy(Recurrent())) == pytest.approx(2 / 3)
    agent, start = plyground.policy(Recurrent()), plyground.start("rps")
    assert [agent.act(start), agent.act(start)] == ["rock", "rock"]


def test_copies_share_their_worlds_only_if_they_were_given_a_seed():
    def worlds(env):
        copies = [copy.deepcopy(env) for _ in range(4)]
        for own in copies:
            own.reset()
        return {own.game_state.render(0.25).tobytes() for own in copies}

    env = plyground.pettingzoo.parallel_env("platformer")
    assert len(worlds(env)) > 1
    env.reset(seed=1)
    assert len(worlds(env)) == 1


def test_a_game_of_simultaneous_moves_converts_to_parallel_and_has_a_global_state():
    env = aec_to_parallel(plyground.pettingzoo.env("rps"))
    env.reset(seed=1)
    assert env.step({"player_0": PAPER, "player_1": ROCK})[1] == {"player_0": 1, "player_1": -1}
    assert env.state() in env.state_space


def test_a_copy_goes_on_where_its_environment_is():
    env = gymnasium.make("plyground/Platformer-v0")
    assert not hasattr(env.unwrapped, "state")
    env.reset(seed=3)
    for _ in range(9):
        env.step(0)
    twin = copy.deepcopy(env)
    assert np.array_equal(twin.step(0)[0], env.step(0)[0])
    assert np.array_equal(twin.reset()[0], env.reset()[0])


@pytest.mark.parametrize("option", [{"autoreset_mode": "SameStep"}, {"max_episode_steps": 5}])
def test_what_only_the_sync_vector_has_is_pointed_there(option):
    with pytest.raises(ValueError, match="vectorization_mode='sync'"):
        gymnasium.make_vec("plyground/Platformer-v0", 2, **option)
