"""Tell JSON and XML from other text."""

import re
from collections.abc import Iterator
from io import BufferedIOBase
from itertools import chain, islice

from sudokit._formats.chunk import ReadError, Run
from sudokit._formats.json import JsonReader
from sudokit._formats.loose.reader import LooseReader
from sudokit._formats.opensudoku import read_opensudoku
from sudokit._formats.streams import BLOCK_SIZE, blocks, decoded

# Lists of cells are left to the loose reader, which also knows Python's and NumPy's, unless they
# are too long for a line.
_JSON = re.compile(r'(?:\s|(?://|#).*)*+(?:[\s\[]*+\{\s*+"|\[[\s\[]*+"[\d.]{60}|\[.{60000})')
_OPENSUDOKU = re.compile(r"\s*<(?s:.*?)(?<=<)(?:opensudoku|game\s+data)\b")


def open_text(
    head: bytes, stream: BufferedIOBase, column: str | None, prefer: str
) -> tuple[str, Iterator[Run]]:
    """Return the layout of a stream of text, and its puzzles."""
    text = decoded(head, stream, sample=head)
    start = text.read(BLOCK_SIZE).removeprefix("\ufeff")
    if start.count("\0") > len(start) // 100 + 1:
        raise ReadError("this is not text, or it is UTF-16 without a byte order mark")
    pieces = chain([start], iter(lambda: text.read(BLOCK_SIZE), ""))
    if _JSON.match(start):
        return "grid", JsonReader(pieces, column, prefer).runs()
    if _OPENSUDOKU.match(start):
        return "grid", read_opensudoku(pieces)
    reader = LooseReader(column, prefer)
    runs = reader.runs(blocks(start, text, 1))
    first = list(islice(runs, 1))
    return reader.layout or "line", chain(first, runs)
