"""Write the same puzzles in another format."""

from argparse import ArgumentParser, Namespace
from contextlib import closing
from functools import partial

from sudokit._cli import options
from sudokit._cli.progress import Progress
from sudokit._formats.reading import Chunk, open_source
from sudokit._formats.writing import FORMATS, Encoded, choose_format, encode, open_writer
from sudokit._pipeline import Workers

EXAMPLE = "sudoku convert kaggle.csv -o puzzles.npy"
_CHUNK = 8192


def add_arguments(parser: ArgumentParser) -> None:
    options.add_input(parser)
    options.add_output(parser, FORMATS)
    options.add_running(parser)


def run(args: Namespace) -> int:
    with open_source(args.input, args.column) as source:
        format = choose_format(args.format, args.output, source.layout)
        results = Workers(args.threads).map(partial(_encode, format), source.chunks(_CHUNK))
        with (
            open_writer(args.output, format, ["puzzle"]) as writer,
            Progress("puzzles", quiet=args.quiet) as progress,
            closing(results),
        ):
            for encoded in results:
                writer.write(encoded)
                progress.advance(encoded.count, source.fraction)
    return 0


def _encode(format: str, chunk: Chunk) -> Encoded:
    return encode(format, chunk.cells, {"puzzle": chunk.cells})
