"""A made-up station in which every name holds markup, and a check that it is still text."""

import csv
import io
import json
import re

from made_up_depots import create, depots, store
from signing_in import ENGINEER, add_account

from grainsage.inference.advice.consultation import Consultation
from grainsage.knowledge.catalogue.typed_trials import TypedTrial
from grainsage.knowledge.wording import verbatim
from grainsage.ui.actions import accounts, advice, drafts, rules, saved, station
from grainsage.ui.actions.store import find_adviser

#: Each is short enough for any name, and has a Greek letter by which it is found again.
TAGS = """=Ω<img src=x>${g}{{7*7}}{%"'</script>"""
MARKS = "@Ψ**a**[b](c):+1::red[c]$d$~~e~~`f`"
SIGNS = r"-Ξ -> -- www.a.test &lt;![i](x)\#:sun:"
ODD = f"{TAGS} {MARKS} {SIGNS}"
_SENTENCE = json.dumps(ODD.replace("{", "{{").replace("}", "}}"))
VARIETY, TOWNSHIP = f"{TAGS} {MARKS}", "220182901"
RULES = f"""\
questions:
  odd:
    type: choice
    asked: first
    label: {json.dumps(ODD)}
    ask: {_SENTENCE}
    why: {_SENTENCE}
    options: {{a: {json.dumps(ODD)}, b: plain}}
rules:
  {json.dumps(VARIETY)}:
    when: odd == "a"
    prefer: variety.approval_no == "made up"
    weight: 50
    because: {_SENTENCE}
    basis: {json.dumps(ODD)}
  odd-caution:
    caution: variety.approval_no == "made up"
    because: {_SENTENCE}
    basis: made up
"""


def _bare(text):
    """The editor shows a sentence's braces doubled, as they are written."""
    return re.sub(r"([{}])\1+", r"\1", re.sub(r"[\s\u2060]", "", text.replace("...", "…")))


def mangled(text):
    """Each place where an odd name starts and does not go on as typed. It may be cut short with …"""
    text = _bare(text)
    for name in (_bare(name[1:]) for name in (TAGS, MARKS, SIGNS)):
        for found in re.finditer(name[0], text):
            shown = text[found.start() : found.start() + len(name)]
            if shown != name and not ("…" in shown and name.startswith(shown.partition("…")[0])):
                yield text[max(found.start() - 20, 0) : found.start() + 50]


def as_csv(rows):
    writer = csv.DictWriter(out := io.StringIO(), list(rows[0]), lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    return out.getvalue()


def _with_row(text, like, **cells):
    rows = list(csv.DictReader(io.StringIO(text)))
    copied = next(row for row in rows if row["name_zh"] == like)
    return as_csv([*rows, copied | cells])


def fill_station(home, maize_files):
    """GRAINSAGE_HOME must name `home`. The engineer is wang."""
    add_account(home, "wang")
    files = {path: text for path, text in maize_files.items() if not path.startswith("cases/")}
    texts = {"approval_no": "made up", "notes": ODD, "check_variety": ODD, "source": ODD}
    counties = files["tables/counties.csv"].replace("九台区", as_csv([{"": ODD}]).split("\n")[1])
    files |= {
        "odd.yaml": RULES,
        "tables/varieties.csv": _with_row(
            files["tables/varieties.csv"], "吉农玉1801", name_zh=VARIETY, **texts
        ),
        "tables/counties.csv": _with_row(counties, "榆树市", code=TOWNSHIP, name_zh=ODD, pinyin=""),
    }
    rules.publish(ENGINEER, files, ODD, rules.log(ENGINEER, "maize")[0])
    for name in (TAGS, MARKS, SIGNS):
        accounts.add_token(ENGINEER, "wang", name)
        saved.save(ENGINEER, Consultation(find_adviser("maize"), {"county": TOWNSHIP, "odd": "a"}), name)
    advice.note_unread(ENGINEER, "maize", ODD, "odd")
    station.save_trial(
        ENGINEER, "maize", TypedTrial("2026", TAGS, "kg/mu", MARKS, "700", [(VARIETY, "770")]), at_once=True
    )
    edited = RULES.replace("weight: 50", "weight: 40")
    drafts.edit(ENGINEER, drafts.workspace(ENGINEER, "maize"), lambda files: {**files, "odd.yaml": edited})

    rows = depots(40).assign(name=[f"{ODD} {n}" for n in range(40)], region=ODD, type=[ODD, "state"] * 20)
    store(rows.rename(columns={"capacity (t)": f"{ODD} capacity (t)"}))
    create("odd", public=True, title=verbatim(TAGS), class_names={1: ODD}, k=3)
