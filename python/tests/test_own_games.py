"""A class as a game."""

import copy
import json
import random
import signal
import subprocess
import sys
import time
from pathlib import Path

import gymnasium
import numpy as np
import own_games
import pytest
from gymnasium.utils.env_checker import check_env
from own_games import Calls, Nim, Noughts, Race
from pettingzoo.test import api_test

import plyground
import plyground.pettingzoo

FILE = own_games.__file__


def journal(folder):
    return Path(folder, "trials.jsonl").read_bytes()


def test_ten_lines_are_a_whole_game():
    experiment = {"game": "nim", "trials": 20, "params": {"b": "lookahead", "b.d": 12}}
    axes = {"a": [{"kind": "lookahead", "d": 12}, "mcts"], "heap": [8, 9]}
    results = plyground.sweep(experiment | {"sweep": axes}, games={"nim": Nim})
    # A multiple of four is lost.
    assert results.cells.groupby("heap").win.agg(set).to_dict() == {8: {0}, 9: {1}}
    assert "<iframe" in results.replay()._repr_html_()


@pytest.mark.parametrize("game", [Nim, Race, Noughts, own_games.NumpyCalls, own_games.ResampledCalls])
def test_sound_games_pass_the_check(game):
    plyground.check_game(game)


@pytest.mark.parametrize("kind", ["", "Numpy", "OwnGenerator", "SharedGenerator", "Seeded", "Resampled"])
def test_no_search_foresees_a_draw_and_each_trial_has_its_own(kind):
    experiment = {
        "game": getattr(own_games, f"{kind}Calls"),
        "trials": 24,
        "params": {"d": 1, "options.samples": 2},
    }
    first, again = (plyground.sweep(experiment, threads=threads, plots=False) for threads in (1, 2))
    assert 0.38 < first.cells.value[0] < 0.62
    assert first.trials.value.nunique() > 2
    assert journal(first.folder) == journal(again.folder)


def test_a_draw_that_random_play_never_meets_is_seeded_too():
    class Lock(Calls):
        def actions(self):
            return list(range(-8, 2))

        def step(self, call):
            self.calls += 1
            self.right += call
            if self.right == 8:
                self.right += random.random()

    first, again = (plyground.evaluate(Lock, {"d": 1}, trials=4, threads=threads) for threads in (1, 2))
    assert first == again
    assert first["value"] > 1


def test_playing_leaves_the_callers_own_streams_alone():
    state = plyground.start(own_games.NumpyCalls)
    before = random.getstate(), np.random.get_state()[1].tolist()
    state.step(0)
    assert (random.getstate(), np.random.get_state()[1].tolist()) == before


@pytest.mark.parametrize(
    "kind, words",
    [("Hidden", "leaves out `tosses`"), ("Leaky", r"keeps `tosses\[\d\]`"), ("Derived", "look alike")],
)
def test_a_game_that_cannot_be_fair_refuses_the_searches_and_takes_other_agents(kind, words):
    class Peeker:
        def __init__(self, options, seed):
            self.peeks = options.get("peeks")

        def act(self, state):
            if self.peeks:
                {"step": lambda: state.clone().step(0), "object": state.unwrapped}[self.peeks]()
            return len(state.observe()) % 2

    game = getattr(own_games, f"{kind}Calls")
    with pytest.raises(ValueError, match=f"`mcts` cannot search .* fairly: .*{words}"):
        plyground.evaluate(game, {"agent": "mcts"})
    experiment = {"game": game, "trials": 2, "params": {"agent": "peeker"}}
    axes = {"options.peeks": [False, "step", "object"]}
    trials = plyground.sweep(experiment | {"sweep": axes}, agents={"peeker": Peeker}, plots=False).trials
    assert trials.error.str.contains("only its observation", na=False).tolist() == [False] * 2 + [True] * 4


class Duel(Nim):
    """Each has five of 52 cards and a code of its own choice. Random play would never show that they matter."""

    def __init__(self):
        super().__init__(heap=4)
        deck = random.sample(range(52), 10)
        self.hands, self.codes = [deck[:5], deck[5:]], [0, 0]

    def step(self, n):
        self.codes[self.turn] = n
        super().step(1)

    def observe(self, seat):
        return self.hands[seat], self.codes[seat], self.heap


def test_a_secret_is_found_even_if_it_seldom_matters(caplog):
    def deal(self, seat):
        self.hands[1 - seat] = random.sample([card for card in range(52) if card not in self.hands[seat]], 5)

    def deal_and_guess(self, seat):
        deal(self, seat)
        self.codes[1 - seat] = random.randrange(4)

    for resample, words in [
        (None, r"leaves out `hands\[1\]`"),
        (lambda self, seat: None, r"keeps `hands\[1\]`"),
        (deal, "keeps `codes`"),
    ]:
        with pytest.raises(ValueError, match=words):
            plyground.agent(type("Odd", (Duel,), {"resample": resample}), "mcts")
    sound = type("Sound", (Duel,), {"resample": deal_and_guess})
    assert plyground.agent(sound, "mcts", budget=20).act(plyground.start(sound)) in (1, 2, 3)
    plyground.start(Duel)
    assert "The default agent of `duel` is `random`" in caplog.text


