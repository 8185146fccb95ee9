"""A folder with an old output file, and real commands to run in it."""

import os
import signal
import subprocess
import time
from contextlib import suppress

import pytest

from support import COMMAND

PATIENCE = 60
OLD = "the old output\n"


class Folder:
    """Holds `out.txt`, and starts each command in a process group of its own, as a shell does."""

    def __init__(self, path):
        self.path = path
        self.output = path / "out.txt"
        self.output.write_text(OLD)
        self.started = []

    def start(self, *words, program=COMMAND, **options):
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        process = subprocess.Popen(
            [*program, *map(str, words)],
            cwd=self.path,
            encoding="utf-8",
            start_new_session=True,
            **pipes | options,
        )
        self.started.append(process)
        return process

    def finish(self, process):
        """Return the exit code and standard error, which stays open while any worker lives."""
        errors = process.communicate(timeout=PATIENCE)[1]
        return process.returncode, errors

    def run(self, *words, **options):
        return self.finish(self.start(*words, **options))

    def drafts(self):
        return list(self.path.rglob(".*"))

    def wait_for(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not (result := condition()):
            assert time.monotonic() < deadline
            assert all(process.poll() is None for process in self.started)
            time.sleep(0.01)
        return result

    def untouched(self):
        return self.output.read_text() == OLD and not self.drafts()


@pytest.fixture
def folder(tmp_path):
    if os.name != "posix":
        pytest.skip("needs POSIX signals and files")
    # Under `&` or nohup these are ignored, and the commands would inherit that.
    ignored = [n for n in (signal.SIGINT, signal.SIGHUP) if signal.getsignal(n) == signal.SIG_IGN]
    for number in ignored:
        signal.signal(number, signal.SIG_DFL)
    folder = Folder(tmp_path)
    yield folder
    for number in ignored:
        signal.signal(number, signal.SIG_IGN)
    for process in folder.started:
        if process.returncode is None:
            with process, suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
