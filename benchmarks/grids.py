"""`sudoku -c` beside the disk, start-up beside a bare Python, and growth to ten million."""

import sys

from benchmarks.bench import BLANKS, MILLION, SUDOKU, Bench, Call, table

_ONLY_WRITE = """
with open("blocks", "wb") as file:
    block = bytes(1_000_000)
    for _ in range(163):
        file.write(block)
"""


def report(bench: Bench) -> str:
    """Return each command's time as a multiple of its yardstick's."""
    bench.output([*SUDOKU, "puzzles", 1, "--seed", 1, "-o", "one.txt"])
    disk = ("writing 163 MB", Call([sys.executable, "-c", _ONLY_WRITE], writes="blocks"))
    bare = ("`python -c pass`", Call([sys.executable, "-c", "pass"]))
    rows = []
    for words, count, (name, yardstick) in [
        (f"-c {MILLION} --method permute", MILLION, disk),
        (f"-c {MILLION}", MILLION, disk),
        (f"-c {MILLION} --method backtrack", MILLION, disk),
        ("-c 1", 1, bare),
        ("-s one.txt", 1, bare),
    ]:
        calls = {"ours": Call([*SUDOKU, *words.split()], writes="sudoku.txt"), "base": yardstick}
        ours, base = bench.in_turns(calls, bench.options.rounds * (5 if count == 1 else 1)).values()
        bench.check("sudoku.txt", "--count", count, "--strict")
        times = (f"{ours.seconds:.3f}", name, f"{base.seconds:.3f}")
        ratio = f"{ours.seconds / base.seconds:.1f}x"
        rows.append((f"`sudoku {words}`", *times, ratio, f"{ours.megabytes:.0f}"))
    return table(("Command", "Seconds", "Yardstick", "Seconds", "Time ratio", "Peak MB"), rows)


def report_scale(bench: Bench) -> str:
    """Return time and memory at one million records and at ten."""
    sizes = (MILLION, 10 * MILLION)
    jobs = {
        "-c N": [["-c", size] for size in sizes],
        "-c N --method backtrack": [["-c", size, "--method", "backtrack"] for size in sizes],
        "-s FILE": [["-s", bench.puzzles(BLANKS, size)] for size in sizes],
    }
    rows = []
    for name, commands in jobs.items():
        calls = {
            str(size): Call([*SUDOKU, *words], writes="sudoku.txt")
            for size, words in zip(sizes, commands, strict=True)
        }
        costs = bench.in_turns(calls, min(3, bench.options.rounds)).values()
        flag, value = commands[-1][:2]
        bench.check("sudoku.txt", "--count" if flag == "-c" else "--puzzles", value)
        rows.append((f"`{name}`", *(f"{c.seconds:.2f} s, {c.megabytes:.0f} MB" for c in costs)))
    return table(("Command", *(f"{size:,}" for size in sizes)), rows)
