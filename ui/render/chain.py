"""The rules that fired as a Graphviz graph: each is a box with its id, its reason and what it did."""

import html
import re
import unicodedata
from collections.abc import Callable, Collection, Iterator
from itertools import accumulate

from ...inference.verify.trace import Firing, Trace, valued
from ...knowledge.pack.model import Rule
from ...knowledge.pack.phrasing import phrase_purpose
from ...knowledge.wording import Language, Text, say

#: The colour of each kind of box, in the legend's order.
COLOURS = {
    "answer": "#cfe8d3",
    "assumed": "#f1f4f0",
    "fact": "#d9e8f7",
    "drop": "#fbd5d5",
    "effect": "#fdeec8",
    "idle": "#e4e4e4",
}
#: A line's length in Latin letters, of which a Chinese character takes two, and the most lines in a cell.
_LINE, _LINES = 22, 5
_POINTS_WIDE = 150
_BREAK = re.compile(r"[ ：，、]|(?<=\w)[-_]")


def _lines(text: str) -> Iterator[str]:
    """Wraps text to a box's width, with a Chinese character counted as two, which textwrap cannot do."""
    rest = " ".join("".join(c if c.isprintable() else " " for c in text[: 2 * _LINE * _LINES]).split())
    while rest:
        widths = accumulate(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in rest)
        end = sum(width <= _LINE for width in widths)
        if end < len(rest):
            gap = max(
                (found.end() for found in _BREAK.finditer(rest, 0, end + (rest[end] == " "))), default=0
            )
            end = gap if gap > end // 3 else end
        yield rest[:end].strip()
        rest = rest[end:].strip()


def _cell(text: str, colour: str) -> str:
    """Writes a cell of a box. A backslash is doubled, as Graphviz reads escapes even in an HTML label."""
    lines = list(_lines(text))
    lines[_LINES - 1 :] = [lines[_LINES - 1] + "…"] if len(lines) > _LINES else lines[_LINES - 1 :]
    body = "<BR/>".join(html.escape(line).replace("\\", "\\\\") for line in lines)
    return f'<TR><TD BGCOLOR="{colour}" WIDTH="{_POINTS_WIDE}">{body or " "}</TD></TR>'


def _kind(firing: Firing) -> str:
    if not firing.acts:
        return "idle"
    return "fact" if firing.rule.sets else "drop" if firing.rule.drops else "effect"


def chain_dot(
    trace: Trace, rules: Collection[Rule], language: Language, address: Callable[[str], str], focus: str = ""
) -> str:
    """Writes the graph in DOT.

    A box is keyed `rule:ID` or `name:NAME`, and links to the `address` of its key.
    """
    numbers: dict[str, int] = {}
    boxes, arrows = list[str](), dict[tuple[int, int], str]()

    def box(
        key: str, heads: Collection[str], cells: Collection[Text], kind: str, *, dashed: bool = False
    ) -> int:
        if key not in numbers:
            rows = "".join(_cell(head, "#ffffff") for head in heads)
            rows += "".join(_cell(cell[language], COLOURS[kind]) for cell in cells)
            border = f'BORDER="{3 if key == focus else 1}"' + (' STYLE="dashed"' if dashed else "")
            fill = f'BGCOLOR="{COLOURS[kind]}" HEIGHT="34"'  # tall enough for a finger
            table = f'<TABLE {border} COLOR="#48544c" CELLBORDER="0" CELLSPACING="0" CELLPADDING="3" {fill}>'
            link = f'href=<{html.escape(address(key))}> tooltip=" "'
            boxes.append(f"{numbers.setdefault(key, len(numbers))} [label=<{table}{rows}</TABLE>> {link}]")
        return numbers[key]

    def rule_box(rule: Rule) -> int:
        # What a rule sets says enough of it.
        purpose = () if rule.sets else (phrase_purpose(trace.pack, rule.spec)[language],)
        firing, heads = trace.firings[rule.id], (rule.id, *purpose)
        return box(f"rule:{rule.id}", heads, firing.effects, _kind(firing), dashed=bool(firing.lost_to))

    def sources(name: str) -> Iterator[int]:
        if setters := trace.setters(name):
            yield from (rule_box(r) for r in setters if r in rules and trace.firings[r.id].acts)
        elif (value := trace.values.get(name)) is not None:
            text, given = valued(trace.pack, name, value), trace.answers.get(name) is not None
            stand_in = say("trial_assumed" if name in trace.pack.questions else "trial_default")
            shown = text if given else say("aside", main=text, aside=stand_in)
            yield box(f"name:{name}", (), [shown], "answer" if given else "assumed")

    for rule in sorted(rules, key=lambda rule: rule.id):
        here = rule_box(rule)
        arrows |= {(source, here): "" for name in trace.inputs(rule) for source in sources(name)}
        for winner in (trace.pack.rules[id_] for id_ in trace.firings[rule.id].lost_to):
            if winner in rules:
                arrows[here, rule_box(winner)] = "[style=dashed arrowhead=none constraint=false]"
    return "\n".join([
        'digraph { rankdir=LR ranksep=0.25 nodesep=0.1 bgcolor=transparent tooltip=" "',
        'node [shape=plain fontname="Helvetica" fontsize=12]',
        'edge [color="#6b776f" arrowsize=0.6 tooltip=" "]',
        *boxes,
        *(f"{start} -> {end} {style}" for (start, end), style in arrows.items() if start != end),
        "}",
    ])  # fmt: skip
