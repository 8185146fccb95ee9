"""The order in which techniques are tried, and the two ways to climb it.

`findings` takes every step in turn. `hardest` follows the same path, but fills in singles in
bulk and skips techniques that can no longer change the rating.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TypeAlias

from sudokit._kernel import logic as kernel
from sudokit._logic.position import Finding, Position
from sudokit._logic.scale import BEYOND, BEYOND_RATING, TECHNIQUES
from sudokit._logic.techniques.chains import chain
from sudokit._logic.techniques.exclusion import aligned_pair, aligned_triple
from sudokit._logic.techniques.fish import fish
from sudokit._logic.techniques.forcing import forcing_chains
from sudokit._logic.techniques.grave import grave
from sudokit._logic.techniques.locked import direct_locked, locked
from sudokit._logic.techniques.loops import unique_loop
from sudokit._logic.techniques.singles import (
    KINDS,
    fill_singles,
    hidden_single,
    last_cell,
    naked_single,
)
from sudokit._logic.techniques.subsets import direct_hidden_subset, hidden_subset, naked_subset
from sudokit._logic.techniques.wings import wing

Search: TypeAlias = Callable[[Position], Finding | None]

# Each search, under the name of the easiest technique that it can find.
LADDER: dict[str, Search] = {
    "last cell": last_cell,
    "hidden single": hidden_single,
    "direct pointing": direct_locked,
    "direct hidden pair": partial(direct_hidden_subset, 2),
    "naked single": naked_single,
    "direct hidden triple": partial(direct_hidden_subset, 3),
    "pointing": locked,
    "naked pair": partial(naked_subset, 2),
    "x-wing": partial(fish, 2),
    "hidden pair": partial(hidden_subset, 2),
    "naked triple": partial(naked_subset, 3),
    "swordfish": partial(fish, 3),
    "hidden triple": partial(hidden_subset, 3),
    "xy-wing": partial(wing, 2),
    "xyz-wing": partial(wing, 3),
    "unique rectangle": unique_loop,
    "naked quad": partial(naked_subset, 4),
    "jellyfish": partial(fish, 4),
    "hidden quad": partial(hidden_subset, 4),
    "bivalue universal grave": grave,
    "aligned pair exclusion": aligned_pair,
    "x-cycle": chain,
    "aligned triple exclusion": aligned_triple,
    "nishio": partial(forcing_chains, kernel.Reach.ONE_DIGIT),
    "cell forcing chains": partial(forcing_chains, kernel.Reach.STATIC),
    "dynamic forcing chains": partial(forcing_chains, kernel.Reach.DYNAMIC),
    "dynamic forcing chains plus": partial(forcing_chains, kernel.Reach.COVERS),
}
NO_CEILING = float("inf")


def _rungs(first: str) -> list[tuple[float, Search]]:
    names = list(LADDER)
    return [(TECHNIQUES[name], LADDER[name]) for name in names[names.index(first) :]]


_ALL = _rungs("last cell")
_AFTER_HIDDEN_SINGLES = _rungs("direct pointing")
_INDIRECT = _rungs("pointing")
# A direct step is an indirect one and a single. Once the rating is above all of those, the order
# in which they come changes neither the rating nor the position at which they run out.
_DIRECT_IS_MOOT = TECHNIQUES["hidden triple"]


def findings(marks: int) -> Iterator[Finding]:
    """Yield each step, until the puzzle is solved or no technique applies."""
    while marks and (finding := _first(marks, _ALL, NO_CEILING)):
        yield finding
        marks = finding.apply(marks)


def hardest(marks: int, ceiling: float, used: set[str] | None = None) -> tuple[str, float] | None:
    """Return the technique and rating of the first hardest step, or None if it is too high.

    The names of all techniques on the way are added to `used`, if given.
    """
    technique, rating = KINDS[0]
    while marks:
        hurry = used is None and rating >= _DIRECT_IS_MOOT
        marks, kinds = fill_singles(marks, naked=hurry)
        if kinds and KINDS[kinds - 1][1] > rating:
            technique, rating = KINDS[kinds - 1]
        if used is not None and kinds:
            used.update(("last cell", KINDS[kinds - 1][0]))
        if marks and rating <= ceiling:
            finding = _first(marks, _INDIRECT if hurry else _AFTER_HIDDEN_SINGLES, ceiling)
            if finding is None:
                return (BEYOND, BEYOND_RATING) if ceiling >= BEYOND_RATING else None
            if finding.rating > rating:
                technique, rating = finding.technique, finding.rating
            if used is not None:
                used.add(finding.technique)
            marks = finding.apply(marks)
        if rating > ceiling:
            return None
    return technique, rating


def _first(marks: int, rungs: Sequence[tuple[float, Search]], ceiling: float) -> Finding | None:
    position = Position(marks)
    for floor, search in rungs:
        if floor > ceiling:
            break
        if finding := search(position):
            return finding
    return None
