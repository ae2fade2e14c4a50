"""Reads and rewrites one rule, question or other entry of a pack."""

import re
from collections.abc import Mapping
from dataclasses import replace
from textwrap import dedent
from typing import Any

from ruamel.yaml import CommentedMap

from ..errors import BrokenPack, Refusal
from ..language.types import spell
from ..pack.documents import Entry, Files, dump, read_entries
from ..pack.folders import MAX_RULE_FILE, tidied
from ..wording import say
from .entry_text import Item, block_in, indented, round_trip, with_blocks, with_comments_of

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
