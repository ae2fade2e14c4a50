"""One entry of a rule file as text: its lines, with the comments among and directly above them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

from ruamel.yaml import YAML, CommentedMap
from yaml import MappingNode, Node, ScalarNode, SequenceNode

from ..pack.documents import dump
from ..pack.yaml_parsing import compose, has_anchors


class Item(NamedTuple):
    """What is edited and merged as one: an entry of a section, or a row of the table `NAME.csv`."""

    part: str
    id: str

    def __str__(self) -> str:
        return f"{self.part}: {self.id}" if self.id else self.part


@dataclass(frozen=True)
class _Span:
    start: int
    end: int
    indent: int


@dataclass(frozen=True)
class _Layout:
    lines: list[str]
    spans: dict[Item, _Span]
    #: For each section, the empty span at which a new entry goes.
    ends: dict[str, _Span]


def block_in(text: str, item: Item) -> str | None:
    layout = _layout(text)
    if (span := layout.spans.get(item)) is None:
        return None
    return re.sub(rf"(?m)^ {{0,{span.indent}}}", "", "".join(layout.lines[span.start : span.end]))


def loose_comments(text: str) -> list[str]:
    """Lists the comments that belong to no entry."""
    layout = _layout(text)
    taken = {at for span in layout.spans.values() for at in range(span.start, span.end)}
    return re.findall("#.*", "".join(line for at, line in enumerate(layout.lines) if at not in taken))


def with_blocks(text: str, blocks: Mapping[Item, str | None]) -> str:
    """The file with these entries replaced, added or, for None, removed. Its other lines stay as they are."""
    layout = _layout(text)
    lines, tail = list(layout.lines), dict[str, str]()
    for item, block in blocks.items():
        if span := layout.spans.get(item):
            lines[span.start : span.end] = [indented(block or "", span.indent)] + [""] * (
                span.end - span.start - 1
            )
            if block is None and lines[span.start - 1 : span.start] == ["\n"]:
                lines[span.start - 1] = ""
    for item, block in blocks.items():
        if block and item not in layout.spans:
            if end := layout.ends.get(item.part):
                lines[end.start - 1] += "\n" + indented(block, end.indent)
            elif item.part == "pack":
                tail["pack"] = block
            else:
                tail[item.part] = tail.get(item.part, f"{item.part}:") + "\n" + indented(block, 2)
    if tail:  # what follows the end of a document must start another
        lines = [re.sub(r"^\.\.\.", "---", line) for line in lines]
    return "\n".join(filter(None, ["".join(lines), *tail.values()]))


def indented(block: str, spaces: int) -> str:
    return re.sub(r"(?m)^(?=.)", " " * spaces, block)


def round_trip(text: str) -> Any:
    """The text as data that remembers its comments and quotes; several YAML documents become one."""
    yaml = YAML()
    yaml.preserve_quotes = True
    # YAML allows a tab between words, but ruamel.yaml does not.
    documents = yaml.load_all(text.replace("\t", " "))
    first, *others = [document for document in documents if document] or [CommentedMap()]
    for document in others:
        for section, entries in document.items():
            first[section] = CommentedMap({**(first.get(section) or {}), **(entries or {})})
    return first


def with_comments_of(source: str, block: str, apart_from: str = "") -> str:
    """The block, below those comments of `source` that neither it nor `apart_from` holds."""
    if "#" not in source:
        return block
    for node in _nodes(compose(source)):
        if isinstance(node, ScalarNode):  # a # inside a value starts no comment
            start, end = node.start_mark.index, node.end_mark.index
            source = source[:start] + source[start:end].replace("#", " ") + source[end:]
    lost = (comment for comment in re.findall("#.*", source) if comment not in block + apart_from)
    return "".join(f"{comment}\n" for comment in lost) + block


@lru_cache(maxsize=64)
def _layout(text: str) -> _Layout:
    """Finds the lines of each entry in a file.

    Entries that share a line or an anchor cannot be cut apart, so such a file is first spelt out.
    """
    roots = compose(text)
    if has_anchors(text) or not all(map(_separable, roots)):
        document = round_trip(text)
        for mapping in (document, *document.values()):
            if isinstance(mapping, CommentedMap):
                mapping.fa.set_block_style()
        text = re.sub(r"(?m)^(\w+): (\{\}|~|null)", r"\1:", dump(document))
        roots = compose(text)
    lines = re.findall(r".*\n", text if text.endswith("\n") or not text else text + "\n")
    spans, ends = {}, {}
    for root in roots:
        for section, body, limit in _pairs(
            root, min(root.end_mark.line + bool(root.end_mark.column), len(lines))
        ):
            if section.value == "pack":
                spans[Item("pack", "pack")] = _span(lines, section, limit)
                continue
            ends[section.value] = _Span(section.end_mark.line + 1, 0, section.start_mark.column + 2)
            for key, _, end in _pairs(body, limit):
                span = spans[Item(section.value, key.value)] = _span(lines, key, end)
                ends[section.value] = _Span(span.end, span.end, span.indent)
    return _Layout(lines, spans, ends)


def _pairs(node: Node, limit: int) -> list[tuple[Node, Node, int]]:
    """Each key and value, with the line at which the next key stands."""
    pairs = node.value if isinstance(node, MappingNode) else []
    lines = [*(key.start_mark.line for key, _ in pairs), limit]
    return [(key, value, end) for (key, value), (_, end) in zip(pairs, pairwise(lines), strict=True)]


def _nodes(roots: list[Node]) -> list[Node]:
    nodes = list(roots)
    for node in nodes:
        if isinstance(node, MappingNode):
            nodes += [part for pair in node.value for part in pair]
        elif isinstance(node, SequenceNode):
            nodes += node.value
    return nodes


def _separable(root: Node) -> bool:
    bodies = [body for section, body, _ in _pairs(root, 0) if section.value != "pack"]
    return not any(
        node.flow_style if isinstance(node, MappingNode) else node.value for node in (root, *bodies)
    )


def _span(lines: list[str], key: Node, limit: int) -> _Span:
    start, end, indent = key.start_mark.line, limit, key.start_mark.column
    while end > start + 1 and re.match(rf"\s*$| {{0,{indent}}}#", lines[end - 1]):
        end -= 1
    while start and re.match(rf" {{0,{indent}}}#", lines[start - 1]):
        start -= 1
    return _Span(start, end, indent)
