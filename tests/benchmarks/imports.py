"""Imports a made-up catalogue of growing size, against pandas reading and writing the same file.

Run: .venv/bin/python tests/benchmarks/imports.py [ROWS]...
"""

import csv
import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

from grainsage.knowledge.pack.folders import shipped_folders

GRAINSAGE = Path(sys.executable).with_name("grainsage")
PEER = "import sys, pandas; pandas.read_csv(sys.argv[1], dtype=str).to_csv(sys.argv[2])"


def write_catalogue(path, count):
    """The shipped rows over and over, under made-up names and with made-up yields."""
    with (shipped_folders()["maize"] / "tables/varieties.csv").open(encoding="utf-8") as file:
        shipped, rng = list(csv.DictReader(file)), random.Random(0)
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.DictWriter(file, list(shipped[0]))
        writer.writeheader()
        for number in range(count):
            made_up = {"name_zh": f"示例{number}号", "trial_yield_kg_ha": rng.randrange(80000, 140000) / 10}
            writer.writerow(shipped[number % len(shipped)] | made_up)


def cost(*command, home):
    """CPU seconds and peak megabytes."""
    environment = os.environ | {"GRAINSAGE_HOME": str(home)}
    process = subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, command
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def main():
    for count in map(int, sys.argv[1:] or [20_000, 200_000]):
        with tempfile.TemporaryDirectory() as folder:
            home, file = Path(folder), Path(folder, "list.csv")
            write_catalogue(file, count)
            peer, _ = cost(sys.executable, "-c", PEER, file, home / "copy.csv", home=home)
            print(f"{count:,} rows, {file.stat().st_size / 2**20:.0f} MB; pandas {peer:.1f} s")
            for name, *words in (
                ("import", "import", "varieties", file),
                ("ask", "ask", "--set", "county=榆树市", "--json"),
                ("export", "export", "varieties", home / "out.csv"),
                ("undo", "table", "undo", "varieties"),
            ):
                seconds, megabytes = cost(GRAINSAGE, *words, home=home)
                print(
                    f"  {name:<7}{seconds:6.1f} s {seconds / peer:5.1f} x pandas {megabytes:6.0f} MB",
                    flush=True,
                )


if __name__ == "__main__":
    main()
