"""A workbook, opened in a process of its own that is ended if it takes too much.

Calamine allots a sheet's whole rectangle at once, and copies a shared text into every cell that uses it, so a
file of a few kilobytes can ask for any amount of memory. When it gets none, it ends its process.
"""

import os
import pickle
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryFile
from threading import Event, Thread
from typing import Any, TypeAlias

import psutil

from ..errors import Refusal
from ..wording import say
from .grid import Row, check_extent, check_lengths

#: What opening a workbook may take, and how much more for each MB that it unpacks to.
MEMORY_MB, MEMORY_MB_PER_MB = 768, 4
CPU_SECONDS, CPU_SECONDS_PER_MB = 20, 1
MAX_SHEETS = 1000

#: How Rust, Python and calamine each say that a workbook asked for too much.
_STARVED = re.compile(rb"memory allocation|MemoryError|limit exceeded")

#: The top left and bottom right cells, as indexes of row and column.
Merge: TypeAlias = tuple[tuple[int, int], tuple[int, int]]


class Book:
    """An open workbook: its sheets, which are fetched from the process that `opened` starts."""

    def __init__(self, opener: subprocess.Popen[bytes], content: bytes, file: str) -> None:
        assert opener.stdin and opener.stdout
        self._asking, self._answers, self._file, self._cells = opener.stdin, opener.stdout, file, 0
        if (sheets := self._ask(content)) == "locked":
            raise Refusal(say("sheet_locked", file=file))
        if len(sheets) > MAX_SHEETS:
            raise Refusal(say("sheet_too_many_sheets", file=file, limit=MAX_SHEETS))
        #: Whether each sheet is visible.
        self.sheets: dict[str, bool] = sheets

    def _ask(self, question: object) -> Any:
        pickle.dump(question, self._asking)
        self._asking.flush()
        return pickle.load(self._answers)

    def sheet(self, name: str) -> tuple[dict[int, Row], list[Merge]]:
        """The rows that hold anything, by number and all of one length, and the merged ranges."""
        height, width = self._ask(name)
        check_extent(self._file, height, width, self._cells)
        self._cells += height * width
        merges, rows = pickle.load(self._answers), dict[int, Row]()
        while (batch := pickle.load(self._answers)) is not None:
            check_lengths(self._file, batch.items())
            rows |= batch
        return rows, merges


@contextmanager
def opened(content: bytes, file: str, unpacked: int) -> Iterator[Book]:
    """Opens a workbook in a process of its own, which is ended if it takes too much memory or time."""
    command = [sys.executable, "-S", "-P", Path(__file__).with_name("opener.py")]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
    done, greedy = Event(), Event()
    with TemporaryFile() as complaints:
        pipe = subprocess.PIPE
        opener = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=complaints, env=environment)
        Thread(target=_watch, args=[psutil.Process(opener.pid), unpacked / 2**20, done, greedy]).start()
        try:
            yield Book(opener, content, file)
        except (EOFError, OSError, pickle.UnpicklingError) as error:
            opener.wait()
            complaints.seek(0)
            starved = greedy.is_set() or _STARVED.search(complaints.read())
            raise Refusal(say("sheet_too_heavy" if starved else "sheet_damaged", file=file)) from error
        finally:
            done.set()
            opener.kill()
            with suppress(OSError):
                opener.communicate()


def _watch(opener: psutil.Process, unpacked_mb: float, done: Event, greedy: Event) -> None:
    memory = (MEMORY_MB + MEMORY_MB_PER_MB * unpacked_mb) * 2**20
    seconds = CPU_SECONDS + CPU_SECONDS_PER_MB * unpacked_mb
    with suppress(psutil.NoSuchProcess):
        while not done.wait(0.05):
            # On Windows an environment's python.exe only starts the real one, which ends with it.
            family = [opener, *opener.children()]
            if any(each.memory_info().rss > memory or sum(each.cpu_times()[:2]) > seconds for each in family):
                greedy.set()
                opener.kill()
