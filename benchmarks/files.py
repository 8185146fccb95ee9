"""Solving and counting, file to file, beside tdoku's example program."""

from pathlib import Path

from benchmarks.bench import BLANKS, MILLION, SETS, SUDOKU, Bench, Call, Cost, require, table
from benchmarks.chart import draw

_SECONDS_FOR_TDOKU = 3
_HEADS = ("Work", "Puzzles", "Threads", "sudokit s", "tdoku s", "Ratio", "Peak MB")


def report(bench: Bench) -> str:
    """Return the table, and draw the chart if one is wanted."""
    if not bench.options.tdoku:
        return "Needs --tdoku."
    results = {}
    for name in SETS[:2]:
        results[f"solve, {name}", MILLION, 1] = _solve(bench, bench.puzzles(name, MILLION))
    for name in SETS[2:]:
        size = _size_for_tdoku(bench, name)
        results[f"count to 2, {name}", size, 1] = _count(bench, bench.puzzles(name, size))
    results[f"`-s`, {BLANKS}, `grid` layout", MILLION, 2] = _course(bench)
    ratios = {key: theirs.seconds / ours.seconds for key, (ours, theirs) in results.items()}
    if bench.options.chart:
        bars = {
            work.replace("`", "") + ", 2 threads" * (n == 2): x
            for (work, _, n), x in ratios.items()
        }
        bench.options.chart.write_text(draw(bars), encoding="utf-8")
    rows = [
        (
            work,
            f"{size:,}",
            threads,
            f"{ours.seconds:.3f}",
            f"{theirs.seconds:.2f}",
            f"{ratios[work, size, threads]:.1f}x",
            f"{ours.megabytes:.0f}",
        )
        for (work, size, threads), (ours, theirs) in results.items()
    ]
    return f"{table(_HEADS, rows)}\n\n{_second_thread(bench)}"


def _size_for_tdoku(bench: Bench, name: str) -> int:
    """Repeat a set until tdoku needs about three seconds."""
    size = len(bench.puzzles(name).read_bytes().splitlines())
    once = bench.time("tdoku", Call([*bench.options.tdoku, 2], bench.puzzles(name)))
    return size * max(1, round(_SECONDS_FOR_TDOKU / once.seconds))


def _against_tdoku(bench: Bench, ours: Call, puzzles: Path, limit: int) -> tuple[Cost, Cost]:
    costs = bench.in_turns({"ours": ours, "tdoku": Call([*bench.options.tdoku, limit], puzzles)})
    return costs["ours"], costs["tdoku"]


def _tdoku_field(bench: Bench, field: int) -> bytes:
    with bench.out("tdoku").open("rb") as lines:
        return b"".join(line.rstrip().split(b":")[field] + b"\n" for line in lines)


def _solve(bench: Bench, puzzles: Path) -> tuple[Cost, Cost]:
    ours = Call([*SUDOKU, "solve", puzzles, "--threads", 1, "-o", "solved"], writes="solved")
    costs = _against_tdoku(bench, ours, puzzles, 1)
    bench.out("theirs").write_bytes(_tdoku_field(bench, 2))
    for solutions in (bench.folder / "solved", bench.out("theirs")):
        bench.check(solutions, "--puzzles", puzzles)
    return costs


def _count(bench: Bench, puzzles: Path) -> tuple[Cost, Cost]:
    costs = _against_tdoku(bench, Call([*SUDOKU, "count", puzzles, "--threads", 1]), puzzles, 2)
    require(bench.out("ours").read_bytes() == _tdoku_field(bench, 1), f"counts differ: {puzzles}")
    return costs


def _course(bench: Bench) -> tuple[Cost, Cost]:
    """tdoku cannot read the `grid` layout, so it gets the same puzzles as lines."""
    lines = bench.puzzles(BLANKS)
    bench.output([*SUDOKU, "convert", lines, "--format", "grid", "-o", "grids.txt", "--quiet"])
    ours = Call([*SUDOKU, "-s", "grids.txt", "--threads", 2], writes="sudoku.txt")
    costs = _against_tdoku(bench, ours, lines, 1)
    bench.check("sudoku.txt", "--puzzles", lines, "--strict")
    return costs


def _second_thread(bench: Bench) -> str:
    name = "hardest11plus"
    size = len(bench.puzzles(name).read_bytes().splitlines())
    rows = []
    for copies in (1, 8):
        count = [*SUDOKU, "count", bench.puzzles(name, copies * size), "--threads"]
        one, two = bench.in_turns({"one": Call([*count, 1]), "two": Call([*count, 2])}).values()
        for output in ("one", "two"):
            require(bench.out(output).read_bytes() == b"1\n" * copies * size, "wrong counts")
        times = (f"{cost.seconds:.3f}" for cost in (one, two))
        rows.append((f"{copies * size:,}", *times, f"{one.seconds / two.seconds:.2f}x"))
    return table((f"count to 2, {name}", "1 thread s", "2 threads s", "Gain"), rows)
