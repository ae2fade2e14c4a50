"""Searching 3,000 saved consultations, and checking them after a publish, as ratios to one consultation.

Run from the project's folder: PYTHONPATH=tests .venv/bin/python tests/benchmarks/saved.py
"""

import os
import random
import tempfile
import time

from farmers import random_farmer
from signing_in import STAFF

from grainsage.inference.advice.adviser import BulkAdviser
from grainsage.inference.advice.consultation import Consultation
from grainsage.inference.advice.report import report
from grainsage.ui.actions import saved
from grainsage.ui.actions import store as knowledge

COUNT = 3000


def seconds(work):
    start = time.process_time()
    work()
    return time.process_time() - start


def listing(typed=""):
    """All that the page's first screen needs."""
    return [each.findings for each in saved.find(STAFF, "maize", typed, 20).first]


def main():
    adviser, rng = knowledge.adviser(), random.Random(0)
    fields = [random_farmer(adviser.pack, rng) for _ in range(COUNT)]
    bulk = BulkAdviser(adviser)
    for number, answers in enumerate(fields):
        saved.save(STAFF, Consultation(bulk, answers), f"示例 {number}")
    adviser.screen({})  # compiles the engine
    one = seconds(lambda: [report(Consultation(adviser, each), "zh", 5) for each in fields[:50]]) / 50
    print(f"one consultation, as `ask --json` gives it: {1000 * one:.1f} ms")
    with knowledge.knowledge() as store:
        store.add("maize", {**knowledge.shipped()["maize"], "note.yaml": "# nothing changes"}, "wang", "")
    knowledge.adviser()
    for what, work in {
        "first list after a publish": listing,
        "checking the rest": lambda: saved.check(STAFF, "maize", lambda _: None),
        "list": listing,
        "search": lambda: listing("九台"),
    }.items():
        taken = seconds(work)
        print(f"{what}: {taken:.2f} s, or {taken / one:.0f} consultations")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["GRAINSAGE_HOME"] = home
        main()
