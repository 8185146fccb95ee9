"""The one pipeline of all bulk work: chunks in, an ordered map with few in flight, results out."""

from __future__ import annotations

import os
import threading
from collections import deque
from itertools import chain, islice

from sudokit._errors import SudokuError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator, Iterable, Iterator
    from concurrent.futures import Executor, Future
    from typing import TypeVar

    Item = TypeVar("Item")
    Result = TypeVar("Result")

_worker = threading.local()


class _AbandonedError(Exception):
    """Ends a worker whose result nobody waits for."""


class Workers:
    """Where chunks are worked on: in `threads` local workers (None: all cores), or an executor.

    With an executor, `threads` says how many workers it has, to keep them all fed.
    """

    def __init__(self, threads: int | None = 1, executor: Executor | None = None) -> None:
        if threads is not None and threads < 1:
            raise SudokuError(f"threads must be at least 1, not {threads}")
        self.threads = threads or usable_cores()
        self.executor = executor

    def map(
        self, work: Callable[[Item], Result], items: Iterable[Item], *, holds_gil: bool = False
    ) -> Generator[Result, None, None]:
        """Yield `work(item)` for each item, in order. Closing the generator stops the workers.

        Work that `holds_gil` runs in processes. For those and for an executor it must pickle.
        """
        items = iter(items)
        if self.executor is not None:
            yield from _in_order(self.executor, work, items, 4 * self.threads)
            return
        head = list(islice(items, min(self.threads, 2)))
        items = chain(head, items)
        if len(head) < 2:
            yield from map(work, items)
        elif holds_gil:
            yield from _in_processes(work, items, self.threads)
        else:
            yield from _in_threads(work, items, self.threads)


def usable_cores() -> int:
    """Count the cores that this process may run on."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def checkpoint() -> None:
    """Stop a long loop of the kernel if its result is no longer wanted.

    The kernel calls this every few milliseconds. On the main thread the call alone lets Python
    act on a signal.
    """
    abandoned = getattr(_worker, "abandoned", None)
    if abandoned is not None and abandoned.is_set():
        raise _AbandonedError


def _in_order(
    executor: Executor,
    work: Callable[[Item], Result],
    items: Iterator[Item],
    window: int,
    *,
    cancel: bool = True,
) -> Iterator[Result]:
    pending: deque[Future[Result]] = deque()
    try:
        for item in items:
            pending.append(executor.submit(work, item))
            if len(pending) >= window:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        while cancel and pending:
            pending.pop().cancel()


def _in_threads(
    work: Callable[[Item], Result], items: Iterator[Item], threads: int
) -> Iterator[Result]:
    from concurrent.futures import ThreadPoolExecutor

    abandoned = threading.Event()
    with ThreadPoolExecutor(threads, "sudokit", setattr, (_worker, "abandoned", abandoned)) as pool:
        try:
            yield from _in_order(pool, work, items, 2 * threads)
        finally:
            abandoned.set()


def _in_processes(
    work: Callable[[Item], Result], items: Iterator[Item], processes: int
) -> Iterator[Result]:
    from sudokit._processes import Pool

    with Pool(processes) as pool:
        try:
            # Python 3.11 prints a traceback if a worker dies while a cancelled future is queued.
            yield from _in_order(pool, work, items, 4 * processes, cancel=False)
        except BaseException:
            pool.kill()
            raise
