"""What all sections share: the puzzle sets, timing in turns, checking and tables."""

import subprocess
import sys
from argparse import Namespace
from collections.abc import Iterable, Mapping, Sequence
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from typing import NamedTuple

import numpy as np

import sudokit

SUDOKU = [sys.executable, "-m", "sudokit"]
BLANKS = "20-40 blanks"
SETS = (BLANKS, "kaggle", "17clue", "top1465", "hardest11plus", "hardest1106", "serg")
MILLION = 1_000_000

# A child's peak memory starts at its parent's, so a bare Python starts and times each command.
_STOPWATCH = """
import os, sys, time
began = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ), 0)
print(time.perf_counter() - began, usage.ru_maxrss, file=sys.stderr)
sys.exit(status != 0)
"""
_BYTES_PER_RSS_UNIT = 1 if sys.platform == "darwin" else 1024


class Call(NamedTuple):
    """A command. Its standard output goes to NAME.out, or it `writes` a file of its own."""

    words: Sequence[object]
    stdin: Path | None = None
    writes: str | None = None


class Cost(NamedTuple):
    """A whole process's wall time and peak memory."""

    seconds: float
    megabytes: float


class Bench:
    """The command line's `options`, and a scratch `folder` in which all commands run."""

    def __init__(self, options: Namespace, folder: Path) -> None:
        self.options = options
        self.folder = folder
        self.data: Path = options.data.resolve()

    def puzzles(self, name: str, count: int | None = None) -> Path:
        """Return a file of `count` lines of a set, which repeats if it must."""
        source = self._blanks() if name == BLANKS else self.data / "puzzles" / f"{name}.txt"
        if count is None:
            return source
        path = self.folder / f"{name}-{count}.txt"
        if not path.exists():
            with path.open("wb") as file:
                file.writelines(islice(cycle(source.read_bytes().splitlines(True)), count))
        return path

    def in_turns(self, calls: Mapping[str, Call], rounds: int | None = None) -> dict[str, Cost]:
        """Return each call's median time and highest memory. The last outputs stay."""
        turns = [
            {name: self.time(name, call) for name, call in calls.items()}
            for _ in range(rounds or self.options.rounds)
        ]
        return {
            name: Cost(
                median(turn[name].seconds for turn in turns),
                max(turn[name].megabytes for turn in turns),
            )
            for name in calls
        }

    def time(self, name: str, call: Call) -> Cost:
        """Run a call once, into a new file."""
        for old in (self.out(name), self.folder / (call.writes or "none")):
            old.unlink(missing_ok=True)
        command = [sys.executable, "-S", "-c", _STOPWATCH, *map(str, call.words)]
        with self.out(name).open("wb") as output, open(call.stdin or "/dev/null", "rb") as given:
            done = subprocess.run(
                command, cwd=self.folder, stdin=given, stdout=output, stderr=subprocess.PIPE
            )
        require(done.returncode == 0, f"{name} failed: {done.stderr.decode()}")
        seconds, peak = done.stderr.split()[-2:]
        return Cost(float(seconds), int(peak) * _BYTES_PER_RSS_UNIT / 1e6)

    def out(self, name: str) -> Path:
        """Return the file that holds a call's standard output."""
        return self.folder / f"{name}.out"

    def output(self, words: Sequence[object]) -> str:
        """Run a command, untimed, which must succeed."""
        return subprocess.check_output(list(map(str, words)), cwd=self.folder, text=True)

    def check(self, grids: Path | str, *demands: object) -> None:
        """Judge grids by `sudoku check`, which shares no logic with the solver."""
        self.output([*SUDOKU, "check", grids, "--quiet", *demands])

    def _blanks(self) -> Path:
        path = self.folder / "blanks.txt"
        if not path.exists():
            random = np.random.default_rng(1)
            cells = random.permuted(np.tile(np.arange(81, dtype=np.uint8), (MILLION, 1)), axis=1)
            kept = cells >= random.integers(20, 41, (MILLION, 1))
            grids = sudokit.grids(MILLION, seed=1).reshape(-1, 81)
            sudokit.write(path, grids * kept, format="line")
        return path


def require(holds: object, otherwise: str) -> None:
    """Stop the benchmark at a wrong answer."""
    if not holds:
        sys.exit(f"benchmark: {otherwise}")


def table(heads: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """Lay out a Markdown table."""
    lines = [heads, ["---"] * len(heads), *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)
