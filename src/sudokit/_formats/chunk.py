"""Puzzles on their way from a reader to the workers."""

from __future__ import annotations

from array import array

from sudokit._board import CELLS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Sequence
    from typing import TypeAlias

    # What a reader yields: the cells of any number of puzzles, and the first line of each.
    Run: TypeAlias = tuple[bytes, Sequence[int]]


class Chunk:
    """The `cells` of some puzzles, each one's first line, and the index of the first of them."""

    __slots__ = ("cells", "lines", "start")

    def __init__(self, cells: bytes, lines: Sequence[int], start: int) -> None:
        self.cells = cells
        self.lines = lines
        self.start = start

    def __len__(self) -> int:
        return len(self.lines)


def regroup(runs: Iterable[Run], size: int) -> Iterator[Chunk]:
    """Cut and join runs into chunks of `size` puzzles. A run of just that size is not copied."""
    start = 0
    held: list[bytes] = []
    numbers = array("q")
    for cells, lines in runs:
        taken = 0
        while taken < len(lines):
            stop = taken + size - len(numbers)
            held.append(cells[taken * CELLS : stop * CELLS])
            numbers.extend(lines[taken:stop])
            taken = stop
            if len(numbers) == size:
                yield Chunk(b"".join(held), numbers, start)
                start += size
                held, numbers = [], array("q")
    if numbers:
        yield Chunk(b"".join(held), numbers, start)
