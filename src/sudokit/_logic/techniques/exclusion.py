"""Aligned exclusion: try every way to fill two or three cells.

A way fails if it repeats a digit in a house, or takes all the candidates of a *witness*: a cell
that sees all of the group. A candidate that is in no surviving way is false. As in Sudoku
Explainer, a group needs two witnesses, and one cell of a triple must see another and have at most
three candidates.

All ways are tried at once, as the bits of one number: bit 81a + 9b + c stands for the first cell
taking digit a, the second b and the third c. A pair leaves c free.
"""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain, combinations, product

from sudokit._board import COLUMNS, ROWS
from sudokit._logic.marks import (
    ALL_DIGITS,
    ALL_MARKS,
    ALL_SPOTS,
    HOUSE_BITS,
    PEERS,
    SEES,
    bits,
    cells_in,
    common_peers,
    small_bits,
    spots_of,
    union,
)
from sudokit._logic.position import Account, Finding, Position
from sudokit._logic.words import name_cells, remove

_CHUTES = [
    sorted(chain(*lines[first : first + 3])) for lines in (ROWS, COLUMNS) for first in (0, 3, 6)
]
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


def aligned_pair(position: Position) -> Finding | None:
    """Find an aligned pair exclusion."""
    return _first(position, set(_likely_pairs(position)), 2)


def aligned_triple(position: Position) -> Finding | None:
    """Find an aligned triple exclusion."""
    return _first(position, _likely_triples(position), 3)


def _likely_pairs(position: Position) -> Iterator[tuple[int, ...]]:
    """Yield the pairs with witnesses ab and ac, where one cell holds a and the other b and c."""
    marks, digits = position.marks, position.digits
    holds = {1 << digit: marks >> digit & ALL_SPOTS for digit in range(9)}
    for (ab, ones), (ac, others) in combinations(position.pairs.items(), 2):
        a = ab & ac
        if not a or not (both := holds[ab ^ a] & holds[ac ^ a]):
            continue
        for one, other in product(ones, others):
            area = PEERS[one] & PEERS[other]
            if not (area & both and area & holds[a]):
                continue
            for emptied in cells_in(area & both):
                if all(
                    any(SEES[emptied][cell] for cell in position.pairs.get(a | 1 << digit, ()))
                    for digit in small_bits(digits[emptied] & ~ab & ~ac)
                ):
                    for cell in cells_in(area & holds[a] & ~(1 << 9 * emptied)):
                        yield min(cell, emptied), max(cell, emptied)


def _likely_triples(position: Position) -> Iterator[tuple[int, ...]]:
    """Yield the triples with two witnesses, less those that easier techniques have dealt with.

    Subsets have done so if the triple and its witnesses share a house, which leaves the triples
    inside a band or a stack. Pairs have done so if two of the cells have a digit of their own.
    """
    digits = position.digits
    for chute in _CHUTES:
        cells = [cell for cell in chute if digits[cell]]
        small = [cell for cell in cells if digits[cell].bit_count() <= 3]
        near = {a: sum(1 << i for i, cell in enumerate(small) if SEES[a][cell]) for a in cells}
        for a, b in combinations(cells, 2):
            if (of_two := near[a] & near[b]).bit_count() < 2:
                continue
            for c in cells[cells.index(b) + 1 :]:
                if (of_three := of_two & near[c]).bit_count() < 2:
                    continue
                x, y, z = digits[a], digits[b], digits[c]
                shared, houses, absent = (
                    x & y | x & z | y & z,
                    HOUSE_BITS[a] & HOUSE_BITS[b] & HOUSE_BITS[c],
                    ~(x | y | z),
                )
                for i in small_bits(of_three):
                    if not digits[small[i]] & absent:
                        shared |= digits[small[i]]
                        houses &= HOUSE_BITS[small[i]]
                if not houses and (x & ~shared > 0) + (y & ~shared > 0) + (z & ~shared > 0) < 2:
                    yield a, b, c


def _first(position: Position, groups: Iterable[tuple[int, ...]], size: int) -> Finding | None:
    found = []
    for group in groups:
        witnesses = [
            cell
            for cell in cells_in(common_peers(group))
            if 0 < position.digits[cell].bit_count() <= size
        ]
        if len(witnesses) > 1 and (removed := _excluded(position, group, witnesses)):
            found += [(rank, group, witnesses, removed) for rank in _ranks(position, group)]
    return _finding(position, *min(found)[1:]) if found else None


def _ranks(position: Position, group: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
    """Yield a group's ranks in Sudoku Explainer's search; none if it would not be tried."""
    if len(group) == 2:
        yield group[::-1]
        return
    for third in group:
        first, second = (cell for cell in group if cell != third)
        if position.digits[third].bit_count() <= 3 and (SEES[third][first] or SEES[third][second]):
            yield second, first, third


def _excluded(position: Position, group: tuple[int, ...], witnesses: list[int]) -> int:
    digits, ways = position.digits, ALL_MARKS
    for cell in witnesses:
        ways &= _sparing(len(group), digits[cell])
    for i, cell in enumerate(group):
        ways &= _taking(i, digits[cell])
    for i, j in combinations(range(len(group)), 2):
        if SEES[group[i]][group[j]]:
            ways &= _DIFFER[i, j]
    removed = 0
    for takes, cell in zip(_TAKES, group, strict=False):
        for digit in small_bits(digits[cell]):
            if not ways & takes[digit]:
                removed |= 1 << 9 * cell + digit
    return removed


@cache
def _taking(i: int, digits: int) -> int:
    """Return the ways in which the group's cell number i takes one of these digits."""
    return union(_TAKES[i][digit] for digit in bits(digits))


@cache
def _sparing(size: int, digits: int) -> int:
    """Return the ways in which a group leaves at least one of these digits."""
    return union(
        ALL_MARKS ^ union(takes[digit] for takes in _TAKES[:size]) for digit in bits(digits)
    )


def _finding(
    position: Position, group: tuple[int, ...], witnesses: list[int], removed: int
) -> Finding:
    def account() -> Account:
        spots, seen = spots_of(group), spots_of(witnesses)
        return Account(
            f"Try every way to fill {name_cells(spots)}, and drop those that repeat a digit in a"
            f" house or leave nothing for {name_cells(seen, 'or')}. Some candidates are in no"
            f" way that is left: {remove(removed)}.",
            position.marks & (spots | seen) * ALL_DIGITS,
        )

    return Finding(f"aligned {'pair' if len(group) == 2 else 'triple'} exclusion", account, removed)
