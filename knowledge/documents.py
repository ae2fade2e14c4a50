"""Reads a pack's YAML files into entries that remember their file and line."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from io import StringIO
from typing import Any, Generic, TypeVar

from pydantic import ValidationError
from ruamel.yaml import YAML, MappingNode, Node, SequenceNode, YAMLError

from .errors import BrokenPack, Mistake, Problem, did_you_mean
from .schema import SECTIONS, Spec
from .wording import Text

#: A pack as it is stored: the text of each file, by its path inside the pack.
Files = Mapping[str, str]

#: The miner owns this folder of a pack, and replaces it whole.
MINED_FOLDER = "mined/"

MAX_VALUES = 200_000
MAX_NESTING = 12

_SLIPS = [
    (re.compile(pattern), advice)
    for pattern, advice in (
        (r"[^:#]*：", "write an ASCII colon and a space instead of ："),
        (r" *[\t\u3000]", "indent with ASCII spaces, not tabs or full-width spaces"),
        (r"""[^:]*: +"[^"]*" *[^ #]""", "wrap an expression that starts with a quote in single quotes"),
        (r"[^:]*: +\{[^:{}]*\}", "put text that starts with a brace in quotes"),
        (r"""[^:]*: +\{ *(en|zh): [^"']*,[^:]*(,|\})""", "inside {...}, put text with a comma in quotes"),
        (r"""[^:]*: +[^"'{\[#][^#]*: """, "put text that holds a colon and a space in quotes"),
    )
]

S = TypeVar("S", bound=Spec)
Path = tuple[str | int, ...]


@dataclass(frozen=True)
class Entry(Generic[S]):
    """One rule, question, case or other item."""

    id: str
    spec: S
    file: str
    lines: Mapping[Path, int]

    def problem(self, kind: str, text: Text, *path: str | int) -> Problem:
        return Problem(self.file, _line(self.lines, path), self.id, kind, text)

    @contextmanager
    def at(self, *path: str | int) -> Iterator[None]:
        """Gives a Mistake raised inside the block the line of this key of the entry."""
        try:
            yield
        except Mistake as mistake:
            raise BrokenPack(self.problem(mistake.kind, mistake.text, *path)) from None


Entries = dict[str, dict[str, Entry[Any]]]


def is_rule_file(path: str) -> bool:
    return path.lower().endswith((".yaml", ".yml"))


def dump(document: object) -> str:
    yaml, text = YAML(), StringIO()
    yaml.width, yaml.preserve_quotes = 4000, True
    yaml.representer.ignore_aliases = lambda _: True
    yaml.indent(mapping=2, sequence=4, offset=2)
    yaml.dump(document, text)
    return text.getvalue()


def read_entries(files: Files) -> Entries:
    """Every entry of every rule file, by section and id. The `pack` section is the one entry `pack`."""
    entries: Entries = {section: {} for section in SECTIONS}
    problems: list[Problem] = []
    for file in sorted(filter(is_rule_file, files)):
        found, faults = _read_file(file, files[file])
        problems += faults
        for section, entry in found:
            if (first := entries[section].setdefault(entry.id, entry)) is not entry:
                message = f"this id is already used at {first.file}:{first.lines[()]}"
                problems.append(entry.problem("repeated_id", message))
    if problems:
        raise BrokenPack(*problems)
    return entries


@lru_cache(maxsize=96)
def _read_file(file: str, text: str) -> tuple[list[tuple[str, Entry[Any]]], list[Problem]]:
    """Parsing YAML is most of the cost of loading, and an edit changes one file of many."""
    found, problems = [], list[Problem]()
    try:
        for section, id_, data, lines in _Document(file, text).items():
            try:
                found.append((section, Entry(id_, SECTIONS[section].model_validate(data), file, lines)))
            except ValidationError as error:
                problems += _shape_problems(error, SECTIONS[section], file, id_, lines)
    except BrokenPack as broken:
        problems += broken.problems
    return found, problems


def _line(lines: Mapping[Path, int], path: Path) -> int:
    return next(lines[path[:end]] for end in range(len(path), -1, -1) if path[:end] in lines)


