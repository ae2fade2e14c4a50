"""The time to understand a depot question as a project grows, beside a search of all names by difflib.

Run it with `.venv/bin/python tests/benchmarks/depot_messages.py`. Times are CPU time.
"""

import os
import sys
import tempfile
import time
from difflib import get_close_matches
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from made_up_depots import create, depots, store
from signing_in import STAFF

from grainsage.inference.chat.depot.dialogue import DepotChat
from grainsage.ui.actions import projects

MESSAGES = {
    "by name": "示例粮库777号为啥是三类",
    "by part of a name": "示例粮库77怎么升一级",
    "misspelt": "why is D00O777 in class 3",
    "not understood": "今天中午吃点啥好",
}


def seconds(work, *arguments):
    start = time.process_time()
    work(*arguments)
    return time.process_time() - start


with tempfile.TemporaryDirectory() as home:
    os.environ["GRAINSAGE_HOME"] = home
    for count in (1000, 100_000):
        names = [f"示例粮库{number}号" for number in range(count)]
        store(depots(count).assign(name=names), f"t{count}")
        create(f"p{count}", f"t{count}", k=3)
        guide = projects.guide(STAFF, f"p{count}")
        first = sum(seconds(DepotChat(guide).hear, message) for message in MESSAGES.values())
        peer = seconds(get_close_matches, "示例梁库777号", names)
        print(f"{count:,} depots: {first:.2f} s with the index's making; difflib {peer * 1000:.0f} ms")
        for kind, message in MESSAGES.items():
            ours = min(seconds(DepotChat(guide).hear, message) for _ in range(3))
            print(f"  {kind}: {ours * 1000:.0f} ms, {ours / peer:.3f} of difflib")
