"""Where the rules and digits of one grid go. Every picture is drawn from this.

Lengths are in cells, from the grid's top left corner, with y growing downwards. A grid is 9 by 9.
"""

from collections.abc import Iterator
from typing import NamedTuple

SIDE = 9
MARGIN = 0.25  # Around a picture of one grid.
THIN = 0.018
THICK = 0.06
DIGIT_SIZE = 0.58
DIGIT_HEIGHT = 0.73  # Of the font size, in Bitstream Vera and its kin.


class Rule(NamedTuple):
    """A straight line."""

    x1: float
    y1: float
    x2: float
    y2: float


class Digit(NamedTuple):
    """A digit, placed by the middle of its baseline."""

    value: int
    x: float
    y: float
    bold: bool


class Ink(NamedTuple):
    """The colours of a picture."""

    strong: str
    thin_rules: str
    answers: str


SCREEN = Ink("#1b2430", "#a9b2be", "#2160c4")
PRESS = Ink("#000000", "#000000", "#000000")


def _rules(offsets: tuple[int, ...]) -> tuple[Rule, ...]:
    return tuple(rule for at in offsets for rule in (Rule(at, 0, at, SIDE), Rule(0, at, SIDE, at)))


THIN_RULES = _rules((1, 2, 4, 5, 7, 8))
THICK_RULES = _rules((0, 3, 6, 9))


def baseline(middle: float, size: float) -> float:
    """Return the baseline that centres a digit of this font size on `middle`."""
    return middle + DIGIT_HEIGHT * size / 2


def digits(cells: bytes, givens: bytes | None = None) -> Iterator[Digit]:
    """Place the digits of `cells`. Those that are also in `givens` are bold."""
    for cell, value in enumerate(cells):
        if value:
            row, column = divmod(cell, 9)
            bold = givens is not None and givens[cell] != 0
            yield Digit(value, column + 0.5, baseline(row + 0.5, DIGIT_SIZE), bold)
