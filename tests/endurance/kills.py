"""Kills commands at random points, and checks that the store then opens with all of the change or none.

Each command is first run to its end, which gives the store after it and how long it writes. One kill in
three then falls anywhere in the run, and the others between its first write and the closing of the file.
Commands run in forks of this process, so that no kill is wasted on Python's start. It needs Linux or macOS.

Run from the project's folder: PYTHONPATH=tests .venv/bin/python tests/endurance/kills.py [--short]
"""

import hashlib
import os
import random
import re
import shutil
import signal
import sqlite3
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from made_up_depots import depots

import grainsage.miner.tiers.fitting
import grainsage.ui.actions.catalogue  # noqa: F401  (loaded here once, and not in each fork)
from grainsage.knowledge.store.versions import open_store
from grainsage.ui.cli import grainsage as command_line

FIXTURES = Path(__file__).parents[1] / "fixtures"
MOMENT = re.compile(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d\.\d+\+00:00|(?<=,)\d{10}\.\d+(?=\))|\d\.\d+e\+09")
RULE = "rules:\n  made-up: {prefer: variety.ear_height_cm < 95, because: {en: Made up., zh: 虚构。}}\n"


def command(*words):
    return lambda _: command_line.main(list(map(str, words)), standalone_mode=False)


def migration(home):
    with open_store(home / "grainsage.db"):
        return 0


class Fork:
    """Runs the work on the store in `home`, and reports down a pipe when it writes and when it is done."""

    def __init__(self, work, home):
        (self.news, tell), self.changes = os.pipe(), 0
        self.start, self.pid = time.monotonic(), os.fork()
        if self.pid == 0:
            status = 1
            try:
                os.environ["GRAINSAGE_HOME"] = str(home)
                os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
                _report_writing(tell)
                status = work(home) or 0
            except BaseException:
                sys.excepthook(*sys.exc_info())
            os._exit(status)
        os.close(tell)

    def ended(self):
        os.close(self.news)
        return os.waitstatus_to_exitcode(os.waitpid(self.pid, 0)[1])

    def finish(self):
        """Seconds in all, and from the start of the last change to the closing of its connection."""
        began = closed = 0.0
        while news := os.read(self.news, 1):
            if news == b"w":
                began = time.monotonic()
                self.changes += 1
            else:
                closed = time.monotonic()
        assert self.ended() == 0
        return time.monotonic() - self.start, closed - began

    def kill(self, seconds, changes_first):
        while self.changes < changes_first and (news := os.read(self.news, 1)):
            self.changes += news == b"w"
        time.sleep(seconds)
        os.kill(self.pid, signal.SIGKILL)
        status = self.ended()
        assert status in (0, -signal.SIGKILL)
        return status != 0


def _report_writing(pipe):
    class Reporting(sqlite3.Connection):
        writing = wrote = False

        def seen(self, statement):
            if statement.startswith("BEGIN"):
                self.writing = False
            elif not self.writing and re.match(r"\s*(INSERT|UPDATE|DELETE|CREATE|ALTER|DROP)", statement):
                self.writing = self.wrote = True
                os.write(pipe, b"w")

        def backup(self, target, **options):
            target.wrote = True
            os.write(pipe, b"w")
            super().backup(target, **options)

        def close(self):
            super().close()
            if self.wrote:
                os.write(pipe, b"c")

    def connect(*arguments, connect=sqlite3.connect, **options):
        connection = connect(*arguments, **options, factory=Reporting)
        connection.set_trace_callback(connection.seen)
        return connection

    sqlite3.connect = connect


def state(home):
    """A hash of the schema and of every row, less the times of day."""
    with closing(sqlite3.connect(home / "grainsage.db")) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        lines = [str(db.execute("PRAGMA user_version").fetchone()), *db.iterdump()]
    return hashlib.sha256(MOMENT.sub("", "\n".join(sorted(lines))).encode()).hexdigest()


@dataclass
class Trial:
    name: str
    work: object
    start: Path

    def fresh_home(self):
        home = self.start.with_name("home")
        shutil.rmtree(home, ignore_errors=True)
        return shutil.copytree(self.start, home)

    def run(self, kills, rng):
        before, home = state(self.fresh_home()), self.fresh_home()
        whole = Fork(self.work, home)
        (seconds, writing), after = whole.finish(), state(home)
        assert before != after and writing > 0, self.name
        found = Counter()
        while found.total() < kills:
            home, anywhere = self.fresh_home(), found.total() % 3 == 2
            fork = Fork(self.work, home)
            if fork.kill(rng.uniform(0, seconds if anywhere else writing), 0 if anywhere else whole.changes):
                found[{before: "none", after: "all"}.get(state(home), "PART")] += 1
                Fork(command("rules", "log"), home).finish()
            else:  # it ended first, which is no kill
                seconds, writing = seconds * 0.9, writing * 0.9
        return found


def trials(folder, long):
    rows, base, changed = 20_000 if long else 300, folder / "base", folder / "changed"
    depots(rows).to_csv(folder / "first.csv", index=False)
    later = depots(rows, first=rows // 100)
    later.iloc[: -rows // 100] = depots(rows).iloc[rows // 100 :].to_numpy()
    later.to_csv(folder / "later.csv", index=False)
    (folder / "rules").mkdir()
    (folder / "rules/made-up.yaml").write_text(RULE, encoding="utf-8")
    (folder / "varieties.csv").write_text("name_zh,plant_height_cm\n郑单958,251\n", encoding="utf-8")
    importing = command("import", "depots", folder / "later.csv", "--replace")

    def prepare(home):
        command("import", "depots", folder / "first.csv")(home)
        return command("project", "create", "made", "--table", "depots", "--k", 3)(home)

    Fork(prepare, base).finish()
    Fork(importing, shutil.copytree(base, changed)).finish()
    yield Trial("import depots", importing, base)
    yield Trial("publish", command("rules", "publish", folder / "rules"), base)
    yield Trial("mine", command("mine", "made"), changed)
    for schema in (1, 2, 3, 4, 5) if long else (2,):
        (old := folder / f"schema-{schema}").mkdir()
        with closing(sqlite3.connect(old / "grainsage.db")) as db:
            db.executescript((FIXTURES / f"store_{schema}.sql").read_text(encoding="utf-8"))
        yield Trial(f"migrate from {schema}", migration, old)
    if long:
        Fork(migration, migrated := shutil.copytree(old, folder / "migrated")).finish()
        yield Trial("install a release", command("rules", "log"), migrated)
        yield Trial("import varieties", command("import", "varieties", folder / "varieties.csv"), base)
        yield Trial("mine --full", command("mine", "made", "--full"), changed)
        yield Trial("create a project", command("project", "create", "new", "--table", "depots"), base)
        yield Trial("restore", command("restore", base / "grainsage.db"), changed)


def main(long):
    """True if no kill left part of a change."""
    rng, totals = random.Random(0), Counter()
    with tempfile.TemporaryDirectory() as folder:
        for trial in trials(Path(folder), long):
            found = trial.run(20 if long else 2, rng)
            print(f"{trial.name:18} {dict(sorted(found.items()))}", flush=True)
            totals += found
    print(f"{totals.total()} kills: none {totals['none']}, all {totals['all']}, part {totals['PART']}")
    return not totals["PART"]


if __name__ == "__main__":
    sys.exit(not main(long="--short" not in sys.argv))
