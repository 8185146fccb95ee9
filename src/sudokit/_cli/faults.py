"""Turn every way that a command can fail into one line and an exit code."""

from collections.abc import Callable

from sudokit._cli.options import tell
from sudokit._errors import RequestError, SudokuError


def guarded(command: Callable[[], int]) -> int:
    """Run a command and return its exit code."""
    try:
        return command()
    except (SudokuError, OSError) as error:
        tell(str(error))
        return 1 if isinstance(error, RequestError) else 2
