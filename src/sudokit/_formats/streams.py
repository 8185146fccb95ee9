"""From bytes to blocks of lines, for streams whose head is read and that cannot be rewound."""

from __future__ import annotations

from io import BufferedIOBase, BufferedReader, BytesIO, RawIOBase, TextIOWrapper

from sudokit._formats.chunk import ReadError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import TextIO

    from _typeshed import WriteableBuffer

BLOCK_SIZE = 1 << 16
LONGEST_LINE = 100_000

# Cells are ASCII, so one 8-bit encoding serves for all: it can garble only titles.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "gb18030", "latin_1"]


class _Rejoined(RawIOBase):
    def __init__(self, head: bytes, stream: BufferedIOBase) -> None:
        self._head = BytesIO(head)
        self._stream = stream

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: WriteableBuffer, /) -> int:
        return self._head.readinto(buffer) or self._stream.readinto(buffer)


class _Unzipped(RawIOBase):
    def __init__(self, stream: BufferedIOBase) -> None:
        import gzip
        import zlib

        self._stream = gzip.GzipFile(fileobj=stream, mode="rb")
        self._faults = (EOFError, gzip.BadGzipFile, zlib.error)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: WriteableBuffer, /) -> int:
        try:
            return self._stream.readinto(buffer)
        except self._faults as error:
            raise ReadError(f"the gzip data is damaged or cut off ({error})") from None


def rejoined(head: bytes, stream: BufferedIOBase) -> BufferedReader:
    """Return a stream of `head` and then the rest."""
    return BufferedReader(_Rejoined(head, stream), BLOCK_SIZE)


def unzipped(head: bytes, stream: BufferedIOBase) -> BufferedReader:
    """Return the content of a gzip stream."""
    return BufferedReader(_Unzipped(rejoined(head, stream)), BLOCK_SIZE)


def decoded(head: bytes, stream: BufferedIOBase, sample: bytes) -> TextIO:
    """Return the text of a stream, in the encoding of `sample`, with LF for every line end."""
    from charset_normalizer import from_bytes

    while len(sample) > BLOCK_SIZE // 2 and sample[-1] > 127:
        sample = sample[:-4]  # A long sample may stop in the middle of a character.
    match = from_bytes(sample, cp_isolation=_ENCODINGS, threshold=float("inf")).best()
    encoding = match.encoding if match else "utf_8"
    return TextIOWrapper(rejoined(head, stream), encoding, errors="replace")


def blocks(head: str, text: TextIO, line: int) -> Iterator[tuple[int, str]]:
    """Yield `head` and the rest as blocks of whole lines, each with the number of its first."""
    block = head or text.read(BLOCK_SIZE)
    while block:
        lines = block.count("\n")
        unfinished = len(block) - block.rfind("\n") - 1
        if unfinished:
            end = text.readline(LONGEST_LINE + 1 - unfinished).removesuffix("\n")
            if unfinished + len(end) > LONGEST_LINE:
                cause = f"this line is longer than the limit of {LONGEST_LINE:,} characters"
                raise ReadError(cause, line + lines)
            block += end + "\n"
            lines += 1
        yield line, block
        line += lines
        block = text.read(BLOCK_SIZE)
