"""Reads and rewrites one rule, question or other entry of a pack, and leaves the file's other lines alone.

An entry's text, its "block", is its lines with the comments among and directly above them.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise
from textwrap import dedent
from typing import Any, NamedTuple

from ruamel.yaml import YAML, CommentedMap
from yaml import MappingNode, Node, ScalarNode, SequenceNode

from ..errors import BrokenPack, Refusal
from ..language.types import spell
from ..pack.documents import Entry, Files, dump, read_entries
from ..pack.folders import MAX_RULE_FILE, tidied
from ..pack.yaml_parsing import compose, has_anchors
from ..wording import say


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


MAX_BLOCK = 50_000
MAX_ID = 100


def block_of(files: Files, item: Item) -> str | None:
    """The entry as it is written, from its id on; None if the pack has no such entry."""
    entry = read_entries(files).get(item.part, {}).get(item.id)
    return entry and block_in(files[entry.file], item)


def home_of(section: str) -> str:
    """The file for new entries of a section."""
    return f"{section}/added.yaml"


def tidy_block(section: str, typed: str) -> str:
    """Gives a pasted entry as it would stand in a file, without its indentation or its section's line."""
    if len(typed) > MAX_BLOCK:
        raise Refusal(say("edit_too_long", limit=MAX_BLOCK))
    text = dedent(tidied(typed))
    if section != "pack" and re.search(heading := rf"(?m)^{section}:\s*?\n", text):
        text = dedent(re.sub(r"(?m)^#", "  #", re.sub(heading, "", text, count=1)))
    return text.strip("\n").rstrip() + "\n"


def read_block(section: str, block: str) -> Entry[Any]:
    """The one entry that the block holds. A fault's line is counted within the block."""
    head = section != "pack"
    try:
        entries = read_entries({".yaml": f"{section}:\n{indented(block, 2)}" if head else block})
    except BrokenPack as broken:
        problems = (
            replace(problem, file="", line=max(problem.line - head, 1)) for problem in broken.problems
        )
        raise BrokenPack(*problems) from None
    found = [entry for held in entries.values() for entry in held.values()]
    if len(found) != 1 or not entries[section] or re.search(r"(?m)^(---|\.\.\.)", block):
        raise Refusal(say("edit_one_entry", count=len(found)))
    if not (0 < len(found[0].id.strip()) <= MAX_ID and found[0].id.isprintable()):
        raise Refusal(say("edit_bad_id", limit=MAX_ID))
    return found[0]


def with_entry(files: Files, item: Item, block: str | None, file: str | None = None) -> dict[str, str]:
    """The files with the block in the item's place, or without the item. A new entry goes into `file`.

    The block may give the entry another id. What comes back always reads as entries, though it may not load.
    """
    held = read_entries(files)[item.part]
    if block is not None and (id_ := read_block(item.part, block).id) != item.id and id_ in held:
        raise Refusal(say("edit_id_taken", id=id_, file=held[id_].file))
    if block is None and item.id not in held:
        return dict(files)
    path = held[item.id].file if item.id in held else file or home_of(item.part)
    edited = {**files, path: with_blocks(files.get(path, ""), {item: block})}
    if len(edited[path].encode()) > MAX_RULE_FILE:
        raise Refusal(say("edit_file_full", file=path))
    if re.fullmatch(r"\s*(\w+:\s*)?", edited[path]):
        del edited[path]
    read_entries(edited)
    return edited


def with_keys(block: str, id_: str, keys: Mapping[str, Any]) -> str:
    """The block under this id, with these keys set or, for None, removed. An empty block starts anew."""
    document = round_trip(block)
    old_id, body = next(iter(document.items()), (id_, CommentedMap()))
    if not keys and str(old_id) == id_ and block:
        return block
    _update(body, keys)
    if str(old_id) != id_:
        del document[old_id]
    document[old_id if str(old_id) == id_ else id_] = body
    return with_comments_of(block, dump(document))


def _update(mapping: Any, keys: Mapping[str, Any]) -> None:
    for key, value in keys.items():
        if value is None:
            mapping.pop(key, None)
        elif isinstance(value, dict) and isinstance(mapping.get(key), dict):
            added = value.keys() - mapping[key].keys()
            _update(mapping[key], {**dict.fromkeys(mapping[key]), **value})
            for name in value if added else ():  # the order of options is their rank
                mapping[key].move_to_end(name)
        elif isinstance(value, list) and isinstance(mapping.get(key), list):
            mapping[key][:] = value  # in place, which keeps its style
        elif key not in mapping or value not in (mapping[key], spell(mapping[key])):
            mapping[key] = value
