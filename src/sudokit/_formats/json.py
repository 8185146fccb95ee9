"""JSON and JSON Lines. A top-level list is read an item at a time."""

import json
import re
from collections.abc import Iterator
from typing import Any

from sudokit._board import CELLS
from sudokit._errors import InvalidPuzzleError
from sudokit._formats.choice import Chooser, is_pair
from sudokit._formats.chunk import ReadError, Run
from sudokit._formats.marks import MARKS, PUZZLE, cells_from, damage_in, not_nine
from sudokit._grid import cells_of

LARGEST_VALUE = 4_000_000
DEEPEST = 32

_DECODER = json.JSONDecoder(strict=False)
_SPACE = re.compile(r"(?:\s|(?://|#).*\n)*+")
_SHORT_LIST = re.compile(r"\[.{0,4000}\] *$", re.MULTILINE)
TOO_DEEP = f"the nesting is deeper than the limit of {DEEPEST} levels"
_LOOKAHEAD = 1 << 12


class JsonReader:
    """Finds the puzzles in JSON that arrives in `pieces` of text."""

    def __init__(self, pieces: Iterator[str], column: str | None, prefer: str) -> None:
        self._values = _Values(pieces)
        self._column = column
        self._chooser = Chooser(prefer)
        self._line = 1

    def runs(self) -> Iterator[Run]:
        """Yield the puzzles of each record, with the line on which the record starts."""
        for line, value in self._values:
            self._line = line
            try:
                grids = self._search(value, 1)
            except RecursionError:  # Inside a cell of a grid, where depth is not counted.
                raise ReadError(TOO_DEEP, line) from None
            if not grids:
                raise self._missing()
            yield b"".join(grids), [line] * len(grids)

    def _missing(self) -> ReadError:
        where = "" if self._column is None else f" under the key {self._column!r}"
        return ReadError(f"a record here has no puzzle{where}", self._line)

    def _search(self, value: Any, depth: int) -> list[bytes]:
        if depth > DEEPEST:
            raise ReadError(TOO_DEEP, self._line)
        if isinstance(value, dict):
            return self._search_object(value, depth)
        if grid := self._grid(value):
            return [grid]
        if not isinstance(value, list):
            return []
        found = [self._search(item, depth + 1) for item in value]
        grids = [grid for item in found for grid in item]
        has_objects = _holds_objects(value)
        if is_pair(grids) and not has_objects:
            return [grids[self._chooser.wants_solution]]
        # One grid among other values is a row of a table, such as [name, puzzle, rating].
        if grids and not all(found) and (len(grids) > 1 or has_objects):
            raise self._missing()
        return grids

    def _search_object(self, record: dict[str, Any], depth: int) -> list[bytes]:
        if self._column is not None:
            for number, (key, value) in enumerate(record.items(), 1):
                if self._column.casefold() in (key.casefold(), str(number)):
                    column, self._column = self._column, None
                    grids = self._search(value, depth + 1)
                    self._column = column
                    return grids
            nested = [value for value in record.values() if _holds_objects(value)]
            return [grid for value in nested for grid in self._search(value, depth + 1)]
        direct = {repr(key): grid for key, value in record.items() if (grid := self._grid(value))}
        groups = [
            self._search(value, depth + 1)
            for key, value in record.items()
            if isinstance(value, list | dict) and repr(key) not in direct
        ]
        if len(direct) > 1 and len({re.sub(r"\d+", "", key) for key in direct}) == 1:
            groups.insert(0, list(direct.values()))  # Numbered keys make a list.
        elif direct:
            groups.insert(0, [direct[self._chooser.choose(direct, self._line)]])
        suited = [group for group in groups if any(map(self._chooser.suits, group))]
        return [grid for group in suited or groups for grid in group]

    def _grid(self, value: Any) -> bytes | None:
        """Return the cells of a value that is one grid. Raises if it nearly is."""
        if isinstance(value, str):
            if PUZZLE.fullmatch(value):
                return cells_from(value)
            if len(value) < 5:
                return None
            if sum(map(MARKS.__contains__, value)) < CELLS or re.search("[A-Za-z]", value):
                if cause := damage_in(value):
                    raise ReadError(cause, self._line)
                return None
        elif not _is_like_grid(value):
            return None
        elif len(value) != 9 and len(value) < 60:
            size = len(value)
            square = all(isinstance(row, list | str) and len(row) == size for row in value)
            cause = not_nine(f"{size}x{size}") if square else f"a grid here has {size} rows, not 9"
            raise ReadError(cause, self._line)
        try:
            return cells_of(value if isinstance(value, str) else list(map(_whole, value)))
        except InvalidPuzzleError as error:
            raise ReadError(str(error), self._line) from None


