"""Connect Four as a class, with the methods that make a search strong and a replay worth watching.

python examples/python/connect_four.py
plyground ladder four --game four=examples/python/connect_four.py:ConnectFour --over d=1,2,3,4 --trials 40
"""

import random
from typing import Self

import plyground

COLUMNS, ROWS = 7, 6

# Squares are numbered up each column in turn.
LINES = [
    [(x + step * right) * ROWS + y + step * up for step in range(4)]
    for x in range(COLUMNS)
    for y in range(ROWS)
    for right, up in [(1, 0), (0, 1), (1, 1), (1, -1)]
    if x + 3 * right < COLUMNS and 0 <= y + 3 * up < ROWS
]
THROUGH = [[line for line in LINES if square in line] for square in range(COLUMNS * ROWS)]


class ConnectFour:
    """Drop discs until four are in a line."""

    players = 2
    symmetries = ["up-down"]  # Each row of `squares` is a column.

    def __init__(self, opening: int = 4) -> None:
        self.board = [0] * (COLUMNS * ROWS)  # A disc of the first seat is 1, and one of the second -1.
        self.discs = self.winner = 0
        # Random first moves give the same two players many different games.
        for _ in range(opening):
            self.step(random.choice(self.actions()))

    def to_move(self) -> int:
        return self.discs % 2

    def actions(self) -> list[int]:
        return [column for column in range(COLUMNS) if not self.board[column * ROWS + ROWS - 1]]

    def step(self, column: int) -> None:
        board, disc = self.board, -1 if self.to_move() else 1
        square = board.index(0, column * ROWS)
        board[square] = disc
        self.discs += 1
        if any(board[a] == board[b] == board[c] == board[d] for a, b, c, d in THROUGH[square]):
            self.winner = disc

    def is_over(self) -> bool:
        return self.winner != 0 or self.discs == len(self.board)

    def returns(self) -> list[int]:
        return [self.winner, -self.winner]

    def clone(self) -> Self:
        other = object.__new__(type(self))
        other.board, other.discs, other.winner = self.board.copy(), self.discs, self.winner
        return other

    def key(self) -> tuple[int, ...]:
        return tuple(self.board)

    def value(self, seat: int) -> int:
        """A disc counts for each line that it could be in."""
        lead = sum(disc * len(lines) for disc, lines in zip(self.board, THROUGH, strict=True))
        return -lead if seat else lead

    def squares(self) -> list[list[int]]:
        return [[disc % 3 for disc in self.board[x * ROWS : (x + 1) * ROWS]] for x in range(COLUMNS)]

    def metrics(self) -> dict[str, int]:
        return {"discs": self.discs}

    def paint(self, canvas: plyground.Canvas) -> None:
        canvas.size = (COLUMNS, ROWS)
        for square, disc in enumerate(self.board):
            x, y = divmod(square, ROWS)
            canvas.circle(x + 0.5, ROWS - y - 0.5, 0.42, {1: 0, -1: 1}.get(disc, "#151920"))


if __name__ == "__main__":
    print(plyground.ladder(ConnectFour, over={"d": [1, 2, 3, 4]}, trials=40, out="results/four"))
