"""Fills a real disk and makes it read-only: a small tmpfs, in a mount namespace that ends with this script.

Run from the project's folder:
PYTHONPATH=tests unshare --map-root-user --mount .venv/bin/python tests/endurance/disks.py FOLDER
"""

import contextlib
import os
import sqlite3
import subprocess
import sys
from pathlib import Path

from click.testing import CliRunner
from made_up_depots import depots
from serving import free_port

from grainsage.ui.actions.store import kept_open
from grainsage.ui.cli import grainsage

ASK = ["ask", "--set", "county=220182"]


def run(*words):
    return CliRunner().invoke(grainsage, list(map(str, words)), catch_exceptions=False)


def refused(words, *command):
    result = run(*command)
    assert (result.exit_code, words in result.stderr) == (1, True), (command, result.output)


@contextlib.contextmanager
def full(disk, but=0):
    space = os.statvfs(disk)
    (disk / "filler").write_bytes(bytes(space.f_bavail * space.f_frsize - but))
    yield
    (disk / "filler").unlink()


def contents(disk):
    with contextlib.closing(sqlite3.connect(disk / "home/grainsage.db")) as db:
        rows = list(db.iterdump())
    return rows, {
        path: path.is_file() and path.read_bytes() for path in disk.rglob("*") if "home" not in path.parts
    }


def main(folder):
    (disk := folder / "disk").mkdir()
    subprocess.run(["mount", "-t", "tmpfs", "-o", "size=8m", "tmpfs", disk], check=True)
    os.environ.update(GRAINSAGE_HOME=str(disk / "home"), LC_ALL="en_GB.UTF-8")
    depots(3000).to_csv(folder / "made-up.csv", index=False)
    importing, backup = ["import", "depots", folder / "made-up.csv"], disk / "backup.db"
    exporting = ["export", "varieties", disk / "varieties.csv", "--force"]

    with full(disk, but=100_000):
        refused("is full", *ASK)
    for command in (["project", "list"], ["backup", backup], exporting):
        assert run(*command).exit_code == 0
    before, store_size = contents(disk), backup.stat().st_size

    with full(disk):
        refused("is full", *ASK)
    with kept_open(), full(disk):
        assert run(*ASK).exit_code == 0
        refused("is full", *importing)
        refused("No space", *exporting)
    with full(disk, but=100_000):
        refused("is full", *importing)
        refused("is full", "backup", backup, "--force")
        refused("No space", "rules", "export", disk / "rules")
        refused("is full", "restore", backup)
    for copies in (1.5, 2.5):  # it runs out while keeping the store, and then while replacing it
        with full(disk, but=int(copies * store_size)):
            refused("is full", "restore", backup)
    assert contents(disk) == before

    subprocess.run(["mount", "-o", "remount,ro", disk], check=True)
    for command in (ASK, importing, ["serve", "--port", free_port()], ["restore", backup]):
        refused("is read-only", *command)
    subprocess.run(["mount", "-o", "remount,rw", disk], check=True)
    assert contents(disk) == before
    assert run(*importing).exit_code == 0
    print("A full and a read-only disk gave plain messages, and nothing changed.")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
