"""Ways to put text in a file and read it."""

import pytest

from sudokit._board import records
from sudokit._formats.reading import open_source
from sudokit._grid import text_of


@pytest.fixture
def read(tmp_path):
    """Return a function that saves text or bytes, and returns the puzzles in it as strings."""

    def read_content(content, column=None, prefer="puzzle"):
        path = tmp_path / "input"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        with open_source(path, column, prefer=prefer) as source:
            return [text_of(one) for chunk in source.chunks(500) for one in records(chunk.cells)]

    return read_content
