"""Cut a stream of JSON into values, so that a long list is never held whole."""

import json
import re
from collections.abc import Iterator
from typing import Any

from sudokit._formats.chunk import ReadError

LARGEST_VALUE = 4_000_000
DEEPEST = 32

_DECODER = json.JSONDecoder(strict=False)
_SPACE = re.compile(r"(?:\s|(?://|#).*\n)*+")
_SHORT_LIST = re.compile(r"\[.{0,4000}\] *$", re.MULTILINE)
TOO_DEEP = f"the nesting is deeper than the limit of {DEEPEST} levels"
_LOOKAHEAD = 1 << 12


class Values:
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
