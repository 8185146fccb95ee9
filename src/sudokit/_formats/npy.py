"""NumPy's .npy files, as streams: neither direction needs the whole array or a seekable file."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO

from sudokit._board import CELLS

MAGIC = b"\x93NUMPY"
_HEADER_SIZE = 128


@contextmanager
def counted(stream: BinaryIO) -> Iterator[BinaryIO]:
    """Give a stream for cells, which reach `stream` behind a header that counts them.

    They wait in a temporary file: a pipe, or a file opened to append, cannot be rewound.
    """
    with tempfile.TemporaryFile() as body:
        yield body
        stream.write(_header(body.tell() // CELLS))
        body.seek(0)
        shutil.copyfileobj(body, stream, 1 << 20)


def _header(count: int) -> bytes:
    size = _HEADER_SIZE - 10
    fields = f"{{'descr': '|u1', 'fortran_order': False, 'shape': ({count}, 9, 9), }}"
    return MAGIC + b"\1\0" + size.to_bytes(2, "little") + fields.ljust(size - 1).encode() + b"\n"
