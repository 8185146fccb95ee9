"""The slowest single puzzle among those that make solvers stall."""

import time
from collections.abc import Iterator

import numpy as np

import sudokit
from benchmarks.bench import MILLION, SUDOKU, Bench, require, table

_COPIES = 2000
_BLOCK = 50_000
_RETIMED = 20


def report(bench: Bench) -> str:
    """Return the worst time of `count` to 2, which does all that `solve` does and more."""
    known = [line.split() for line in bench.puzzles("stubborn").read_text().splitlines()]
    bench.out("stubborn").write_text("".join(f"{puzzle}\n" for puzzle, _ in known))
    shuffle = [*SUDOKU, "shuffle", bench.out("stubborn"), "--copies", _COPIES, "--seed", 1]
    shuffled = bench.output(shuffle).split()
    expected = np.repeat([int(count) for _, count in known], _COPIES)
    require(np.array_equal(sudokit.count_many(shuffled), expected), "wrong counts when shuffled")
    sets = {"stubborn.txt, shuffled": shuffled, "random, 10-22 clues": list(_sparse())}
    rows = []
    for name, puzzles in sets.items():
        times, counts = np.array([_timed(puzzle) for puzzle in puzzles]).T
        require(np.array_equal(counts, sudokit.count_many(puzzles)), "the two solvers differ")
        # The slowest are timed again, since the system may have paused this process in one.
        slowest = [puzzles[place] for place in np.argsort(times)[-_RETIMED:]]
        worst = max(min(_timed(puzzle)[0] for _ in range(3)) for puzzle in slowest)
        rows.append((name, f"{len(puzzles):,}", f"{times.mean():.3f}", f"{worst:.1f}"))
    return table(("Set", "Puzzles", "Mean ms", "Slowest ms"), rows)


def _timed(puzzle: str) -> tuple[float, int]:
    began = time.perf_counter()
    count = sudokit.count(puzzle)
    return 1e3 * (time.perf_counter() - began), count


def _sparse() -> Iterator[str]:
    """Scatter random clues that do not clash. Many such puzzles have no solution."""
    random = np.random.default_rng(1)
    each = np.arange(_BLOCK)
    for _ in range(MILLION // _BLOCK):
        puzzles = np.zeros((_BLOCK, 81), np.uint8)
        taken = np.zeros((27, _BLOCK, 10), np.bool_)
        missing = random.integers(10, 23, _BLOCK)
        while len(at := each[missing > 0]):
            row, column, digit = random.integers((0, 0, 1), (9, 9, 10), (len(at), 3)).T
            houses = np.array([row, 9 + column, 18 + row // 3 * 3 + column // 3])
            fits = ~taken[houses, at, digit].any(axis=0) & (puzzles[at, 9 * row + column] == 0)
            taken[houses, at, digit] |= fits
            puzzles[at[fits], (9 * row + column)[fits]] = digit[fits]
            missing[at] -= fits
        yield from (puzzles + ord("0")).view("S81").ravel().astype(str).tolist()
