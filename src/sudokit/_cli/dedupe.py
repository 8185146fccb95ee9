"""Drop each puzzle that is equivalent to an earlier one, or to one in another file.

Equivalent puzzles are the same but for relabelling, transposition, and the order of
bands, stacks, and the lines within them. The first of each kind is kept as given.
"""

from argparse import ArgumentParser, Namespace
from collections.abc import Generator
from contextlib import closing

from sudokit._board import records
from sudokit._cli import options
from sudokit._cli.progress import Progress
from sudokit._formats.reading import Chunk, Source, open_source
from sudokit._formats.writing import FORMATS, choose_format, encode, open_writer
from sudokit._pipeline import Workers
from sudokit._symmetry import FingerprintSet, fingerprints

EXAMPLE = "sudoku dedupe train.txt --against test.txt -o clean.txt"

_CHUNK = 512  # The kernel cannot be interrupted within a chunk.


def add_arguments(parser: ArgumentParser) -> None:
    options.add_input(parser)
    parser.add_argument(
        "--against", metavar="FILE", help="also drop the equivalents of the puzzles in FILE"
    )
    options.add_output(parser, FORMATS)
    options.add_running(parser)


def run(args: Namespace) -> int:
    if args.input == args.against == "-":
        raise options.UsageError("only one file can be standard input", "sudoku dedupe")
    total = overlap = 0
    with open_source(args.input, args.column) as source:
        format = choose_format(args.format, args.output, source.layout)
        with (
            open_writer(args.output, format, ("puzzle",)) as writer,
            closing(_fingerprinted(source, args)) as chunks,
        ):
            barred, seen = _barred(args), FingerprintSet()
            for cells, marks in chunks:
                kept = bytearray()
                for puzzle, mark in zip(records(cells), marks, strict=True):
                    if mark in barred:
                        overlap += 1
                    elif seen.add(mark):
                        kept += puzzle
                total += len(marks)
                writer.write(encode(format, bytes(kept), {"puzzle": bytes(kept)}))
    if not args.quiet:
        summary = f"kept {writer.count:,} of {total:,}; "
        summary += f"{total - writer.count - overlap:,} equivalent to an earlier puzzle"
        if args.against is not None:
            summary += f", {overlap:,} to one in {args.against}"
        options.tell(summary)
    return 0


def _barred(args: Namespace) -> FingerprintSet:
    barred = FingerprintSet()
    if args.against is not None:
        with open_source(args.against) as source, closing(_fingerprinted(source, args)) as chunks:
            for _, marks in chunks:
                for mark in marks:
                    barred.add(mark)
    return barred


def _fingerprinted(
    source: Source, args: Namespace
) -> Generator[tuple[bytes, list[bytes]], None, None]:
    with (
        Progress("puzzles", quiet=args.quiet) as progress,
        closing(Workers(args.threads).map(_with_fingerprints, source.chunks(_CHUNK))) as results,
    ):
        for cells, marks in results:
            yield cells, marks
            progress.advance(len(marks), source.fraction)


def _with_fingerprints(chunk: Chunk) -> tuple[bytes, list[bytes]]:
    return chunk.cells, fingerprints(chunk.cells)
