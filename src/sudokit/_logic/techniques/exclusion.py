"""Aligned exclusion: try every way to fill two or three cells.

A way fails if it repeats a digit in a house, or takes all the candidates of a *witness*: a cell
that sees all of the group. A candidate that is in no surviving way is false. As in Sudoku
Explainer, a group needs two witnesses, and one cell of a triple must see another and have at most
three candidates.

All ways are tried at once, as the bits of one number: bit 81a + 9b + c stands for the first cell
taking digit a, the second b and the third c. A pair leaves c free.
"""

from collections.abc import Iterator
from functools import cache
from itertools import combinations

from sudokit._logic.marks import (
    ALL_DIGITS,
    ALL_MARKS,
    ALL_SPOTS,
    CHOICES,
    PEERS,
    bits,
    cells_in,
    common_peers,
    spots_of,
    union,
)
from sudokit._logic.position import Account, Finding, Position
from sudokit._logic.words import name_cells, remove

_FIRST = (1 << 81) - 1
_SECOND = sum(ALL_DIGITS << 81 * a for a in range(9))
# The ways in which the group's cell number i takes a digit.
_TAKES = [
    [ways << stride * digit for digit in range(9)]
    for ways, stride in ((_FIRST, 81), (_SECOND, 9), (ALL_SPOTS, 1))
]
_DIFFER = {
    (i, j): ALL_MARKS ^ union(a & b for a, b in zip(_TAKES[i], _TAKES[j], strict=True))
    for i, j in combinations(range(3), 2)
}
_LOW_EIGHT = ALL_SPOTS * 0b11111111
_NINTH = ALL_SPOTS << 8


def aligned_pair(position: Position) -> Finding | None:
    """Find an aligned pair exclusion."""
    return _first(position, set(_likely_pairs(position)), position.having(2))


def aligned_triple(position: Position) -> Finding | None:
    """Find an aligned triple exclusion."""
    small = position.having(2) | position.having(3)
    return _first(position, set(_likely_triples(position, small)), small)


def _likely_pairs(position: Position) -> Iterator[tuple[int, ...]]:
    """Yield the pairs in which a candidate of one, through witnesses alone, empties the other."""
    marks = position.marks
    struck: dict[int, int] = {}
    for witness in cells_in(position.having(2)):
        low, high = bits(position.digits(witness))
        for taken, forced in ((low, high), (high, low)):
            lost = PEERS[witness] << forced
            for candidate in bits(marks & PEERS[witness] << taken):
                struck[candidate] = struck.get(candidate, 0) | lost
    blanks = position.over(0) << 8
    for candidate, lost in struck.items():
        cell, digit = divmod(candidate, 9)
        left = marks & ~(lost | PEERS[cell] << digit)
        # Adding 255 to each cell carries into its ninth bit unless its low eight are empty.
        if emptied := blanks & ~((left & _LOW_EIGHT) + _LOW_EIGHT | left):
            yield from ((min(cell, other), max(cell, other)) for other in cells_in(emptied))


def _likely_triples(position: Position, small: int) -> Iterator[tuple[int, ...]]:
    """Yield the triples with two witnesses, but not those in one house with all their witnesses.

    Within a house, subsets have already removed all that exclusion could.
    """
    blanks = position.over(0)
    for one, other in combinations(cells_in(small), 2):
        if one // 27 != other // 27 and one % 9 // 3 != other % 9 // 3:
            continue
        if PEERS[one] >> 9 * other & 1:
            continue
        yield from combinations(cells_in(blanks & PEERS[one] & PEERS[other]), 3)


def _first(position: Position, groups: set[tuple[int, ...]], small: int) -> Finding | None:
    found = []
    for group in groups:
        witnesses = small & common_peers(group)
        if witnesses.bit_count() > 1 and (removed := _excluded(position, group, witnesses)):
            found += [(order, group, witnesses, removed) for order in _orders(group, small)]
    return _finding(position, *min(found)[1:]) if found else None


def _orders(group: tuple[int, ...], small: int) -> Iterator[tuple[int, ...]]:
    """Yield a group's ranks in Sudoku Explainer's search; none if it would not be tried."""
    if len(group) == 2:
        yield group[::-1]
        return
    for third in group:
        first, second = (cell for cell in group if cell != third)
        if (small & (PEERS[first] | PEERS[second])) >> 9 * third & 1:
            yield second, first, third


def _excluded(position: Position, group: tuple[int, ...], witnesses: int) -> int:
    ways = ALL_MARKS
    for cell in cells_in(witnesses):
        ways &= _sparing(len(group), position.digits(cell))
    for i, cell in enumerate(group):
        ways &= _taking(i, position.digits(cell))
    for i, j in combinations(range(len(group)), 2):
        if PEERS[group[i]] >> 9 * group[j] & 1:
            ways &= _DIFFER[i, j]
    return union(
        1 << 9 * cell + digit
        for takes, cell in zip(_TAKES, group, strict=False)
        for digit in bits(position.digits(cell))
        if not ways & takes[digit]
    )


@cache
def _taking(i: int, digits: int) -> int:
    """Return the ways in which the group's cell number i takes one of these digits."""
    return union(_TAKES[i][digit] for digit in bits(digits))


@cache
def _sparing(size: int, digits: int) -> int:
    """Return the ways in which a group leaves at least one of these digits."""
    return union(ALL_MARKS ^ union(takes[digit] for takes in _TAKES[:size]) for digit in bits(digits))


def _finding(position: Position, group: tuple[int, ...], witnesses: int, removed: int) -> Finding:
    def account() -> Account:
        spots = spots_of(group)
        return Account(
            f"Try every way to fill {name_cells(spots)}, and drop those that repeat a digit in a"
            f" house or leave nothing for {name_cells(witnesses, 'or')}. Some candidates are in no"
            f" way that is left: {remove(removed)}.",
            position.marks & (spots | witnesses) * ALL_DIGITS,
        )

    return Finding(f"aligned {'pair' if len(group) == 2 else 'triple'} exclusion", account, removed)
