"""Advice for a sheet of fields. Nothing is stored: the app holds a result in memory, for an hour."""

import logging
import re
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path, PurePath

from ...inference.advice.adviser import Adviser
from ...inference.batch import sheets as views
from ...inference.batch.columns import Choices
from ...inference.batch.fields import check_size
from ...inference.batch.running import Batch, Progress, checked_uses, run_batch
from ...knowledge.errors import Refusal
from ...knowledge.pack.model import Pack
from ...knowledge.spreadsheets import Spreadsheet
from ...knowledge.spreadsheets.spreadsheet import ShiftedRows
from ...knowledge.wording import LANGUAGES, Language, Text, say
from .rights import User
from .store import store_path

KEPT_MINUTES = 60
_KEPT_EACH = 3


class _Dropped(Exception):
    pass


@dataclass(eq=False)
class Job:
    """A batch that runs in a thread of its own, so that it outlasts a reload of the page."""

    name: str
    fields: int
    done: int = 0
    #: The batch once it has ended, or why there is none.
    result: Batch | Text | None = None
    #: Written ahead in the user's language, as a large one would keep the download waiting.
    workbooks: dict[Language, bytes] = field(default_factory=dict)
    ended: threading.Event = field(default_factory=threading.Event)
    dropped: threading.Event = field(default_factory=threading.Event)


_jobs: dict[tuple[Path, str], dict[str, Job]] = {}
_lock = threading.Lock()


def read_fields(
    user: User, pack: Pack, read: Callable[[str | None], Spreadsheet], sheet: str | None
) -> Spreadsheet:
    """Reads a sheet of fields.

    `read` reads the file's sheet of a name, or its only one. An earlier result may be handed in again.
    """
    user.require("staff")
    refusals = []
    for name in [sheet] if sheet else [None, *(say("batch_sheet_fields")[each] for each in LANGUAGES)]:
        try:
            table = read(name)
        except ShiftedRows as shifted:
            table = shifted.table
        except Refusal as refusal:
            refusals.append(refusal)
            continue
        check_size(table := views.without_advice(pack, table))
        return table
    raise refusals[0]


def template(user: User, pack: Pack, language: Language, *, excel: bool) -> bytes:
    user.require("staff")
    return views.template(pack, language, excel=excel)


def advise(
    user: User, adviser: Adviser, table: Spreadsheet, choices: Choices, top: int, progress: Progress
) -> Batch:
    user.require("staff")
    return run_batch(adviser, table, choices, top, progress)


def start(user: User, adviser: Adviser, table: Spreadsheet, choices: Choices, language: Language) -> Job:
    """Starts a batch in the background. Of a user's batches only the latest few are kept."""
    user.require("staff")
    checked_uses(adviser.pack, table, choices)
    stem = "-".join(re.findall(r"[^\W_]+", PurePath(table.file).stem))[:60]
    job = Job(f"{stem}-{time.strftime('%H%M%S')}", len(table.rows))
    with _lock:
        own = _jobs.setdefault((store_path(), user.name), {})
        for name in {*list(own)[: 1 - _KEPT_EACH], job.name} & own.keys():
            own.pop(name).dropped.set()
        own[job.name] = job

    def progress(done: int, _: int) -> None:
        if job.dropped.is_set():
            raise _Dropped
        job.done = done

    def work() -> None:
        try:
            batch = run_batch(adviser, table, choices, adviser.pack.settings.shortlist, progress)
            job.workbooks[language] = views.result_workbook(batch, language)
            job.result = batch
        except _Dropped:
            job.result = say("batch_gone", minutes=KEPT_MINUTES)
        except Exception:
            logging.getLogger(__name__).exception("A batch failed")
            job.result = say("batch_failed")
        job.ended.set()
        job.dropped.wait(KEPT_MINUTES * 60)
        with _lock:
            if own.get(job.name) is job:
                own.pop(job.name).dropped.set()

    threading.Thread(target=work, daemon=True).start()
    return job


def jobs(user: User) -> dict[str, Job]:
    """The user's own batches, oldest first. Nobody sees another's."""
    user.require("staff")
    with _lock:
        return dict(_jobs.get((store_path(), user.name), {}))


def forget(user: User, name: str) -> None:
    """Removes a batch, and stops it if it still runs."""
    user.require("staff")
    with _lock:
        if job := _jobs.get((store_path(), user.name), {}).pop(name, None):
            job.dropped.set()


def workbook(user: User, name: str, language: Language) -> bytes:
    job = jobs(user).get(name)
    if job is None or not isinstance(job.result, Batch):
        raise Refusal(say("batch_gone", minutes=KEPT_MINUTES))
    return job.workbooks.get(language) or views.result_workbook(job.result, language)