def test_listed_chance_tuples_and_any_number_of_seats():
    experiment = {"game": Race, "trials": 30, "league": ["random", "lookahead"], "params": {"players": 4}}
    results = plyground.sweep(experiment, plots=False)
    assert results.ratings().player.tolist() == ["lookahead", "random"]
    assert {"return.d", "last"} <= set(results.cells)
    assert plyground.agent(Race, "lookahead", d=4).act(plyground.start(Race)) == ["roll", None]


def test_a_search_takes_the_nearest_win():
    class Dawdle(Nim):
        def actions(self):
            return [0, 1] if self.turn == 0 else [0]

        def is_over(self):
            return self.heap == 9

    assert plyground.agent(Dawdle, "lookahead", d=6).act(plyground.start(Dawdle)) == 1


def mistaken(**members):
    return type("Odd", (Nim,), members)


def shallow(self):
    return copy.copy(self)


class Shared(Nim):
    taken = []

    def step(self, n):
        self.taken.append(n)
        super().step(n)

    def actions(self):
        return super().actions()[: 1 + len(self.taken) % 3]


@pytest.mark.parametrize(
    "game, words",
    [
        (mistaken(is_over=None), "needs the method `is_over`"),
        (mistaken(actions=lambda self: [object()]), "is not JSON"),
        (mistaken(actions=lambda self: {1}), "not a set"),
        (mistaken(actions=lambda self: []), "`actions` gave none"),
        (mistaken(returns=lambda self: [1, 0, 0]), r"gave \[1, 0, 0\].*`players` is 2"),
        (mistaken(returns=lambda self: None), "`returns` gave None"),
        (mistaken(step=lambda self, n: None), "never ends"),
        (mistaken(step=lambda self, n: copy.copy(self)), "gave a new state"),
        (mistaken(to_move=lambda self: self.turn + 1), "`to_move` gave 2"),
        (mistaken(to_move=lambda self: plyground.CHANCE), "needs `outcomes`"),
        (mistaken(players=9), "from 1 to 8"),
        (mistaken(__init__=lambda self, heap: None), "`heap` of `Odd` needs a default"),
        (mistaken(metrics=lambda self: {"win": 1}), "`win` is taken"),
        (mistaken(clone=lambda self: type(self)()), "copy the whole state"),
        (type("Odd", (Noughts,), {"clone": shallow}), "`clone` is shallow: the copy shares `board`"),
        (type("Odd", (Race,), {"outcomes": lambda self: [("slip", 0.5)]}), "add up to 1"),
        (
            type("Odd", (Calls,), {"toss": lambda self: time.perf_counter_ns() // 10 % 2}),
            "two different games",
        ),
        (Shared, "class attribute"),
        (
            type("Odd", (Shared,), {"taken": [], "is_over": lambda self: len(self.taken) > 2}),
            "class attribute",
        ),
        (
            type("Odd", (Calls,), {"toss": lambda self: int(np.random.default_rng().integers(9))}),
            "two different",
        ),
        (type("Odd", (Duel,), {"resample": lambda self, seat: self.hands.reverse()}), "must leave what"),
        (mistaken(value=lambda self: 0), r"must take `\(self, seat\)`"),
        (Nim(), "must be a class"),
    ],
)
def test_a_mistake_is_named_before_any_trial(game, words):
    with pytest.raises(ValueError, match=words):
        plyground.sweep({"game": "odd"}, games={"odd": game}, out="odd")
    assert not Path("odd").exists()


def test_a_bad_parameter_is_refused():
    for params, words in [
        ({"heep": 3}, "did you mean `heap`"),
        ({"heap": "ten"}, "`heap`: expected a number"),
    ]:
        with pytest.raises(ValueError, match=words):
            plyground.evaluate(Nim, params)


def test_an_exception_fails_its_trial_with_the_traceback():
    class Brittle(Nim):
        def step(self, n):
            super().step(n)
            print("left", self.heap)
            return 1 / (self.heap - 7)

    results = plyground.sweep({"game": Brittle, "trials": 20, "params": {"a": "random"}})
    assert 0 < results.cells.failed[0] < 20
    for words in ("the game raised ZeroDivisionError", "1 / (self.heap - 7)"):
        assert all(words in error for error in results.trials.error.dropna())
    assert "left 9" in "".join(log.read_text() for log in (results.folder / "bot-logs").rglob("*.*"))
    with pytest.raises(ZeroDivisionError):
        plyground.check_game(Brittle)


def test_a_folder_refuses_changed_code_but_not_a_comment_or_a_cache(command):
    text = "MOST, SEEN = 3, {}\n" + Path(FILE).read_text()
    text = text.replace("for n in (1, 2, 3) if", "for n in SEEN.setdefault(self.heap, range(1, MOST + 1)) if")
    Path("nim.toml").write_text('game = "nim"\ntrials = 2')
    run = ["sweep", "nim.toml", "--game", "nim=mine.py:Nim", "--no-plots"]
    for old, new, code in [
        ("", "", 0),
        ("class Nim:", '# A remark.\nclass Nim:\n    """Its rules."""', 0),
        ("self.calls == 8", "self.calls == 9", 0),
        ("MOST, SEEN = 3", "MOST, SEEN = 2", 2),
        ("self.heap -= n", "self.heap -= min(n, 2)", 2),
    ]:
        Path("mine.py").write_text(text.replace(old, new))
        assert ("code of the game `nim` has changed" in command(*run, code=code)) == (code == 2)
    assert "has changed" in command("replay", "results/nim", *run[2:4], code=2)
    assert "--game nim=" in command("replay", "results/nim", code=2)
    assert len(plyground.load("results/nim").table(metric="win")) == 1


def test_shards_and_a_kill_change_no_byte(command, rust):
    Path("race.toml").write_text('game = "race"\ntrials = 400\nparams.a = { kind = "mcts", budget = 30 }')
    game = ["--game", f"race={FILE}:Race"]
    run = ["sweep", "race.toml", *game, "--no-plots", "--out"]
    rust(*run, "whole")
    for shard in ("1/2", "2/2"):
        command(*run, f"part{shard[0]}", "--shard", shard, "--threads", "1")
    command("merge", "part1", "part2", "--out", "joined", *game)

    with subprocess.Popen([sys.executable, "-m", "plyground", *run, "killed"]) as process:
        while process.poll() is None and not (Path("killed/trials.jsonl").exists() and journal("killed")):
            time.sleep(0.01)
        process.kill()
    assert process.returncode == -signal.SIGKILL
    command(*run, "killed")
    assert journal("whole") == journal("joined") == journal("killed")


def test_a_replay_opens_without_its_class_even_under_a_built_in_name(command, examples):
    results = plyground.sweep({"game": "pig", "trials": 1}, games={"pig": Noughts}, plots=False, out="own")
    results.replay().save("run.json")
    viewer = examples.parents[1] / "target" / "debug" / "plyground-viewer"
    subprocess.run([viewer, "run.json", "--export", "run.png"], check=True)
    assert Path("run.png").stat().st_size > 1000
    with pytest.raises(ValueError, match="has changed"):
        plyground.load("own").replay()
    assert plyground.load("own", games={"pig": Noughts}).replay().metrics == results.replay().metrics
    assert "turns" in plyground.evaluate("pig", trials=1)


def test_bots_and_contests(command, examples):
    game = ["--game", f"noughts={FILE}:Noughts"]
    Path("entries").mkdir()
    Path("entries/first.py").write_text(
        "import json, sys\nfor line in map(json.loads, sys.stdin):\n"
        "    if line['type'] == 'start': print(json.dumps({'ready': True}), flush=True)\n"
        "    if line['type'] == 'act': print(json.dumps({'action': line['legal'][0]}), flush=True)\n"
    )
    played = command(
        "play", "noughts", *game, "--bots", "entries", "--set", "b=first", "--set", "a.d=9", "--json"
    )
    assert json.loads(played)["metrics"]["win"] == 1
    command(
        "contest",
        "noughts",
        *game,
        "--bots",
        "entries",
        "--with",
        "random",
        "--trials",
        "4",
        "--out",
        "cup",
    )
    assert "first" in Path("cup/leaderboard.csv").read_text()
    assert "lookahead" in command("depth", *game, "-d", "1,2")


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("game", [Nim, Noughts, Race])
def test_environments_have_masks(game):
    env = gymnasium.make("plyground/Game-v0", game=game, opponent="lookahead")
    check_env(env.unwrapped, skip_render_check=True)
    assert env.reset(seed=1)[1]["action_mask"].all()
    api_test(plyground.pettingzoo.env(game), num_cycles=50)
    envs = gymnasium.make_vec("plyground/Game-v0", num_envs=64, game=game)
    masks, ends = envs.reset(seed=1)[1]["action_mask"], 0
    for _ in range(12):
        _, _, terminated, _, infos = envs.step(masks.argmax(axis=1))
        masks, ends = infos["action_mask"], ends + terminated.sum()
    assert ends >= 64


def test_texts_in_a_state_become_features():
    state, seen = plyground.start(Noughts), set()
    for square in (4, 0, 8, 2):
        state.step(square)
        seen.add(state.features().tobytes())
    assert len(seen) == 4
