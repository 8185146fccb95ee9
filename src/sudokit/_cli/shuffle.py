"""Make random equivalent puzzles: relabelled, transposed, and with rows and columns reordered.

Each puzzle's copies follow one another. csv and jsonl also carry each copy's solution.
"""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Iterator
from contextlib import closing
from functools import partial
from typing import NamedTuple

from sudokit._board import CELLS, records
from sudokit._cli import options
from sudokit._cli.progress import Progress
from sudokit._formats.reading import Chunk, open_source
from sudokit._formats.writing import FORMATS, Encoded, choose_format, encode, open_writer
from sudokit._grid import text_of
from sudokit._pipeline import Workers
from sudokit._seeds import resolve_seed
from sudokit._shuffling import Shuffles
from sudokit._solving import solve_cells

EXAMPLE = "sudoku shuffle puzzles.txt --copies 10 --seed 1 -o augmented.csv"

_CHUNK = 2048


class _Task(NamedTuple):
    """`copies` of each puzzle in `cells`, which become the output's records from `start` on."""

    cells: bytes
    copies: int
    start: int


def add_arguments(parser: ArgumentParser) -> None:
    options.add_input(parser)
    parser.add_argument(
        "--copies",
        type=options.positive,
        default=1,
        metavar="K",
        help="copies of each puzzle (default: 1)",
    )
    options.add_seed(parser)
    options.add_output(parser, FORMATS)
    options.add_running(parser)


def run(args: Namespace) -> int:
    seed = resolve_seed(args.seed)
    unsolved = 0
    with open_source(args.input, args.column) as source:
        format = choose_format(args.format, args.output, source.layout)
        tasks = _tasks(source.chunks(max(1, _CHUNK // args.copies)), args.copies)
        with (
            open_writer(args.output, format, ("puzzle", "solution")) as writer,
            Progress("puzzles", quiet=args.quiet) as progress,
            closing(Workers(args.threads).map(partial(_shuffle, seed, format), tasks)) as results,
        ):
            for encoded, failures in results:
                writer.write(encoded)
                unsolved += failures
                progress.advance(encoded.count, source.fraction if args.copies <= _CHUNK else None)
    if unsolved:
        originals = unsolved // args.copies
        options.tell(f"{source.name}: no solution to write for {originals:,} of the puzzles")
    return 1 if unsolved else 0


def _tasks(chunks: Iterable[Chunk], copies: int) -> Iterator[_Task]:
    """Keep tasks small. With more copies than fit in one, a chunk holds a single puzzle."""
    for chunk in chunks:
        for done in range(0, copies, _CHUNK):
            yield _Task(chunk.cells, min(_CHUNK, copies - done), chunk.start * copies + done)


def _shuffle(seed: int, format: str, task: _Task) -> tuple[Encoded, int]:
    """Return a task's copies, and how many of them lack the solution that the format asks for."""
    shuffles = Shuffles(seed, task.start, len(task.cells) // CELLS * task.copies)
    puzzles = shuffles.apply(task.cells, task.copies)
    if format not in ("csv", "jsonl"):
        return encode(format, puzzles, {}), 0
    grids, solved = solve_cells(task.cells)
    solutions = [
        text_of(grid) if solved[number // task.copies] else None
        for number, grid in enumerate(records(shuffles.apply(grids, task.copies)))
    ]
    encoded = encode(format, puzzles, {"puzzle": puzzles, "solution": solutions})
    return encoded, solutions.count(None)
