"""Questions asked of made-up farmers, and the engine's time as a ratio to the plain evaluator's.

Run from the project's folder: PYTHONPATH=tests .venv/bin/python tests/benchmarks/consultation.py
"""

import random
import statistics
import time
from collections import Counter

from farmers import interview, random_farmer

from grainsage.inference.adviser import Adviser
from grainsage.knowledge.folders import read_folder, shipped_folders
from grainsage.knowledge.loading import load_pack
from grainsage.knowledge.reasoning import holds, reason, with_variety

FARMERS = 500


def screen_plainly(pack, answers):
    reasoning = reason(pack, answers)
    tests = [rule.test for rule in reasoning.fired if rule.verb in ("require", "exclude", "prefer", "demote")]
    for name in pack.varieties.keys:
        values = with_variety(pack, reasoning, name)
        for test in tests:
            holds(test, values)


def main():
    adviser, rng = Adviser(load_pack(read_folder(shipped_folders()["maize"]))), random.Random(0)
    lasts = [interview(adviser, random_farmer(adviser.pack, rng))[-1] for _ in range(FARMERS)]
    counts = [len(last.answers) for last in lasts]
    print(f"questions: median {statistics.median(counts)}; by count {sorted(Counter(counts).items())}")
    print("asked:", Counter(id_ for last in lasts for id_ in last.answers).most_common())
    print(f"ended with no variety: {sum(not last.shortlist for last in lasts)} of {FARMERS}")

    ours = plain = 0.0
    for last in lasts[:100]:
        start = time.process_time()
        len(adviser.screen(last.answers).ranking)
        middle = time.process_time()
        screen_plainly(adviser.pack, last.answers)
        ours, plain = ours + middle - start, plain + time.process_time() - middle
    print(f"experta and numpy take {ours / plain:.2f} of the plain evaluator's time")


if __name__ == "__main__":
    main()
