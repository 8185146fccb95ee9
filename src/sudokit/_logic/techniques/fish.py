"""Fish: in some rows, a digit's places all lie in as many columns, or the other way round.

Those rows supply the digit to each of the columns, so the rest of the columns lose it.
"""

from sudokit._kernel import logic as kernel
from sudokit._logic.marks import house_and_digit
from sudokit._logic.position import Account, Finding, Position
from sudokit._logic.words import listed, remove

_NAMES = {2: "x-wing", 3: "swordfish", 4: "jellyfish"}


def fish(size: int, position: Position) -> Finding | None:
    """Find an X-wing, a swordfish or a jellyfish."""
    found = kernel.find_covers(position.unpacked, kernel.Shape.FISH, size)
    if not found:
        return None
    base, cover = found[0].base, found[0].cover
    pattern = position.within(base)
    removed = position.within(cover) ^ pattern

    def account() -> Account:
        digit = house_and_digit(base[0])[1] + 1
        words = f"In {_lines(base)}, {digit} can go only in {_lines(cover)}, so {remove(removed)}."
        return Account(words, pattern)

    return Finding(_NAMES[size], account, removed)


def _lines(choices: list[int]) -> str:
    houses = [house_and_digit(choice)[0] for choice in choices]
    kind = "rows" if houses[0] < 9 else "columns"
    return f"{kind} {listed(str(house % 9 + 1) for house in houses)}"
