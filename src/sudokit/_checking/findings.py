"""The faults that a check finds: the first few in words, and a count of all."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

NAMED = 10


class Fault(NamedTuple):
    """What is wrong with the grid that has this 0-based number in its file."""

    grid: int
    text: str


class Findings:
    """The `NAMED` faults that come `first` in the file, and the `totals` of each kind."""

    def __init__(self) -> None:
        self.first: list[Fault] = []
        self.totals: Counter[str] = Counter()

    def note(self, kind: str, where: NDArray[np.intp], describe: Callable[[int], Fault]) -> None:
        """Count a fault at each place of `where`, in file order, and describe the earliest."""
        if len(where):
            self.totals[kind] += len(where)
            self._keep([describe(place) for place in where[:NAMED].tolist()])

    def absorb(self, other: "Findings") -> None:
        """Add the findings from another part of the file."""
        self.totals += other.totals
        self._keep(other.first)

    def _keep(self, faults: list[Fault]) -> None:
        self.first = sorted(self.first + faults)[:NAMED]
