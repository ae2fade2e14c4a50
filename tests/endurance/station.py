"""A running server, and the other processes that change its store meanwhile."""

import os
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import psutil
from endurance import editions
from serving import forked_server, forks, free_port, server_process

PROJECT = "made"
#: It is only printed and compared; nothing is sent there.
PUBLIC_URL = "https://grain.example.org"
DEPOTS_ADDED = 10


def _move_into(home):
    os.environ["GRAINSAGE_HOME"] = str(home)


def _publish():
    """As the workbench does: a draft, the checker and the cases, then the next version."""
    from signing_in import ENGINEER

    from grainsage.ui.actions import drafts

    work = drafts.workspace(ENGINEER, "maize")
    number = work.latest.number + 1
    work = drafts.edit(ENGINEER, work, lambda _: editions.files(number))
    published = drafts.publish(ENGINEER, work, "made up", work.stamp, late_accepted=True)
    assert published.version.number == number
    return number


def _mine(count, turn):
    """Adds depots and mines them, by turns in full and as an update. Gives the version and its classes."""
    import made_up_depots as made

    from grainsage.inference.depots.report import classes_report

    if turn == 0:
        made.store(made.depots(count))
        mined = made.projects.create(made.STAFF, PROJECT, "made", made.choices(k=3, public=True))
    else:
        made.store(made.depots(DEPOTS_ADDED, turn, first=count + turn * DEPOTS_ADDED), replace=False)
        mined = made.mine(full=turn % 2 == 1)
    return mined.version, [each.size for each in classes_report(mined.project, "en").classes]


@dataclass
class Station:
    home: Path
    port: int
    server: psutil.Process
    _publisher: ProcessPoolExecutor
    _miner: ProcessPoolExecutor

    def publish(self):
        return self._publisher.submit(_publish).result(300)

    def mine(self, count, turn):
        return self._miner.submit(_mine, count, turn).result(300)

    def publisher(self):
        return psutil.Process(self._publisher.submit(os.getpid).result(300))


@contextmanager
def station(home, start=forked_server):
    def worker():
        return ProcessPoolExecutor(1, forks(), _move_into, [home])

    port = free_port()
    with (
        start(home, port, "--public-url", PUBLIC_URL) as server,
        worker() as publisher,
        worker() as miner,
    ):
        yield Station(home, port, psutil.Process(server.pid), publisher, miner)


def run_alone(run, long):
    with tempfile.TemporaryDirectory() as folder, station(Path(folder), server_process) as running:
        run(running, long)


def wants_long():
    return "--short" not in sys.argv