def _holds_objects(value: Any) -> bool:
    return isinstance(value, dict) or (
        isinstance(value, list) and any(isinstance(item, dict) for item in value)
    )


def _whole(value: Any) -> Any:
    if isinstance(value, list):
        return list(map(_whole, value))
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _is_like_cell(value: Any) -> bool:
    if isinstance(value, str):
        return len(value) <= 2
    return value is None or (type(value) in (int, float) and -1 <= value <= 25 and value % 1 == 0)


def _is_like_row(value: Any) -> bool:
    if isinstance(value, str):
        return 8 <= len(value) <= 16 and MARKS.issuperset(value)
    return isinstance(value, list) and 4 <= len(value) <= 25 and _most(_is_like_cell, value)


def _is_like_grid(value: Any) -> bool:
    if not isinstance(value, list) or len(value) < 4:
        return False
    return _most(_is_like_cell, value) if len(value) >= 60 else _most(_is_like_row, value)


def _most(test: Any, items: list[Any]) -> bool:
    return 2 * sum(map(test, items)) > len(items)


class _Values:
    """The top-level values of a stream. A list that is more than a short line gives its items."""

    def __init__(self, pieces: Iterator[str]) -> None:
        self._pieces = pieces
        self._text = ""
        self._at = 0
        self._line = 1

    def __iter__(self) -> Iterator[tuple[int, Any]]:
        while mark := self._peek():
            if mark != "[" or _SHORT_LIST.match(self._text, self._at):
                yield self._line, self._value()
                continue
            self._advance(self._at + 1)
            while self._peek() != "]":
                yield self._line, self._value()
                if self._peek() == ",":
                    self._advance(self._at + 1)
            self._advance(self._at + 1)

    def _advance(self, to: int) -> None:
        self._line += self._text.count("\n", self._at, to)
        self._at = to

    def _extend(self) -> bool:
        """Double the text in hand, and say whether there was more."""
        pieces = [self._text[self._at :]]
        size = held = len(pieces[0])
        while size <= 2 * held and (piece := next(self._pieces, "")):
            pieces.append(piece)
            size += len(piece)
        self._text, self._at = "".join(pieces), 0
        return size > held

    def _peek(self) -> str:
        while True:
            if space := _SPACE.match(self._text, self._at):
                self._advance(space.end())
            if len(self._text) - self._at > _LOOKAHEAD or not self._extend():
                return self._text[self._at : self._at + 1]

    def _value(self) -> Any:
        while True:
            try:
                value, end = _DECODER.raw_decode(self._text, self._at)
            except RecursionError:
                raise ReadError(TOO_DEEP, self._line) from None
            except json.JSONDecodeError as error:
                line = self._line + self._text.count("\n", self._at, error.pos)
                cut = error.pos > len(self._text) - 16 or error.msg.startswith("Unterminated")
                self._check_size(len(self._text) if cut else 0)
                if not (cut and self._extend()):
                    cause = error.msg.removesuffix(" at").removesuffix(" starting").lower()
                    raise ReadError(f"the JSON is damaged or cut off: {cause}", line) from None
            except ValueError:
                raise ReadError("a number here is too long", self._line) from None
            else:
                self._check_size(end)
                self._advance(end)
                return value

    def _check_size(self, end: int) -> None:
        if end - self._at > LARGEST_VALUE:
            cause = f"this JSON value is longer than the limit of {LARGEST_VALUE:,} characters"
            raise ReadError(f"{cause}: use JSON Lines, or a list at the top level", self._line)
