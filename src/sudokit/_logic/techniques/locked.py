"""Locked candidates: in one house, a digit's places all lie in a second house.

The rest of the second house then loses the digit. From a box to a line this is *pointing*, and
from a line to a box *claiming*. It is *direct* if that leaves a hidden single in a house of the
same kind as the first, which a person can see without pencil marks.
"""

from sudokit._board import house_name
from sudokit._kernel import logic as kernel
from sudokit._logic.marks import CHOICES, house_and_digit, places
from sudokit._logic.position import Account, Finding, Position
from sudokit._logic.words import name_cells, remove


def locked(position: Position) -> Finding | None:
    """Pointing, or else claiming."""
    for base, cover in _crossings(position):
        return _finding(position, base, cover)
    return None


def direct_locked(position: Position) -> Finding | None:
    """Direct pointing, or else direct claiming."""
    for base, cover in _crossings(position):
        house, digit = house_and_digit(base)
        first = house - house % 9
        for other in range(first, first + 9):
            before = position.marks & CHOICES[places(other, digit)]
            after = before & ~CHOICES[cover]
            if after != before and after.bit_count() == 1:
                return _finding(position, base, cover, other, after)
    return None


def _crossings(position: Position) -> list[tuple[int, int]]:
    found = kernel.find_covers(position.unpacked, kernel.Shape.LOCKED, 1)
    return [(each.base[0], each.cover[0]) for each in found]


def _finding(position: Position, base: int, cover: int, other: int = 0, single: int = 0) -> Finding:
    house, digit = house_and_digit(base)
    pattern = position.marks & CHOICES[base]
    removed = position.marks & CHOICES[cover] & ~pattern

    def account() -> Account:
        crossed = house_name(house_and_digit(cover)[0])
        words = f"In {house_name(house)}, {digit + 1} must go in {crossed}, so {remove(removed)}."
        if single:
            words += (
                f" Then in {house_name(other)}, only {name_cells(single)} can hold {digit + 1}."
            )
        return Account(words, pattern)

    technique = "pointing" if house >= 18 else "claiming"
    return Finding(f"direct {technique}" if single else technique, account, removed, single)
