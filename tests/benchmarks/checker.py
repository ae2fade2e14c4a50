"""The checker's time on the maize pack and on made-up packs of awkward shapes.

Each is set beside loading the same pack and, for groups of rules, beside asking the solver about every pair.
Run from the project's folder: PYTHONPATH=tests .venv/bin/python tests/benchmarks/checker.py [SHAPE]...
"""

import json
import random
import sys
import time
from collections import Counter

from made_up import bean_files

from grainsage.inference.advice.adviser import Adviser
from grainsage.inference.verify.review import review
from grainsage.knowledge.checker.z3.encoding import Encoding
from grainsage.knowledge.checker.z3.solver import Solver
from grainsage.knowledge.pack.folders import read_folder, shipped_folders
from grainsage.knowledge.pack.loading import load_pack

RULES, VARIETIES, PAIRS_TIMED = 1000, 200_000, 300
WORDS = {"because": {"en": "Made up.", "zh": "虚构。"}, "basis": "made up"}
MAIZE = read_folder(shipped_folders()["maize"])


def rule_file(rule):
    return "rules:\n" + "".join(f"  made-up-{n}: {json.dumps(rule(n) | WORDS)}\n" for n in range(RULES))


def band(name, n, width=1):
    return f"{n / 200} <= {name} < {(n + width) / 200}"


def last(n, first):
    return f"f{n - 1}" if n else first


def mixed(n):
    rng = random.Random(n)
    land, heat = rng.choice(["flat", "hill", "sandy"]), rng.randrange(2000, 2900)
    column, low = rng.choice(["plant_height_cm", "ear_height_cm", "test_weight_g_l"]), rng.randrange(80, 800)
    verb = rng.choice(["exclude", "prefer", "demote", "caution"])
    when = f'land == "{land}" and {heat} <= season_heat < {heat + 40}'
    return {"when": when, verb: f"{low} <= variety.{column} < {low + 3}"}


def narrow(n):
    return {"when": f"{1800 + n} <= season_heat < {1801 + n}", "conclude": {"heat_band": n}}


def large_catalogue():
    header, *rows = MAIZE["tables/varieties.csv"].splitlines()
    copies = (f"made-up-{n}," + rows[n % len(rows)].partition(",")[2] for n in range(VARIETIES - len(rows)))
    return MAIZE | {"tables/varieties.csv": "\n".join([header, *rows, *copies])}


def beans(rule):
    return lambda: bean_files(rule_file(rule))


SHAPES = {
    "maize": lambda: MAIZE,
    "maize-and-1000": lambda: MAIZE | {"rules/made_up.yaml": rule_file(mixed)},
    "maize-narrow-heat": lambda: MAIZE | {"rules/made_up.yaml": rule_file(narrow)},
    "one-fact-apart": beans(lambda n: {"when": band("rain", n), "conclude": {"x": n}}),
    "one-fact-one-value": beans(lambda n: {"when": band("rain", n, 3), "conclude": {"x": 1}}),
    "one-fact-clashing": beans(lambda n: {"when": f"rain > {n / 200}", "conclude": {"x": n}}),
    "one-fact-ranked": beans(lambda n: {"when": f"rain > {n / 200}", "conclude": {"x": n}, "priority": n}),
    "excludes-apart": beans(lambda n: {"exclude": band("variety.height", n + 1000)}),
    "excludes-nested": beans(lambda n: {"exclude": f"variety.height > {n + 3}"}),
    "excludes-by-answer": beans(lambda n: {"when": band("rain", n), "exclude": f"variety.height > {n + 2}"}),
    "chain": beans(
        lambda n: {"when": f"{last(n, 'wet')} and rain > {n / 125}", "conclude": {f"f{n}": "yes"}}
    ),
    "chain-of-sums": beans(
        lambda n: {"when": f"{last(n, 'rain')} > {n + 5}", "compute": {f"f{n}": f"{last(n, 'rain')} + 1"}}
    ),
    "chain-broken": beans(lambda n: {"when": last(n, "rain > 9"), "conclude": {f"f{n}": "yes"}}),
    "200000-varieties": large_catalogue,
}  # fmt: skip


def timed(action, *arguments):
    start = time.process_time()
    return action(*arguments), time.process_time() - start


def pairwise(pack):
    """The time to ask of every two made-up rules whether one implies the other, scaled up from a few."""
    rules = [rule for rule in pack.rules.values() if rule.id.startswith("made-up") and rule.verb != "prefer"]
    if not rules or len(pack.writers) >= RULES:
        return None
    encoding, rng = Encoding(Solver(), pack), random.Random(0)
    pairs = [[encoding.applies(rule) for rule in rng.sample(rules, 2)] for _ in range(PAIRS_TIMED)]
    _, seconds = timed(lambda: [encoding.solver.possible(a, encoding.solver.no(b)) for a, b in pairs])
    return seconds / PAIRS_TIMED * len(rules) * (len(rules) - 1)


def unread(files, mark):
    """Files that differ by a comment, so that none has been parsed before."""
    return {path: f"{text}\n# {mark}\n" if path.endswith(".yaml") else text for path, text in files.items()}


def main():
    review(bean_files())
    for shape in sys.argv[1:] or SHAPES:
        files = SHAPES[shape]()
        adviser, loading = timed(lambda own: Adviser(load_pack(own)), unread(files, f"load {shape}"))
        result, ours = timed(review, unread(files, f"check {shape}"))
        pairs = pairwise(adviser.pack)
        kinds = Counter(
            p.kind for p in result.problems if p.rule.startswith("made-up") or p.kind == "undecided"
        )
        versus = f"{ours / pairs:.3f} of all pairs" if pairs else ""
        print(
            f"{shape:20} {ours:5.1f} s  {ours / loading:4.1f} x loading  {versus:19} {dict(kinds)}",
            flush=True,
        )


if __name__ == "__main__":
    main()
