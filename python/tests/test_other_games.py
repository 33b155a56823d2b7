"""OpenSpiel's games and Gymnasium's."""

import json
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import gymnasium
import pyspiel
import pytest

import plyground

Kind = pyspiel.GameType


def test_every_game_of_open_spiel_plays_or_is_refused_for_a_true_reason(examples):
    kinds = {kind.short_name: kind for kind in pyspiel.registered_games() if kind.default_loadable}
    script, names = Path(__file__).with_name("every_open_spiel_game.py"), sorted(kinds)
    with ThreadPoolExecutor() as pool:
        halves = pool.map(
            lambda own: subprocess.check_output([sys.executable, script, *own]), [names[::2], names[1::2]]
        )
        outcomes = {name: own for name, *own in map(json.loads, b"".join(halves).splitlines())}
    assert sorted(outcomes) == names
    for name, (by_random, by_mcts) in outcomes.items():
        kind = kinds[name]
        if kind.dynamics != Kind.Dynamics.SEQUENTIAL:
            assert (
                "move at once" if kind.dynamics == Kind.Dynamics.SIMULTANEOUS else "mean-field"
            ) in by_random
        elif by_random != "over":
            assert (
                "does not list the actions" in by_random
                and pyspiel.load_game(name).num_distinct_actions() == 0
            )
        elif kind.chance_mode == Kind.ChanceMode.SAMPLED_STOCHASTIC:
            assert "draws its chance inside" in by_mcts
        elif by_mcts != "over":
            assert kind.information == Kind.Information.IMPERFECT_INFORMATION
            assert re.search("cannot resample|keeps something|solves the whole deal", by_mcts)
    counts = [sum(own[agent] == "over" for own in outcomes.values()) for agent in (0, 1)]
    sequential = sum(kind.dynamics == Kind.Dynamics.SEQUENTIAL for kind in kinds.values())
    stated = f"Of the {sequential} sequential games that OpenSpiel 2.0.2 loads with its defaults, {counts[0]} play, and {counts[1]} can be searched"
    assert stated in (examples.parents[1] / "docs" / "python-games.md").read_text()


def test_parameters_and_wrapped_games():
    assert len(plyground.start("openspiel:hex", board_size=3).actions()) == 9
    wrapped = "openspiel:turn_based_simultaneous_game(game=goofspiel(num_cards=3))"
    assert plyground.evaluate(wrapped, trials=4)["stopped"] == 0
    assert "return.c" in plyground.evaluate("openspiel:kuhn_poker", {"players": 3}, trials=4)
    with pytest.raises(ValueError, match="OpenSpiel has no game `hexx`"):
        plyground.start("openspiel:hexx")


def test_its_bots_take_a_seat(rust):
    sides = {"a": "spiel", "a.options.simulations": 300, "b": "random"}
    found = plyground.evaluate(
        "openspiel:connect_four", sides, trials=6, agents={"spiel": plyground.openspiel.Mcts}
    )
    assert found["win"] == 1
    flags = ["--python", "spiel=plyground.openspiel:Mcts", "--set", "b=spiel", "--set", "a.d=9", "--json"]
    assert json.loads(rust("play", "openspiel:tic_tac_toe", *flags))["metrics"]["draw"] == 1


@pytest.mark.parametrize("name, rounds, value", [("kuhn_poker", 300, -1 / 18), ("leduc_poker", 60, -0.0856)])
def test_no_search_takes_more_from_an_equilibrium_than_the_games_value(name, rounds, value):
    game = pyspiel.load_game(name)
    solver = pyspiel.CFRPlusSolver(game)
    for _ in range(rounds):
        solver.evaluate_and_update_policy()
    slack, table = (
        pyspiel.nash_conv(game, solver.average_policy()),
        solver.tabular_average_policy().policy_table(),
    )

    def balanced(game, seat, seed):
        return pyspiel.make_policy_bot(game, seat, seed, pyspiel.TabularPolicy(table))

    fair = [{"kind": "mcts", "budget": 40}, {"kind": "lookahead", "d": 3, "options": {"samples": 2}}]
    peeking = {"kind": "lookahead", "d": 10, "options": {"clairvoyant": True}}
    grids = [{"a": [*fair, peeking], "b": ["balanced"]}, {"a": ["balanced"], "b": fair[:1]}]
    experiment = {"game": f"openspiel:{name}", "trials": 500, "sweep": grids}
    cells = plyground.sweep(
        experiment, agents={"balanced": plyground.openspiel.agent(balanced)}, plots=False
    ).cells
    assert cells.failed.sum() == 0 and slack < 0.1
    assert (cells.payoff_low[:3] > value + slack).tolist() == [False, False, True]
    assert cells.payoff_high[3] > value - slack


