"""`sudokit.solve` on one string at a time, beside tdoku called through ctypes."""

import ctypes
import time
from collections.abc import Callable
from statistics import median

import sudokit
from benchmarks.bench import SETS, Bench, table

_CALLS = 2000


def report(bench: Bench) -> str:
    """Return microseconds a call for each set."""
    if not bench.options.tdoku_library:
        return "Needs --tdoku-library."
    solvers: dict[str, Callable[[str], object]] = {
        "ours": sudokit.solve,
        "tdoku": _tdoku(bench.options.tdoku_library),
    }
    rows = []
    for name in SETS:
        path = bench.puzzles(name, _CALLS)
        puzzles = path.read_text().split()
        turns = [
            [_microseconds(solve, puzzles) for solve in solvers.values()]
            for _ in range(3 * bench.options.rounds)
        ]
        for who, solve in solvers.items():
            bench.out(who).write_text("".join(f"{solve(puzzle)}\n" for puzzle in puzzles))
            bench.check(bench.out(who), "--puzzles", path)
        ours, theirs = map(median, zip(*turns, strict=True))
        rows.append((name, f"{ours:.1f}", f"{theirs:.1f}", f"{theirs / ours:.1f}x"))
    return table(("One call", "sudokit µs", "tdoku µs", "Ratio"), rows)


def _tdoku(library: str) -> Callable[[str], str]:
    """Wrap tdoku as thinly as a string in and a string out allow."""
    function = ctypes.CDLL(library).TdokuSolverDpllTriadSimd
    solution = ctypes.create_string_buffer(82)
    limit, guesses = ctypes.c_size_t(1), ctypes.byref(ctypes.c_size_t())

    def solve(puzzle: str) -> str:
        function(puzzle.encode(), limit, 0, solution, guesses)
        return solution.value.decode()

    return solve


def _microseconds(solve: Callable[[str], object], puzzles: list[str]) -> float:
    began = time.perf_counter()
    for puzzle in puzzles:
        solve(puzzle)
    return 1e6 * (time.perf_counter() - began) / len(puzzles)
