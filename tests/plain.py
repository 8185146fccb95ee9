"""Sudoku in plain Python, to judge the kernel by. It needs only the standard library."""

PEERS = [
    [
        other
        for other in range(81)
        if other != cell
        and (
            other // 9 == cell // 9
            or other % 9 == cell % 9
            or (other // 27, other % 9 // 3) == (cell // 27, cell % 9 // 3)
        )
    ]
    for cell in range(81)
]


def to_cells(text):
    return bytes(int(mark) for mark in text.replace(".", "0"))


def to_texts(cells):
    return ["".join(map(str, cells[start : start + 81])) for start in range(0, len(cells), 81)]


def all_solutions(cells):
    """Yield every solution, by trying each digit in the cell that has the fewest."""
    cells = list(cells)
    if any(cells[c] and cells[c] == cells[peer] for c in range(81) for peer in PEERS[c]):
        return
    yield from _completions(cells)


def _completions(cells):
    options = {
        cell: set(range(1, 10)) - {cells[peer] for peer in PEERS[cell]}
        for cell in range(81)
        if not cells[cell]
    }
    if not options:
        yield bytes(cells)
        return
    cell = min(options, key=lambda cell: len(options[cell]))
    for digit in options[cell]:
        cells[cell] = digit
        yield from _completions(cells)
    cells[cell] = 0


def shuffled(cells, random):
    """Return a random equivalent."""

    def lines():
        return [3 * b + i for b in random.sample(range(3), 3) for i in random.sample(range(3), 3)]

    labels = [0, *random.sample(range(1, 10), 9)]
    rows, columns = lines(), lines()
    down, across = random.choice([(9, 1), (1, 9)])
    return bytes(labels[cells[down * row + across * column]] for row in rows for column in columns)


def blanked(grid, blanks, random):
    cells = bytearray(grid)
    for cell in random.sample(range(81), blanks):
        cells[cell] = 0
    return bytes(cells)


def scattered(clues, random):
    """Return random clues that do not clash, with no promise of a solution."""
    cells = [0] * 81
    for cell in random.sample(range(81), clues):
        free = sorted(set(range(1, 10)) - {cells[peer] for peer in PEERS[cell]})
        cells[cell] = random.choice(free or [0])
    return bytes(cells)
