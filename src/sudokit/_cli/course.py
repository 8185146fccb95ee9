"""The course flags -c, -s and -n, as shorthands for commands."""

import os
from argparse import ArgumentTypeError
from collections.abc import Callable

from sudokit._board import CELLS
from sudokit._cli.options import UsageError, positive, span

HELP = """\
course flags (they write sudoku.txt, and take their command's options):
  -c N       N completed grids with the same top-left digit (grids)
  -s FILE    the solution of each puzzle in FILE (solve)
  -n N       N puzzles (puzzles), with
    -m 1..3    easy, medium or hard
    -r LO~HI   the number of blanks
    -u         one solution each, which always holds
"""

_COMMANDS = {"-c": "grids", "-s": "solve", "-n": "puzzles"}
_NEEDS = {
    "-c": "the number of grids",
    "-s": "a file of puzzles",
    "-n": "the number of puzzles",
    "-m": "a level: 1, 2 or 3",
    "-r": "a range of blanks, such as 20~55",
    "-u": None,
}
_LEVELS = {"1": "easy", "2": "medium", "3": "hard"}
_OUTPUT = "sudoku.txt"


def translate(words: list[str]) -> tuple[str, list[str]]:
    """Return the command that course flags stand for, and its arguments."""
    flags, rest = _split(words)
    arguments = [word for flag, value in flags.items() for word in _translated(flag, value)]
    chosen = [flag for flag in _COMMANDS if flag in flags]
    if len(chosen) > 1:
        raise _mistake(f"{chosen[0]} and {chosen[1]} cannot be used together")
    for flag in ("-m", "-r", "-u"):
        if flag in flags and chosen != ["-n"]:
            raise _mistake(f"{flag} works only with -n N")
    if not chosen:
        raise _mistake(f"{words[0]} is not a course flag or a command: give -c N, -s FILE or -n N")
    if not _has(rest, "-o", "--output"):
        arguments += ["-o", _OUTPUT, "--format", "grid"]
    if chosen == ["-c"] and not _has(rest, "--first", "--student-id"):
        student = os.environ.get("SUDOKU_STUDENT_ID")
        arguments.append(f"--student-id={student}" if student else "--first=9")
    return _COMMANDS[chosen[0]], arguments + rest


def _has(words: list[str], *options: str) -> bool:
    return any(word.startswith(options) for word in words)


def _split(words: list[str]) -> tuple[dict[str, str], list[str]]:
    """Part the course flags, with their values, from the other words."""
    flags: dict[str, str] = {}
    rest = []
    remaining = iter(words)
    for word in remaining:
        if word not in _NEEDS:
            rest.append(word)
            continue
        if words.count(word) > 1:
            raise _mistake(f"{word} is given twice")
        value = next(remaining, None) if _NEEDS[word] else ""
        if value is None or value in _NEEDS:
            raise _mistake(f"{word} needs {_NEEDS[word]}")
        flags[word] = value
    return flags, rest


def _translated(flag: str, value: str) -> list[str]:
    meanings: dict[str, Callable[[], list[str]]] = {
        "-c": lambda: [str(positive(value))],
        "-s": lambda: [value],
        "-n": lambda: [str(positive(value))],
        "-m": lambda: ["--level", _level(value)],
        "-r": lambda: ["--clues", _clues(value)],
        "-u": list,
    }
    try:
        return meanings[flag]()
    except ArgumentTypeError as error:
        raise _mistake(f"{flag} needs {_NEEDS[flag]}, but {error}") from None


def _level(text: str) -> str:
    if text not in _LEVELS:
        raise ArgumentTypeError(f"{text!r} is none of them")
    return _LEVELS[text]


def _clues(blanks: str) -> str:
    fewest, most = span(blanks)
    if most > CELLS or fewest % 1 or most % 1:
        raise ArgumentTypeError(f"{blanks!r} is not a range of whole numbers within 0~81")
    return f"{CELLS - most:.0f}-{CELLS - fewest:.0f}"


def _mistake(message: str) -> UsageError:
    return UsageError(message, "sudoku")
