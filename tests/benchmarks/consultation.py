"""The questions that are asked of made-up farmers.

Run from the project's folder: PYTHONPATH=tests .venv/bin/python tests/benchmarks/consultation.py
"""

import random
import statistics
from collections import Counter

from farmers import interview, random_farmer

from grainsage.inference.advice.adviser import Adviser
from grainsage.knowledge.pack.folders import read_folder, shipped_folders
from grainsage.knowledge.pack.loading import load_pack

FARMERS = 500


def main():
    adviser, rng = Adviser(load_pack(read_folder(shipped_folders()["maize"]))), random.Random(0)
    lasts = [interview(adviser, random_farmer(adviser.pack, rng))[-1] for _ in range(FARMERS)]
    counts = [len(last.answers) for last in lasts]
    print(f"questions: median {statistics.median(counts)}; by count {sorted(Counter(counts).items())}")
    print("asked:", Counter(id_ for last in lasts for id_ in last.answers).most_common())
    print(f"ended with no variety: {sum(not last.shortlist for last in lasts)} of {FARMERS}")


if __name__ == "__main__":
    main()
