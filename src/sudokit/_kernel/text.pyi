"""The clean `line` and `grid` layouts.

A parser reads at most `limit` records from text whose first line has the number `line`, and stops
before one that is cut off or not clean. It returns their cells, the first line of each (int64),
the number of bytes used and the number of the next line.
"""

def parse_lines(
    text: bytes | memoryview, line: int, limit: int, /
) -> tuple[bytes, bytes, int, int]: ...
def parse_grids(
    text: bytes | memoryview, line: int, limit: int, /
) -> tuple[bytes, bytes, int, int]: ...
def cut_column(table: bytes, delimiter: int, place: int, /) -> tuple[bytes, bytes] | None:
    """Return the cells in field `place` of every line, and the table with = in their stead."""

def format_lines(cells: bytes, /) -> bytes: ...
def format_grids(cells: bytes, *, crlf: bool) -> bytes: ...
