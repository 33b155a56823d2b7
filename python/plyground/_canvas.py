"""What a game paints its picture on."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from ._faults import Mistake

Colour = int | str | Sequence[int]
Point = Sequence[float]


class Canvas:
    """A game's `paint` is given one. Its origin is at the top left, and later shapes cover earlier ones.

    A colour is a seat's number, a text such as "#e24a3e", or red, green and blue from 0 to 255.
    """

    def __init__(self) -> None:
        self.size: tuple[float, float] = (1.0, 1.0)
        """Its width and height, in whatever unit suits the game. Set it first."""
        self._shapes: list[Any] = []

    def rect(self, x: float, y: float, width: float, height: float, colour: Colour) -> None:
        """A rectangle from its top left corner."""
        self.polygon([(x, y), (x + width, y), (x + width, y + height), (x, y + height)], colour)

    def polygon(self, corners: Iterable[Point], colour: Colour) -> None:
        """A convex polygon."""
        self._add("polygon", list(corners), colour)

    def circle(self, x: float, y: float, radius: float, colour: Colour) -> None:
        """A disc around its centre."""
        self._add("circle", [(x, y), radius], colour)

    def line(self, points: Iterable[Point], width: float, colour: Colour) -> None:
        """Straight stretches from each point to the next."""
        self._add("line", [list(points), width], colour)

    def text(self, x: float, y: float, text: object, height: float, colour: Colour = "#ebeef3") -> None:
        """One line around its centre."""
        self._add("text", [(x, y), str(text), height], colour)

    def _add(self, kind: str, shape: Any, colour: Colour) -> None:
        if isinstance(colour, str):
            if not re.fullmatch("#[0-9a-fA-F]{6}", colour):
                raise Mistake(
                    f'`paint`: a colour is a seat, a text such as "#e24a3e" or three numbers, not {colour!r}'
                )
            colour = list(bytes.fromhex(colour[1:]))
        self._shapes.append([{kind: shape}, colour])
