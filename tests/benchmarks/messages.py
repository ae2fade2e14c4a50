"""How many labelled phrases the chat understands in full, and how many it misreads.

    python tests/benchmarks/messages.py FILE.jsonl... [--show]

A line has `say`, the messages; `answers`, all that should be recorded after them; and optionally `may` (ids
that are not judged), `unknown`, `asked` (the question open at the last message), `why_not`, `request` and
`asks` (the id of the question back, which is `say` for which field or whose figure).
The sets in phrases/ are model-written and model-labelled; their people and phone numbers are made up.
"""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from phrases import judge, phrases_in

from grainsage.inference.advice.adviser import Adviser
from grainsage.knowledge.pack.folders import read_folder, shipped_folders
from grainsage.knowledge.pack.loading import load_pack

maize = Adviser(load_pack(read_folder(shipped_folders()["maize"])), 1)
for path in (Path(word) for word in sys.argv[1:] if word != "--show"):
    phrases, full, wrong = phrases_in(path), 0, 0
    for phrase in phrases:
        misread, missed, turn = judge(maize, phrase)
        full, wrong = full + (not misread and not missed), wrong + bool(misread)
        if "--show" in sys.argv and (misread or missed):
            label = f"MISREAD {misread}" if misread else f"missed {missed}"
            print(
                label,
                {key: value for key, value in phrase.items() if key != "kind"},
                "->",
                turn.state.answers,
            )
    print(f"{path.name}: {len(phrases)} phrases, {full / len(phrases):.1%} in full, {wrong} misread")
