"""How closely `sudoku rate` agrees with Sudoku Explainer, and its speed beside skfr."""

import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

_RATE = [sys.executable, "-m", "sudokit", "rate", "--threads", "1", "--quiet"]
# Name, lowest and highest published rating, and the tenths by which ours may differ.
_BANDS = (
    ("below 6.5, exact", 0, 64, 0),
    ("6.5 to 8.9, within 0.2", 65, 89, 2),
    ("all, exact", 0, 999, 0),
)
_HARDEST_STRIDE = 25


def report(rated_folder: Path, skfr: list[str] | None, rounds: int) -> str:
    """Measure, and return Markdown. `skfr` is the command that runs it, if it is at hand.

    `rated_folder` holds every_rating.txt and natural.txt, each line a puzzle and its rating.
    """
    sections = [_agreement(rated_folder), _speed(rated_folder / "natural.txt", skfr, rounds)]
    hardest = rated_folder.parent / "puzzles" / "hardest1106.txt"
    if hardest.exists():
        sections.append(_slowest(hardest))
    return "\n\n".join(sections) + "\n"


def _agreement(folder: Path) -> str:
    lines = [
        f"| Agreement with Sudoku Explainer | {' | '.join(band[0] for band in _BANDS)} |",
        "|---" * (1 + len(_BANDS)) + "|",
    ]
    for name in ("every_rating.txt", "natural.txt"):
        published = (folder / name).read_text().splitlines()
        output = _run(_RATE, str(folder / name))[1].splitlines()
        pairs = list(zip(map(_tenths, published), map(_tenths, output), strict=True))
        shares = []
        for _, low, high, slack in _BANDS:
            near = [abs(ours - theirs) <= slack for theirs, ours in pairs if low <= theirs <= high]
            shares.append(f"{sum(near):,} of {len(near):,}")
        lines.append(f"| {name} | {' | '.join(shares)} |")
    return "\n".join(lines)


def _speed(path: Path, skfr: list[str] | None, rounds: int) -> str:
    puzzles = [line.split()[0] for line in path.read_text().splitlines()]
    commands = {"sudokit": [*_RATE, "puzzles.txt", "-o", "ratings.txt"]}
    if skfr:
        commands["skfr"] = [*skfr, "--input=puzzles"]  # It adds ".txt" itself.
    times: dict[str, list[float]] = {name: [] for name in commands}
    with TemporaryDirectory() as folder:
        Path(folder, "puzzles.txt").write_text("\n".join(puzzles) + "\n")
        for _ in range(rounds):
            for name, command in commands.items():
                times[name].append(_run(command, folder=folder)[0])
        if skfr and len(Path(folder, "puzzles_rat.txt").read_text().splitlines()) != len(puzzles):
            raise RuntimeError("skfr did not rate every puzzle")
    lines = [
        f"| Rating {path.name}, whole process, one thread | Seconds (median of {rounds})"
        " | Puzzles/s | Speed against sudokit |",
        "|---|---|---|---|",
    ]
    for name, seconds in times.items():
        taken, ours = median(seconds), median(times["sudokit"])
        lines.append(
            f"| {name} | {taken:.2f} | {len(puzzles) / taken:,.0f} | {ours / taken:.2f}x |"
        )
    return "\n".join(lines)


def _slowest(path: Path) -> str:
    lines = [line for line in path.read_text().splitlines() if not line.startswith("#")]
    runs = [_run(_RATE, line[:81]) for line in lines[::_HARDEST_STRIDE]]
    bounds = sum(output.split()[1].endswith("+") for _, output in runs)
    return (
        f"Of every {_HARDEST_STRIDE}th puzzle of {path.name} ({len(runs)} in all), {bounds} end"
        f" with a lower bound, and the slowest takes {max(runs)[0]:.2f} s."
    )


def _tenths(line: str) -> int:
    return round(10 * float(line.split()[1].rstrip("+")))


def _run(command: list[str], *words: str, folder: str | None = None) -> tuple[float, str]:
    """Return a command's wall time and output."""
    began = time.perf_counter()
    finished = subprocess.run(
        [*command, *words],
        cwd=folder,
        env=os.environ | {"OMP_NUM_THREADS": "1"},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        check=True,
    )
    return time.perf_counter() - began, finished.stdout
