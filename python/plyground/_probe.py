"""Finding out by random play what kind of game a class is, and the common mistakes in one."""

import contextlib
import inspect
import itertools
import json
import random
from collections.abc import Iterator
from typing import Any

import numpy as np

from . import _chance, _json, _secrets
from ._code import Code
from ._faults import Mistake
from ._fields import attributes, plain
from ._rules import CHANCE, Rules, action_as_json, ranks

_METHODS = {
    "to_move": "the seat that is to move",
    "actions": "the legal actions",
    "step": "nothing, and plays an action",
    "is_over": "whether the game has ended",
    "returns": "each seat's result",
}

_ARGUMENTS = {"step": "action", "paint": "canvas"} | dict.fromkeys(
    ["value", "observe", "resample", "features"], "seat"
)

_UNREPEATABLE = (
    "the same seed and actions gave two different games; take all chance from `random`, NumPy's own functions or a "
    "keyword `seed`, and keep no state in a class attribute or a global"
)

# The engine stops a game there too.
_MAX_MOVES = 100_000

# It plays the fewest games, and goes on to the most while it has steps left.
_GAMES = 3, 60
_STEPS = 3000

# Of the fewest games, so many first steps are played again. Their fields are looked at up to so many characters.
_REPLAYED_STEPS = 200
_INSPECTED_CHARS = 20_000

# A win ranks above any estimate that is smaller than this.
_WIN = 1e9


def examine(game: type, code: Code, params: dict[str, Any], *, is_strict: bool = False) -> Rules:
    """An exception in play is left for the trial that meets it, unless this `is_strict`."""
    for name, meaning in _METHODS.items():
        if not callable(member := getattr(game, name, None)):
            aside = ", and is no property" if isinstance(member, property) else ""
            raise Mistake(f"`{game.__name__}` needs the method `{name}`, which gives {meaning}{aside}")
    for name, argument in _ARGUMENTS.items():
        if inspect.isfunction(method := inspect.getattr_static(game, name, None)):
            try:
                inspect.signature(method).bind("self", argument)
            except TypeError:
                raise Mistake(
                    f"the method `{name}` must take `(self, {argument})`; if it means something else, rename it"
                ) from None
    try:
        rules = Rules(game, code, params)
    except ValueError as error:
        raise Mistake(str(error)) from error
    probe = _Probe(rules, contextlib.nullcontext() if is_strict else _Lenient())
    if probe.first.is_over():
        raise Mistake(
            "the game is over at its start; is some of its state in a class attribute, left from earlier play?"
        )
    probe.find_traits(code)
    for number in range(probe.fewest):
        with probe.guard:
            probe.check_repeatable(number)
    probe.find_secrets()
    return rules


class _Lenient:
    def __enter__(self) -> None:
        pass

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> bool:
        return isinstance(error, Exception) and not isinstance(error, Mistake)