def test_three_connect_fours_have_the_same_values(command, examples):
    """A value says who wins and after how many moves, or else that nobody can force a win yet."""
    Path("scripted.py").write_text(
        "import random\nclass Scripted:\n"
        "    def __init__(self, options, seed): pass\n"
        "    def act(self, state): return random.Random(state.steps).choice(sorted(state.actions()))"
    )
    seats = [f"--set={seat}={{kind='scripted',d=5}}" for seat in "ab"]

    def wins(game, win, unit, *flags):
        printed = command(
            "play", game, *flags, *seats, "--python", "scripted=scripted.py:Scripted", "--trace", "--json"
        )
        return {
            (decision["step"], column): (value > 0, round((win - abs(value)) / unit))
            if abs(value) > win / 2
            else None
            for decision in json.loads(printed)["trace"]
            for column, value in decision["values"]
        }

    ours = wins("connect-four", 1000, 1, "--set=opening=0")
    assert len(set(ours.values())) > 4
    assert wins("openspiel:connect_four", 1, 1e-9) == ours
    assert (
        wins("own", 1e9, 1, "--set=opening=0", f"--game=own={examples}/connect_four.py:ConnectFour") == ours
    )


@pytest.mark.parametrize(
    "name, params, least",
    [
        ("CartPole-v1", {"d": 30, "k": 6, "max_episode_steps": 60}, 55),
        ("CliffWalking-v1", {"d": 2, "max_episode_steps": 9}, -10),
    ],
)
def test_an_environment_is_a_game_whose_objective_is_its_return(name, params, least):
    results = plyground.sweep({"game": f"gymnasium:{name}", "trials": 2, "params": params}, plots=False)
    assert results.cells["return"][0] > least
    assert "return" in results._overview().columns[-1]


def test_copies_of_an_environment_get_fresh_chance():
    """With foresight of the slips, the goal is all but certain."""
    params = {"desc": ["SFG", "HHH"], "d": 2, "options.samples": 2, "max_episode_steps": 2}
    assert plyground.evaluate("gymnasium:FrozenLake-v1", params, trials=60)["return"] < 0.3


def test_a_table_of_certain_outcomes_is_no_chance():
    found = plyground.evaluate(
        "gymnasium:FrozenLake-v1", {"is_slippery": False, "d": 6, "max_episode_steps": 6}, trials=1
    )
    assert found["return"] == 1


def test_what_is_no_fair_game_or_not_gymnasiums_own_is_refused():
    Path("planted.py").write_text("open('ran', 'w')")
    for game, words in [
        ("gymnasium:Pendulum-v1", "Discrete"),
        ("gymnasium:Blackjack-v1", "cannot search .* fairly"),
        ("gymnasium:planted:Env-v0", "not one of Gymnasium's own"),
        ("gymnasium:plyground/Pig-v0", "not one of Gymnasium's own"),
        ("planted:Game", "unknown game"),
    ]:
        with pytest.raises(ValueError, match=words):
            plyground.evaluate(game, {"agent": "lookahead"})
    assert not Path("ran").exists()


def test_an_environment_of_ones_own():
    class Corridor(gymnasium.Env):
        action_space, observation_space = (
            gymnasium.spaces.Discrete(2, start=-1),
            gymnasium.spaces.Discrete(99),
        )

        def __init__(self, length=3):
            self.length = length

        def reset(self, *, seed=None, options=None):
            self.place = self.length
            return self.place, {}

        def step(self, action):
            self.place += action
            return self.place, -1 - self.place, self.place == 0, False, {}

    game = plyground.from_gymnasium(gymnasium.envs.registration.EnvSpec("Corridor-v0", Corridor))
    assert plyground.evaluate(game, {"length": 4})["return"] == -10
