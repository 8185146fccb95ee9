"""A fast Sudoku engine: make, solve, count, check, rate, explain and print.

The names in `__all__` are the whole public interface. Each is imported on first use, so that
the command line starts quickly.
"""

__version__ = "1.0.0"

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sudokit._errors import FormatError as FormatError
    from sudokit._errors import InvalidPuzzleError as InvalidPuzzleError
    from sudokit._errors import MultipleSolutionsError as MultipleSolutionsError
    from sudokit._errors import NoSolutionError as NoSolutionError
    from sudokit._errors import RequestError as RequestError
    from sudokit._errors import SudokuError as SudokuError
    from sudokit._formats.arrays import read as read
    from sudokit._formats.arrays import write as write
    from sudokit._generate.grids import GRID_COUNT as GRID_COUNT
    from sudokit._generate.grids import grids as grids
    from sudokit._generate.numbering import grid_at as grid_at
    from sudokit._generate.numbering import index_of as index_of
    from sudokit._generate.puzzles import puzzles as puzzles
    from sudokit._grid import Grid as Grid
    from sudokit._logic.rating import Rating as Rating
    from sudokit._logic.rating import explain as explain
    from sudokit._logic.rating import rate as rate
    from sudokit._logic.rating import rate_many as rate_many
    from sudokit._logic.step import Candidate as Candidate
    from sudokit._logic.step import Step as Step
    from sudokit._solving import count as count
    from sudokit._solving import count_many as count_many
    from sudokit._solving import solutions as solutions
    from sudokit._solving import solve as solve
    from sudokit._solving import solve_many as solve_many
    from sudokit._symmetry import canonical as canonical
del TYPE_CHECKING

_HOMES = {
    "Candidate": "_logic.step",
    "FormatError": "_errors",
    "GRID_COUNT": "_generate.grids",
    "Grid": "_grid",
    "InvalidPuzzleError": "_errors",
    "MultipleSolutionsError": "_errors",
    "NoSolutionError": "_errors",
    "Rating": "_logic.rating",
    "RequestError": "_errors",
    "Step": "_logic.step",
    "SudokuError": "_errors",
    "canonical": "_symmetry",
    "count": "_solving",
    "count_many": "_solving",
    "explain": "_logic.rating",
    "grid_at": "_generate.numbering",
    "grids": "_generate.grids",
    "index_of": "_generate.numbering",
    "puzzles": "_generate.puzzles",
    "rate": "_logic.rating",
    "rate_many": "_logic.rating",
    "read": "_formats.arrays",
    "solutions": "_solving",
    "solve": "_solving",
    "solve_many": "_solving",
    "write": "_formats.arrays",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'sudokit' has no attribute {name!r}")
    value = getattr(__import__(f"sudokit.{_HOMES[name]}", fromlist=[name]), name)
    globals()[name] = value
    return value


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
