"""The fast path: the kernel reads a `grid` or `line` file for as long as it is clean."""

from __future__ import annotations

from array import array
from codecs import BOM_UTF8

from sudokit._kernel import text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from io import BufferedIOBase

    from sudokit._formats.chunk import Run

# For each layout: its parser, and the size of a record with a space and CRLF on every line.
_PARSERS = {"line": (text.parse_lines, 84), "grid": (text.parse_grids, 183)}
_MOST_RECORDS = 1 << 15


def clean_layout(head: bytes) -> str | None:
    """Name the clean layout that a file starts in, if any."""
    head = head.removeprefix(BOM_UTF8) + b"\n"
    return next((name for name, (parse, _) in _PARSERS.items() if parse(head, 1, 1)[0]), None)


class CleanReader:
    """Reads the stream that began with `head`. Afterwards, `rest` is what it took but left unread,
    from line number `line` on. The rest is empty only at the end of the stream.
    """

    def __init__(self, head: bytes, stream: BufferedIOBase, layout: str) -> None:
        self.rest = head.removeprefix(BOM_UTF8)
        self.line = 1
        self._stream = stream
        self._parse, self._record_size = _PARSERS[layout]

    def runs(self, size: int) -> Iterator[Run]:
        """Yield runs of `size` records, through one buffer."""
        size = min(size, _MOST_RECORDS)
        room = max(size * self._record_size, len(self.rest)) + self._record_size
        buffer = memoryview(bytearray(room + 1))
        filled = len(self.rest)
        buffer[:filled] = self.rest
        ended = False
        while True:
            if not ended:
                filled += self._stream.readinto(buffer[filled:room])
                ended = filled < room
                if ended and buffer[filled - 1 : filled] != b"\n":
                    buffer[filled] = ord("\n")
                    filled += 1
            cells, lines, used, self.line = self._parse(buffer[:filled], self.line, size)
            if not used:
                break
            buffer[: filled - used] = buffer[used:filled]
            filled -= used
            yield cells, array("q", lines)
        self.rest = bytes(buffer[:filled])
