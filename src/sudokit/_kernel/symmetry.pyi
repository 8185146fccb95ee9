def canonical(cells: bytes, /) -> bytes:
    """Return the least equivalent of each record."""