def _shape_problems(
    error: ValidationError, shape: type[Spec], file: str, id_: str, lines: Mapping[Path, int]
) -> Iterator[Problem]:
    for fault in error.errors():
        path = fault["loc"]
        key = ".".join(map(str, path))
        kind, message = "wrong_type", f"{key or 'this entry'}: {fault['msg'].removeprefix('Value error, ')}"
        if fault["type"] == "extra_forbidden":
            keys = [field.alias or name for name, field in shape.model_fields.items()]
            kind, message = "unknown_name", f"unknown key {key!r}{did_you_mean(key, keys)}"
        elif fault["type"] == "missing":
            kind, message = "syntax", f"{key!r} is missing"
        elif fault["type"] == "model_type":
            message = f"{key or 'this entry'} must hold `key: value` lines, with an ASCII colon and a space"
        yield Problem(file, _line(lines, path), id_, kind, message)


class _Document:
    """One file. Scalars stay as they were typed, so that `no`, `010` and `2027-05-01` keep their spelling."""

    def __init__(self, file: str, text: str) -> None:
        self.file, self.text, self.count = file, text, 0

    def _refuse(self, line: int, id_: str, kind: str, message: str) -> BrokenPack:
        """YAML often notices a slip one line late, so the line above is searched for the usual ones too."""
        lines = self.text.splitlines()
        for number in (line, line - 1) if kind == "syntax" else ():
            for pattern, advice in _SLIPS:
                if 0 < number <= len(lines) and pattern.match(lines[number - 1]):
                    return BrokenPack(Problem(self.file, number, id_, kind, f"{advice} ({message})"))
        return BrokenPack(Problem(self.file, line, id_, kind, message))

    def _pairs(self, node: Node, id_: str) -> Iterator[tuple[str, int, Node]]:
        if node.tag.endswith(":null"):
            return
        if not isinstance(node, MappingNode):
            raise self._refuse(node.start_mark.line + 1, id_, "syntax", "expected `key: value` lines here")
        seen: dict[str, int] = {}
        for key, value in node.value:
            line = key.start_mark.line + 1
            if not isinstance(key.value, str):
                raise self._refuse(line, id_, "syntax", "put text that starts with a brace in quotes")
            if key.value in seen:
                message = f"{key.value!r} is already given at line {seen[key.value]}"
                raise self._refuse(line, id_ or key.value, "repeated_id", message)
            seen[key.value] = line
            yield key.value, line, value

    def _plain(self, node: Node, id_: str, path: Path, lines: dict[Path, int]) -> object:
        self.count += 1
        if self.count > MAX_VALUES or len(path) > MAX_NESTING:
            message = f"a rule file may hold {MAX_VALUES:,} values, nested {MAX_NESTING} deep"
            raise self._refuse(lines[()], id_, "limit", message)
        if isinstance(node, MappingNode):
            items = list(self._pairs(node, id_))
        elif isinstance(node, SequenceNode):
            items = [(index, item.start_mark.line + 1, item) for index, item in enumerate(node.value)]
        elif node.tag.endswith(":null"):
            raise self._refuse(lines[path], id_, "syntax", f"{path[-1] if path else id_!r} has no value")
        else:
            return node.value
        lines.update({(*path, key): line for key, line, _ in items})
        plain = {key: self._plain(item, id_, (*path, key), lines) for key, _, item in items}
        return plain if isinstance(node, MappingNode) else list(plain.values())

    def _roots(self) -> list[Node]:
        try:
            return list(YAML(typ="safe", pure=True).compose_all(self.text))
        except RecursionError:
            raise self._refuse(1, "", "limit", f"a rule file may nest {MAX_NESTING} deep") from None
        except YAMLError as error:
            mark = getattr(error, "problem_mark", None)
            line = mark.line + 1 if mark else self.text.count("\n", 0, getattr(error, "position", 0)) + 1
            above = re.findall(r"^ {1,2}([^\s:#]+):", "\n".join(self.text.splitlines()[:line]), re.MULTILINE)
            cause = getattr(error, "problem", None) or str(error).splitlines()[0]
            raise self._refuse(line, above[-1] if above else "", "syntax", f"not YAML: {cause}") from None

    def items(self) -> Iterator[tuple[str, str, object, dict[Path, int]]]:
        for root in self._roots():
            for section, start, body in self._pairs(root, ""):
                if section not in SECTIONS:
                    message = f"unknown section {section!r}{did_you_mean(section, SECTIONS)}"
                    raise self._refuse(start, "", "unknown_name", message)
                for id_, line, node in (
                    [("pack", start, body)] if section == "pack" else self._pairs(body, "")
                ):
                    lines: dict[Path, int] = {(): line}
                    yield section, id_, self._plain(node, id_, (), lines), lines
