"""Puzzles for the tests of formats, and ways to lay them out."""

from support import PUZZLE, SOLUTION

A = PUZZLE
B = PUZZLE[::-1]
A_SOLVED = SOLUTION
B_SOLVED = SOLUTION[::-1]
# Its first, fifth and last rows and its first column are empty.
HOLLOW = "".join(
    "." if cell // 9 in (0, 4, 8) or cell % 9 == 0 else mark for cell, mark in enumerate(PUZZLE)
)
# Its first row looks like a heading.
COUNTING = SOLUTION.translate(str.maketrans(SOLUTION[:9], "123456789"))

BANDS = "{} {} {} | {} {} {} | {} {} {}"


def rows(puzzle, blank="0"):
    """Return nine lists of nine strings."""
    return [[blank if c == "." else c for c in puzzle[at : at + 9]] for at in range(0, 81, 9)]


def numbers(puzzle):
    """Return nine lists of nine numbers."""
    return [list(map(int, row)) for row in rows(puzzle)]


def grid(puzzle, apart=" ", blank="0", row="{}"):
    """Return nine lines. The template `row` takes the cells, and `n` or `letter` for a label."""
    return "".join(
        row.format(apart.join(cells), n=place + 1, z=place, letter="ABCDEFGHJ"[place]) + "\n"
        for place, cells in enumerate(rows(puzzle, blank))
    )


def framed(puzzle, row=BANDS, rule="------+-------+------", edge=None, blank="."):
    """Return nine lines with a rule between bands, and `edge` above and below."""
    lines = [
        row.format(*cells, n=place + 1, letter="ABCDEFGHI"[place])
        for place, cells in enumerate(rows(puzzle, blank))
    ]
    edges = [] if edge is None else [edge]
    return "\n".join([*edges, *lines[:3], rule, *lines[3:6], rule, *lines[6:], *edges, ""])


def zeros(puzzle):
    """Write blanks as 0."""
    return puzzle.replace(".", "0")
