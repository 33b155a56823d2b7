"""Games as a user writes them."""

import random

import numpy as np

import plyground


class Nim:
    players = 2

    def __init__(self, heap=10):
        self.heap, self.turn = heap, 0

    def to_move(self):
        return self.turn

    def actions(self):
        return [n for n in (1, 2, 3) if n <= self.heap]

    def step(self, n):
        self.heap -= n
        self.turn = 1 - self.turn

    def is_over(self):
        return self.heap == 0

    def returns(self):
        return [-1, 1] if self.turn == 0 else [1, -1]


class Calls:
    """Eight calls of a coin, of which nobody can get more than half right."""

    def __init__(self):
        self.calls, self.right = 0, 0

    def toss(self):
        return random.randrange(2)

    def to_move(self):
        return 0

    def actions(self):
        return [0, 1]

    def step(self, call):
        self.calls += 1
        self.right += call == self.toss()

    def is_over(self):
        return self.calls == 8

    def returns(self):
        return self.right / 8


class NumpyCalls(Calls):
    def toss(self):
        return int(np.random.randint(2))


class OwnGeneratorCalls(Calls):
    def __init__(self):
        super().__init__()
        self.coins = {"only": np.random.default_rng()}

    def toss(self):
        return int(self.coins["only"].integers(2))


MINT = random.Random(5)


class SharedGeneratorCalls(Calls):
    def toss(self):
        return MINT.randrange(2)


class SeededCalls(Calls):
    def __init__(self, seed=0):
        super().__init__()
        self.coin = random.Random(seed)

    def toss(self):
        return self.coin.randrange(2)


class HiddenCalls(Calls):
    """The tosses are made in advance."""

    def __init__(self):
        super().__init__()
        self.tosses = [random.randrange(2) for _ in range(8)]

    def toss(self):
        return self.tosses[self.calls - 1]

    def observe(self, seat):
        return {"past": self.tosses[: self.calls], "right": self.right}


class ResampledCalls(HiddenCalls):
    def resample(self, seat):
        self.tosses[self.calls :] = [random.randrange(2) for _ in range(8 - self.calls)]


class LeakyCalls(HiddenCalls):
    def resample(self, seat):
        self.tosses[-1] = random.randrange(2) if self.calls < 8 else self.tosses[-1]


class DerivedCalls(Calls):
    def __init__(self, seed=0):
        super().__init__()
        self.seed = seed

    def toss(self):
        return random.Random(self.seed + self.calls).randrange(2)


class Race:
    """Each turn is a sure step, or a die that is worth more. Actions are tuples, and outcomes texts."""

    def __init__(self, players=3, goal=8):
        self.players, self.goal = players, goal
        self.places, self.turn, self.is_rolling = [0] * players, 0, False

    def to_move(self):
        return plyground.CHANCE if self.is_rolling else self.turn

    def actions(self):
        return [("walk", 1), ("roll", None)]

    def outcomes(self):
        return {"slip": 0.25, "leap": 0.75}

    def step(self, action):
        self.is_rolling = action == ("roll", None)
        if not self.is_rolling:
            self.places[self.turn] += {("walk", 1): 1, "slip": 0, "leap": 3}[action]
            self.turn = (self.turn + 1) % self.players

    def is_over(self):
        return max(self.places) >= self.goal

    def value(self, seat):
        return self.places[seat] / self.goal

    def returns(self):
        return [int(place >= self.goal) for place in self.places]

    def metrics(self):
        return {"last": min(self.places)}


class Noughts:
    players = 2
    symmetries = ("left-right", "diagonal")

    def __init__(self):
        self.board, self.draw = [" "] * 9, "a field, not a method"

    def to_move(self):
        return 1 - self.board.count(" ") % 2

    def actions(self):
        return [square for square in range(9) if self.board[square] == " "]

    def step(self, square):
        self.board[square] = "XO"[self.to_move()]

    def winner(self):
        lines = ["012", "345", "678", "036", "147", "258", "048", "246"]
        marks = {"".join(self.board[int(square)] for square in line) for line in lines}
        return ("XXX" in marks) - ("OOO" in marks)

    def is_over(self):
        return self.winner() != 0 or " " not in self.board

    def returns(self):
        return self.winner(), -self.winner()

    def squares(self):
        return np.reshape([" XO".index(mark) for mark in self.board], (3, 3))

    def __str__(self):
        return "\n-+-+-\n".join("|".join(self.board[row : row + 3]) for row in (0, 3, 6))
