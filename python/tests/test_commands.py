"""The commands as functions and methods."""

import json
from pathlib import Path

import pandas as pd
import pytest
from own_games import Nim, Noughts

import plyground


class First:
    def __init__(self, options, seed):
        pass

    def act(self, state):
        return state.actions()[0]


def test_a_league_has_ratings_tables_contrasts_and_plots(command):
    players = ["random", *({"kind": "lookahead", "d": depth} for depth in (1, 3))]
    results = plyground.sweep(
        {"game": "connect-four", "trials": 20, "league": players}, out="cup", plots=False
    )
    ratings, written = results.ratings(), pd.read_csv("cup/ratings.csv")
    assert ratings.player.tolist() == written.player.tolist()
    assert ratings.rating_low.tolist() == pytest.approx(written.low.tolist())

    table = results.table(metric=["win", "discs"], where={"b": "random"})
    assert table.win.tolist() == results.cells.win[results.cells.b == "random"].tolist()
    assert results.table(metric="win", format="latex") == command(
        "table", "cup", "--metric", "win", "--format", "latex"
    )

    contrast = results.compare(a={"a.d": 3}, b="a.d=1", where={"b": "random"})
    printed = command("compare", "cup", "--a", "a.d=3", "--b", "a.d=1", "--where", "b=random", "--json")
    assert contrast.p.tolist() == [row["p"] for row in json.loads(printed)["rows"]]

    figure = results.plot(
        x="d", y="rating", where={"agent": "lookahead"}, y_range=(-500, 500), title="-1 <b>"
    )
    assert figure._repr_png_()[0].startswith(b"\x89PNG")
    figure.save("own.svg")
    assert "-1 &lt;b&gt;" in Path("own.svg").read_text()
    for flags, words in [({"y": "wim"}, "did you mean `win`"), ({"y": "win", "colour": 1}, "--colour")]:
        with pytest.raises(ValueError, match=words):
            results.plot(x="a", **flags)


def test_a_ladder_is_the_commands_own(command):
    found = plyground.ladder("connect-four", over={"d": range(1, 4)}, trials=10, seed=3)
    printed = json.loads(
        command(
            "ladder",
            "connect-four",
            "--over",
            "d=1,2,3",
            "--trials",
            "10",
            "--seed",
            "3",
            "--no-plots",
            "--json",
        )
    )
    assert found.d.tolist() == [1, 2, 3]
    assert found.strength.tolist() == [rung["strength"]["mean"] for rung in printed["rungs"]]
    assert "A doubling" in found._repr_html_() and "<img" in found._repr_html_()
    figure, folder = found.figure, found.results.folder
    del found
    figure.save("ladder.pdf")
    assert Path("ladder.pdf").read_bytes() == (folder / "plots" / "ladder.pdf").read_bytes()


def test_a_duel_of_a_class_with_a_python_agent():
    found = plyground.duel(
        Nim,
        a={"agent": "mcts", "budget": 200},
        b="first",
        agents={"first": First},
        elo=(0, 200),
        no_plots=True,
    )
    assert found.verdict.tolist() == ["better"]
    assert found.results.replay().game == "nim"


def test_tuning_takes_a_dict_whose_paths_are_the_working_folders(examples):
    Path("known.jsonl").write_text((examples.parent / "threats.jsonl").read_text())
    found = plyground.tune({"game": "connect-four", "positions": "known.jsonl", "sweep": {"d": [1, 4]}})
    assert found.role[0] == "best" and found.d[0] == 4 and found.headline


def test_a_class_with_squares_can_be_trained():
    found = plyground.train(Noughts, games=200, lambda_=0.4, out="learnt")
    assert found.games.tolist() == [100, 200]
    assert "<img" in found._repr_html_()
    learnt = {"a.d": 1, "a.options.evaluation": found.folder}
    assert plyground.evaluate(Noughts, learnt, trials=40)["win"] > 0.8
    with pytest.raises(ValueError, match="no board"):
        plyground.train(Nim)
    for members, cause in [
        ({"kinds": 2}, "at least 3"),
        ({"squares": lambda _: {}[0]}, "failed with KeyError"),
    ]:
        with pytest.raises(ValueError, match=cause):
            plyground.check_game(type("Faulty", (Noughts,), members))


def test_a_side_of_a_duel_is_a_player_even_if_the_game_has_a_key_of_that_name():
    class Capped(Nim):
        def __init__(self, k=9):
            super().__init__(k)

    sides = {"a": {"agent": "mcts", "k": 2}, "b": {"agent": "mcts"}}
    found = plyground.duel(Capped, **sides, set={"k": 7, "budget": 20}, max_trials=4)
    cells = found.results.cells
    assert ("k" not in cells, cells["a.k"].fillna(1).tolist()) == (True, [2, 1])
