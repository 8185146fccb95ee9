"""Single chains and cycles.

A chain alternates *weak* links (this is true, so that is false) with *strong* ones (this is false,
so that is true, the only other candidate of a choice). If it leads from a claim to its opposite,
the opposite holds. If it closes into a cycle, every second candidate on it is true, one half or
the other, so a candidate that sees both halves is false.

X-chains keep to one digit, and Y-cycles take their strong links from cells. Mixed ones do both.
"""

from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from sudokit._kernel import logic as kernel
from sudokit._logic.claims import Deduction, conclude, illustrate, narrate, outcome, say
from sudokit._logic.marks import ALL_DIGITS, PEERS, spots_of, union
from sudokit._logic.position import Account, Finding, Position
from sudokit._logic.scale import TECHNIQUES, length_bonus, longest_with_bonus
from sudokit._logic.words import remove

_ANY_LENGTH = 1458


class _Kind(NamedTuple):
    technique: str
    search: Callable[[kernel.Marks, kernel.Links, int], list[int]]
    links: kernel.Links


# From the lowest base rating up, so a later kind cannot win with a longer chain.
_KINDS = (
    _Kind("x-cycle", kernel.shortest_cycle, kernel.Links.HOUSES),
    _Kind("y-cycle", kernel.shortest_cycle, kernel.Links.CELLS),
    _Kind("x-chain", kernel.shortest_chain, kernel.Links.HOUSES),
    _Kind("forcing chain", kernel.shortest_chain, kernel.Links.BOTH),
    _Kind("mixed cycle", kernel.shortest_cycle, kernel.Links.BOTH),
)


def chain(position: Position) -> Finding | None:
    """Find the easiest chain or cycle; of those the shortest, the simplest, the first."""
    best: tuple[tuple[int, ...], _Kind, list[int]] | None = None
    for kind in _KINDS:
        base = round(10 * TECHNIQUES[kind.technique])
        if best and base > best[0][0]:
            continue
        limit = min(len(best[2]), longest_with_bonus(best[0][0] - base)) if best else _ANY_LENGTH
        if claims := kind.search(position.unpacked, kind.links, limit):
            size, start = len(claims), claims[0] // 2
            is_chain = kind.search is kernel.shortest_chain
            rank = base + length_bonus(size), size, kind.links.value, start, is_chain
            if not best or rank < best[0]:
                best = rank, kind, claims
    if not best:
        return None
    _, kind, claims = best
    make = _open_chain if kind.search is kernel.shortest_chain else _cycle
    return make(position, kind.technique, claims)


def _open_chain(position: Position, technique: str, claims: list[int]) -> Finding:
    def account() -> Account:
        branch = _branch(claims)
        words = f"{narrate(position, branch)}. That is a contradiction, so {conclude(claims[-1])}."
        return illustrate(words, [branch])

    removed, placed = outcome(claims[-1])
    return Finding(technique, account, removed, placed, length_bonus(len(claims)))


def _cycle(position: Position, technique: str, claims: list[int]) -> Finding:
    one, other = (
        union(PEERS[claim // 18] << claim // 2 % 9 for claim in claims[half::2]) for half in (0, 1)
    )
    on_cycle = spots_of({claim // 18 for claim in claims}) * ALL_DIGITS
    removed = position.marks & one & other & ~on_cycle

    def account() -> Account:
        branch = _branch([*claims, claims[0]])
        return illustrate(
            f"{narrate(position, branch)}, which closes a cycle. If {say(claims[0] ^ 1)}, each of"
            f" these claims is reversed. Either way, {remove(removed)}.",
            [branch],
        )

    return Finding(technique, account, removed, bonus=length_bonus(len(claims)))


def _branch(claims: list[int]) -> list[Deduction]:
    return [Deduction(claims[0], [])] + [Deduction(to, [since]) for since, to in pairwise(claims)]
