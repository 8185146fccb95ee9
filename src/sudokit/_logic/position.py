"""What a technique is given, and what it gives back."""

from collections.abc import Callable
from typing import NamedTuple

from sudokit._kernel import logic as kernel
from sudokit._logic.marks import ALL_DIGITS, ALL_SPOTS, CHOICES, bits, cells_in, place
from sudokit._logic.scale import TECHNIQUES
from sudokit._logic.step import Candidate, Link, Step

_BYTES = 92


def packed(marks: int) -> bytes:
    """Write marks as the kernel reads them."""
    return marks.to_bytes(_BYTES, "little")


class Position:
    """Pencil marks, with the views of them that several techniques share."""

    __slots__ = ("_tally", "marks", "unpacked")

    def __init__(self, marks: int) -> None:
        self.marks = marks
        self.unpacked = kernel.unpack(packed(marks))
        self._tally: tuple[int, ...] = ()

    def digits(self, cell: int) -> int:
        """Return the candidates of a cell."""
        return self.marks >> 9 * cell & ALL_DIGITS

    def over(self, count: int) -> int:
        """Return the spots with more than `count` candidates, for a count of 0 to 3."""
        if not self._tally:
            # All 81 cells count at once, each in its own lowest bit.
            one = two = three = four = 0
            for digit in range(9):
                spots = self.marks >> digit & ALL_SPOTS
                four |= three & spots
                three |= two & spots
                two |= one & spots
                one |= spots
            self._tally = one, two, three, four
        return self._tally[count]

    def having(self, count: int) -> int:
        """Return the spots with exactly 1, 2 or 3 candidates."""
        return self.over(count - 1) ^ self.over(count)

    def within(self, choices: list[int]) -> int:
        """Return the candidates of some choices."""
        mask = 0
        for choice in choices:
            mask |= CHOICES[choice]
        return self.marks & mask


class Account(NamedTuple):
    """What a reader needs of a step: the words, and the pattern as marks and arrows."""

    sentence: str
    pattern: int
    links: tuple[Link, ...] = ()


class Finding(NamedTuple):
    """A step in the engine's own terms. Rating never asks for the `account`, so it costs nothing.

    `placed` and `removed` are marks. `bonus` is the tenths above the technique's lowest rating.
    """

    technique: str
    account: Callable[[], Account]
    removed: int = 0
    placed: int = 0
    bonus: int = 0

    @property
    def rating(self) -> float:
        """The step's rating."""
        return round(TECHNIQUES[self.technique] + self.bonus / 10, 1)

    def apply(self, marks: int) -> int:
        """Return the marks after the step."""
        marks &= ~self.removed
        return place(marks, self.placed.bit_length() - 1) if self.placed else marks

    def step(self) -> Step:
        """Spell the step out for users."""
        sentence, pattern, links = self.account()
        return Step(
            technique=self.technique,
            rating=self.rating,
            cells=tuple(divmod(cell, 9) for cell in cells_in(pattern)),
            candidates=tuple(map(public, bits(pattern))),
            placements=tuple(map(public, bits(self.placed))),
            removals=tuple(map(public, bits(self.removed))),
            links=links,
            sentence=sentence,
        )


def public(candidate: int) -> Candidate:
    """Turn a bit's number into the candidate that users see."""
    return Candidate(candidate // 81, candidate // 9 % 9, candidate % 9 + 1)
