"""Output that never leaves half a file: write beside the target, then take its place."""

from __future__ import annotations

import errno
import io
import os
import stat
import sys
from contextlib import contextmanager, suppress

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from contextlib import AbstractContextManager
    from typing import BinaryIO

    from _typeshed import ReadableBuffer

_STANDARD_OUTPUT = 1


class OutputError(OSError):
    """Output that cannot be written. `filename` is the path as the user gave it."""

    def __str__(self) -> str:
        return f"cannot write {self.filename}: {self.strerror}"


def open_output(path: str | os.PathLike[str] | None) -> AbstractContextManager[BinaryIO]:
    """Give a binary stream to `path`, or to standard output for None or "-".

    A file is replaced in one step, and only if the `with` block succeeds. Pipes, devices and
    descriptors are written as they are and cannot seek. No stream is buffered: write in blocks.
    """
    name = "-" if path is None else os.fspath(path)
    if name == "-":
        return _inherited(_STANDARD_OUTPUT, "standard output")
    with _blaming(name):
        try:
            old = os.stat(name)
        except FileNotFoundError:
            if not os.path.basename(name):
                raise
            return _replacing(name, None)
        descriptor = _descriptor_behind(name)
        if descriptor is not None:
            return _inherited(descriptor, name)
        if not stat.S_ISREG(old.st_mode):
            return _Stream(name, name)
        if not (old.st_mode & 0o222 and os.access(name, os.W_OK)):
            raise PermissionError(errno.EACCES, "the file is read-only")
        return _replacing(name, old)


class _Stream(io.FileIO):
    """Writes all that it is given. With no buffer, closing it never waits for a stalled reader."""

    def __init__(self, file: str | int, label: str, *, closefd: bool = True) -> None:
        super().__init__(file, "w", closefd)
        self._label = label

    def write(self, data: ReadableBuffer, /) -> int:
        rest = memoryview(data)
        size = rest.nbytes
        with _blaming(self._label):
            while rest.nbytes:
                rest = rest.cast("B")[os.write(self.fileno(), rest) :]
        return size

    def seekable(self) -> bool:
        return False  # After `>>` a seek succeeds, but the next write still goes to the end.


class _Draft(_Stream):
    """The temporary file, which is ours alone."""

    def seekable(self) -> bool:
        return True


def _inherited(descriptor: int, name: str) -> _Stream:
    with _blaming(name):
        if sys.stdout is not None:
            sys.stdout.flush()
        return _Stream(descriptor, name, closefd=False)


def _descriptor_behind(path: str) -> int | None:
    """Find the 1 in /dev/stdout. Opening that path anew would empty a file behind `>>`."""
    while True:
        folder, base = os.path.split(path)
        if base.isdecimal() and os.path.realpath(folder) == os.path.realpath("/dev/fd"):
            return int(base)
        if not os.path.islink(path):
            return None
        path = os.path.join(folder, os.readlink(path))


@contextmanager
def _replacing(name: str, old: os.stat_result | None) -> Iterator[BinaryIO]:
    target = os.path.realpath(name)
    path = os.path.join(os.path.dirname(target), f".sudoku-{os.urandom(8).hex()}.tmp")
    try:
        with _create(path, name, private=old is not None) as draft:
            yield draft
            with _blaming(name):
                draft.close()
                if old is not None:
                    _copy_permissions(old, path)
                os.replace(path, target)
    except BaseException:
        with suppress(OSError):
            os.unlink(path)
        raise


def _create(path: str, name: str, *, private: bool) -> _Draft:
    flags = os.O_WRONLY | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0)
    causes = {errno.ENOENT: "its folder does not exist", errno.EACCES: "its folder is read-only"}
    try:
        return _Draft(os.open(path, flags, 0o600 if private else 0o666), name)
    except OSError as error:
        raise OutputError(error.errno, causes.get(error.errno or 0, error.strerror), name) from None


def _copy_permissions(old: os.stat_result, path: str) -> None:
    """Keep as much of the group, owner and mode as this user and this file system allow."""
    if hasattr(os, "chown"):
        with suppress(OSError):
            os.chown(path, -1, old.st_gid)
            os.chown(path, old.st_uid, -1)
    with suppress(OSError):
        os.chmod(path, old.st_mode & 0o777)


@contextmanager
def _blaming(name: str) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise OutputError(error.errno, error.strerror, name) from None
