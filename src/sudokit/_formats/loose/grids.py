"""Gather rows into grids, so that a missing or an extra row is an error and never a shift."""

from collections.abc import Callable

from sudokit._formats.chunk import ReadError
from sudokit._formats.loose.rows import BREAK, GAP, RULE, Row
from sudokit._formats.loose.sheets import (
    cannot_be_cells,
    cells_of_rows,
    counts_up,
    doubtful_blank,
    without_separators,
)

LONGEST_SHEET = 20_000
_REGULAR_GAPS: tuple[list[int], ...] = ([], [3, 6], list(range(1, 9)))
_LOOKAHEAD = 11  # A heading, nine rows and what follows them.


class Grids:
    """Takes rows and gaps, and calls `emit(cells, first_row)` for each grid."""

    def __init__(self, emit: Callable[[bytes, Row], None]) -> None:
        self.suspect: ReadError | None = None  # The fault of a title that may be a first row.
        self.id_column: int | None = None  # Where the last title says that rows have a label.
        self._emit = emit
        self._labels = 0
        self._stretch: list[Row] = []  # The rows since the last empty line.
        self._rows: list[Row] = []  # Those before, which are known to be rows or headings.
        self._parted = BREAK
        self._heading: list[str] | None = None

    @property
    def idle(self) -> bool:
        """Whether no row is waiting."""
        return not self._stretch and not self._rows

    @property
    def unfinished(self) -> bool:
        """Whether the rows that wait are not whole grids."""
        return (len(self._stretch) + len(self._rows)) % 9 != 0

    def add(self, row: Row) -> None:
        """Take the next row."""
        row.parted, self._parted = self._parted, 0
        if self.id_column is not None and any(row.fields[self.id_column : self.id_column + 1]):
            del row.fields[self.id_column]
            if len(row.fields) < 9:
                raise ReadError("this row has 8 cells beside its id, not 9", row.line)
            self._labels += 1
            row.fields.insert(0, f"r{self._labels}")  # Unlike a digit, it cannot pass for a cell.
        self._stretch.append(row)
        if len(self._stretch) > LONGEST_SHEET:
            if doubtful_blank(self._stretch) is not None:
                cause = (
                    f"a sheet with empty rows can have {LONGEST_SHEET:,} rows: write 0 for blanks"
                )
                raise ReadError(cause, row.line)
            self._settle()

    def rule(self) -> None:
        """Take a rule or a comment."""
        self._parted = min(self._parted + RULE, BREAK)

    def gap(self) -> None:
        """Take an empty line."""
        self._parted = min(self._parted + GAP, BREAK)
        if self._stretch:
            self._settle()

    def close(self, suspect: ReadError | None = None) -> None:
        """End the grid in hand. If it is short, the fault is `suspect`, the line that ends it."""
        adjoins = bool(self._stretch)
        self._parted = BREAK
        self.gap()
        while self._rows:
            self._take(suspect if adjoins else None)

    def _settle(self) -> None:
        parted = 0
        for row in without_separators(self._stretch):
            if row is not None:
                row.parted = max(row.parted, parted)
                self._rows.append(row)
                if len(self._rows) >= _LOOKAHEAD:
                    self._take(None)
            parted = GAP if row is None else 0
        self._stretch = []

    def _take(self, suspect: ReadError | None) -> None:
        rows = self._rows
        if self._is_heading():
            self._heading = rows.pop(0).fields
            if rows:
                rows[0].parted = BREAK
            return
        gaps = [place for place, row in enumerate(rows[:9]) if place and row.parted]
        ends = len(rows) == 9 or (len(rows) > 9 and rows[9].parted)
        if len(rows) < 9 or not (gaps in _REGULAR_GAPS or (ends and rows[0].parted)):
            raise (suspect if len(rows) < 9 else None) or self._unfinished(gaps)
        if _straddles(rows):
            raise self._unfinished(gaps)
        self._emit(cells_of_rows(rows[:9]), rows[0])
        del rows[:9]
        if ends:
            self.suspect = None

    def _is_heading(self) -> bool:
        rows = self._rows
        if not counts_up(rows[0]):
            return False
        if cannot_be_cells(rows[0], rows[1:9]):
            return True
        if rows[0].fields == self._heading:
            whole = len(rows) == 9 or (len(rows) > 9 and rows[9].parted > 0)
            return not whole or rows[0].bars != rows[8].bars
        if len(rows) < 10:
            return False
        if rows[0].bars != rows[1].bars or _labelled(rows[1]) != _labelled(rows[0]):
            return True
        ends = len(rows) == 10 or rows[10].parted > 0 or rows[10].fields == rows[0].fields
        return ends and not rows[9].parted

    def _unfinished(self, gaps: list[int]) -> ReadError:
        first = self._rows[0]
        count = min(len(self._rows), 9)
        if gaps and count == 9:
            count = max(gaps, key=lambda gap: (self._rows[gap].parted, gap))
        if self.suspect and count == 8:
            return self.suspect
        rows = "1 row" if count == 1 else f"{count} rows"
        hint = "" if first.parted else ", or a grid before it has too many or too few"
        return ReadError(f"the grid that starts at line {first.line} has {rows}{hint}", first.line)


def _straddles(rows: list[Row]) -> bool:
    """Say whether nine rows are bands of two grids: one gap is wider than the other and an end."""
    narrow, wide = sorted((rows[3].parted, rows[6].parted))
    return 0 < narrow < wide and any(row.parted < wide for row in rows[:10:9])


def _labelled(row: Row) -> bool:
    return len(row.fields) > 9 and "" not in row.fields
