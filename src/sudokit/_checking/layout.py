"""The exact bytes of the `grid` format, judged without the reader or the writer."""

import codecs
import os
from typing import BinaryIO

_GRIDS_AT_ONCE = 4096
_DIGITS_TO_ZERO = bytes.maketrans(b"123456789", b"0" * 9)
_NAMES = {
    b"0": "a digit",
    b" ": "a space",
    b"\t": "a tab",
    b"\r": "a carriage return",
    b"\n": "a line feed",
}
_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


def layout_fault(stream: BinaryIO, line_end: str = os.linesep) -> tuple[int, str] | None:
    """Return the line and the cause of the first departure from the layout, if there is one."""
    grid = (" ".join("0" * 9) + line_end).encode() * 9
    pattern = grid + line_end.encode()
    expected = pattern * _GRIDS_AT_ONCE
    size = 0
    while block := stream.read(len(expected)).translate(_DIGITS_TO_ZERO):
        if not expected.startswith(block):
            at = next(at for at, byte in enumerate(block) if byte != expected[at])
            line, column = _position(size + at, pattern)
            found = _name(block[at:])
            return line, f"character {column} is {found}, not {_name(expected[at:])}"
        size += len(block)
    rest = size % len(pattern)
    if rest == len(grid):
        return None
    line, _ = _position(max(size - 1, 0), pattern)
    if rest == len(grid) - len(line_end):
        return line, "the last row has no line end"
    if rest == 0:
        return line, "an empty line follows the last grid" if size else "the file is empty"
    return line, "the file ends inside a grid"


def _position(offset: int, pattern: bytes) -> tuple[int, int]:
    grids, rest = divmod(offset, len(pattern))
    return 10 * grids + pattern.count(b"\n", 0, rest) + 1, rest - pattern.rfind(b"\n", 0, rest)


def _name(data: bytes) -> str:
    if data.startswith(_MARKS):
        return "a byte-order mark"
    return _NAMES.get(data[:1], repr(data[:1]).removeprefix("b"))
