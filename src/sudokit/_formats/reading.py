"""Open any input, and choose its reader."""

from __future__ import annotations

import os
import sys
from contextlib import ExitStack, contextmanager
from io import BytesIO

from sudokit._errors import FormatError
from sudokit._formats.chunk import Chunk, regroup
from sudokit._formats.clean import CleanReader, clean_layout

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

__all__ = ["Chunk", "Source", "open_source"]


class Source:
    """An open input."""

    def __init__(self, name: str, stream: Any) -> None:
        self.name = name
        head = stream.read(1 << 16)
        layout = clean_layout(head)
        if layout is None:
            raise FormatError("this is not a grid or a line of 81 cells", name, 1)
        self.layout = layout
        self.fraction: float | None = None
        self._reader = CleanReader(head, stream, layout)

    def chunks(self, size: int) -> Iterator[Chunk]:
        """Yield the puzzles, `size` at a time."""
        yield from regroup(self._reader.runs(size), size)
        if self._reader.rest:
            raise FormatError(f"this is not a clean {self.layout}", self.name, self._reader.line)


@contextmanager
def open_source(
    input: str | os.PathLike[str], column: str | None = None, *, prefer: str = "puzzle"
) -> Iterator[Source]:
    """Open a path, "-" for standard input, or one puzzle of 81 characters."""
    name = os.fspath(input)
    with ExitStack() as stack:
        if input == "-":
            yield Source("standard input", sys.stdin.buffer)
        elif len(name) == 81 and not os.path.exists(name):
            yield Source("the puzzle", BytesIO(name.encode()))
        else:
            yield Source(name, stack.enter_context(open(name, "rb")))