class _Probe:
    def __init__(self, rules: Rules, guard: contextlib.AbstractContextManager[None]) -> None:
        self.rules, self.guard = rules, guard
        self.actions: dict[str, Any] = {}
        self.first = rules.start(0)
        # A class that declares what play would show needs little of it.
        is_declared = "all_actions" in rules.has and hasattr(self.first, "is_by_wins")
        self.fewest, self.most = (1, 1) if is_declared else _GAMES

    def choose(self, state: Any, rng: random.Random) -> Any:
        """An action or an outcome."""
        if (mover := state.to_move()) not in range(self.rules.seats):
            self.rules.expect_chance(mover)
            outcomes, chances = zip(*self.rules.outcomes(state), strict=True)
            return rng.choices(outcomes, chances)[0]
        offered = state.actions()
        if isinstance(offered, set | frozenset) or not hasattr(offered, "__iter__"):
            raise Mistake(f"`actions` must give a list, in a fixed order, not a {type(offered).__name__}")
        named = {str(action) if type(action) is int else action_as_json(action): action for action in offered}
        if not named:
            self.rules.refuse_no_actions(state)
        self.actions |= named
        return named[rng.choice(sorted(named))]

    def stepped(self, state: Any, rng: random.Random) -> Any:
        action, seed = self.choose(state, rng), rng.getrandbits(64)
        if self.rules.step_draws and state.to_move() != CHANCE:
            return self.rules.seeded_step(state, action, seed)
        state.step(action)
        return state

    def states(self, number: int, most: int) -> Iterator[Any]:
        """One object, as it is after each step."""
        state, rng = self.rules.start(number), random.Random(number)
        for _ in range(most):
            yield state
            if state.is_over():
                return
            self.stepped(state, rng)

    def play(self, number: int) -> tuple[Any, int]:
        """A last state and its moves. It notes whether the start and the steps draw."""
        rules, rng = self.rules, random.Random(number)
        with _chance.seeded(number, rules.shared):
            before = _chance.places(rules.shared)
            state = rules.make(number)
            rules.start_draws |= _chance.places(rules.shared) != before
        with _chance.seeded(number + 2**40, rules.shared, held := rules.held(state)):
            before = _chance.places(rules.shared + held)
            try:
                for moves in range(_MAX_MOVES):
                    if state.is_over():
                        return state, moves
                    if (
                        isinstance(other := state.step(self.choose(state, rng)), rules.game)
                        and other is not state
                    ):
                        raise Mistake("`step` gave a new state; it must change the one that it is called on")
            finally:
                rules.step_draws |= _chance.places(rules.shared + held) != before
        raise Mistake(f"the game never ends: `is_over` was still false after {_MAX_MOVES:,} random moves")

    def find_traits(self, code: Code) -> None:
        rules, first, steps = self.rules, self.first, 0
        declared = getattr(first, "step_draws", None)
        holders = {step for route in rules.routes for step in route[-2:] if isinstance(step, str)}
        rules.start_draws, rules.step_draws = (
            rules.takes_seed,
            bool(code.may_draw(holders) if declared is None else declared),
        )
        results: list[list[float]] = []
        ends: dict[int, Any] = {}
        for number in range(self.most):
            with self.guard:
                last, moves = self.play(number)
                steps += moves
                results.append(sorted(rules.returns(last)))
                ends[number] = moves, rules.returns(last)
                rules.metric_names = list(
                    dict.fromkeys([*rules.metric_names, *json.loads(rules.metrics(last))])
                )
            if steps > _STEPS and number + 1 >= self.fewest:
                break
        for own in list(ends)[: self.most // 2]:
            last, moves = self.play(own)
            if (moves, rules.returns(last)) != ends[own]:
                raise Mistake(_UNREPEATABLE)
        rules.step_draws &= declared is not False
        games = max(number + 1, _GAMES[0])
        rules.sample_states = lambda: (state for own in range(games) for state in self.states(own, _STEPS))

        stakes = {ranks(returns): returns for returns in results}
        declared = getattr(first, "is_by_wins", None)
        has_sizes = any(stakes[ranks(returns)] != returns for returns in results)
        rules.is_by_wins = rules.seats > 1 and (not has_sizes if declared is None else bool(declared))
        rules.is_two_sided = rules.is_by_wins and rules.seats == 2
        if rules.is_by_wins:
            gaps = [
                returns[-1] - sum(returns) / rules.seats for returns in results if returns[-1] > returns[0]
            ]
            rules.win_scale = self.worth_of_a_win() / max(gaps, default=1.0)
            rules.stakes = stakes if declared is None else {}

        found = [self.actions[name] for name in sorted(self.actions)]
        if "all_actions" in rules.has:
            rules.all_actions = list(first.all_actions())
        elif found and all(isinstance(own, int | np.integer) and not isinstance(own, bool) for own in found):
            is_dense = max(found) - min(found) < 4 * len(found)
            rules.all_actions = range(min(found), max(found) + 1) if is_dense else sorted(found)
        else:
            rules.all_actions = found
        if "features" in rules.has:
            with self.guard:
                playable = (state for state in self.states(0, _MAX_MOVES) if state.to_move() != CHANCE)
                rules.feature_shape = np.shape(next(playable).features(0))
        # Where `step` draws, there is no board between a move and its chance.
        if "squares" in rules.has and not rules.step_draws:
            with self.guard:
                self.find_board()

    def find_board(self) -> None:
        rules, seen = self.rules, 0
        for state in rules.sample_states():
            try:
                rules.board_shape = np.shape(self.first.squares())
                seen = max(seen, *rules.squares(state))
            except Mistake:
                raise
            except Exception as error:
                raise Mistake(f"`squares` has failed with {type(error).__name__}: {error}") from error
        if (kinds := getattr(self.first, "kinds", seen + 1)) <= seen:
            raise Mistake(f"a square holds {seen}, so `kinds` must be at least {seen + 1}")
        board = dict(zip(("rows", "columns"), rules.board_shape, strict=True))
        own = {"kinds": kinds, "symmetries": getattr(self.first, "symmetries", [])}
        rules.board = _json.dumps(board | own)

    def worth_of_a_win(self) -> float:
        """A search averages over chance, so there a win must be on the scale of the estimates."""
        rules, largest = self.rules, 0.0
        if rules.has_value and not (rules.step_draws or rules.can_resample or "outcomes" in rules.has):
            return _WIN
        with self.guard:
            for state in rules.sample_states() if rules.has_value else ():
                largest = max(largest, 0.0 if state.is_over() else abs(rules.value(state, 0)))
        return 1.0 if largest <= 1 else 2 * largest

    def behaviour(self, state: Any) -> Any:
        """What the engine can tell of it."""
        if state.is_over():
            return self.rules.returns(state)
        if (mover := state.to_move()) == CHANCE:
            return plain(self.rules.outcomes(state))
        seen = self.rules.seen(state, mover) if "observe" in self.rules.has else None
        return mover, plain(list(state.actions())), seen

    def check_repeatable(self, number: int) -> None:
        """Plays one game twice, and then once more with a copy at every step."""
        rules = self.rules
        usual = [self.behaviour(state) for state in self.states(number, _REPLAYED_STEPS)]
        if usual != [self.behaviour(state) for state in self.states(number, _REPLAYED_STEPS)]:
            raise Mistake(_UNREPEATABLE)
        state, rng = rules.start(number), random.Random(number)
        inspected = 0
        for expected in usual[1:]:
            behaviour = self.behaviour(state)
            fields = plain(attributes(state)) if inspected < _INSPECTED_CHARS else {}
            inspected += len(repr(fields))
            if not isinstance(copy := rules.clone(state), rules.game) or copy is state:
                raise Mistake(f"`clone` must give a new `{rules.game.__name__}`")
            self.stepped(copy, rng)
            changed = [
                name
                for name, value in fields.items()
                if plain(getattr(state, name, None), (id(state),)) != value
            ]
            if changed or self.behaviour(state) != behaviour:
                raise Mistake(
                    f"`clone` is shallow: the copy shares `{changed[0]}` with the original, so a step of one changes the "
                    "other. Copy that too, or delete `clone` to get a deep copy"
                    if changed
                    else "a step of a copy changes the original; keep no state in a class attribute or a global, and let "
                    "no `clone` be shallow"
                )
            if self.behaviour(state := copy) != expected:
                incomplete = (
                    "a copy plays on otherwise than the original, so `clone` must copy the whole state"
                )
                raise Mistake(incomplete if "clone" in rules.has else _UNREPEATABLE)

    def find_secrets(self) -> None:
        """Where the fields cannot tell, the engine looks for leaks by play, in a game that `may_hide` something."""
        rules, fairness = self.rules, getattr(self.first, "_fairness", None)
        is_adapter = hasattr(rules.game, "_keywords")
        rules.may_hide = not fairness and (is_adapter or (rules.takes_seed and "observe" not in rules.has))
        rules.secret = fairness if isinstance(fairness, str) else None
        if "observe" in rules.has and not is_adapter:
            rules.secret = "the check of what it hides has failed; `check_game` shows why"
            with self.guard:
                rules.secret = _secrets.find(rules, self.stepped)
        if not rules.can_resample or rules.secret:
            return
        if "observe" not in rules.has:
            raise Mistake("`resample` needs `observe(seat)`, which says what a seat can see")
        states = itertools.chain.from_iterable(
            self.states(number, _REPLAYED_STEPS) for number in range(self.fewest)
        )
        with self.guard:
            for state in (state for state in states if not state.is_over() and state.to_move() != CHANCE):
                try:
                    guesses = [rules.resample(state, state.to_move(), 1) for _ in range(2)]
                except NotImplementedError as error:
                    rules.secret = str(error) or "it cannot resample"
                    return
                views = [[rules.seen(guess, seat) for seat in range(rules.seats)] for guess in guesses]
                if views[0] != views[1]:
                    rules.secret = "`resample` draws from a generator that cannot be seeded"
                    return
