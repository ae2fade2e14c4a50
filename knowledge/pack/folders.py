"""A pack as a folder of files: the shipped ones, and those that engineers edit."""

import os
import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from importlib.resources import files as package_files
from itertools import islice
from pathlib import Path

from ..atomic_write import write_file
from ..errors import Refusal
from ..text.charsets import encoding_of
from ..wording import say
from .documents import Files, attachment_paths, is_rule_file, is_table_file
from .tables import SEPARATORS, TITLE_ROWS

MAX_RULE_FILE = 2 * 2**20
MAX_ATTACHMENT = 20 * 2**20
MAX_TABLE_FILE = 200 * 2**20
#: A pack's rule files together, and all its files together. The maize pack has 0.6 MB in 41 files.
MAX_RULE_FILES, MAX_PACK = 10 * 2**20, 500 * 2**20
#: Files and folders of any kind, apart from hidden ones.
MAX_ENTRIES = 5000

#: A hidden file in an export: the digest of what the folder held when it was last exported or published.
BASE_MARK = ".base"


def shipped_folders() -> dict[str, Path]:
    root = Path(str(package_files("grainsage.data")))
    return {manifest.parent.name: manifest.parent for manifest in sorted(root.glob("*/pack.yaml"))}


@cache
def shipped() -> dict[str, Files]:
    """The files of each shipped pack. They are known to be UTF-8, which saves every start the guessing."""
    return {
        pack: {name: tidied(path.read_text(encoding="utf-8-sig")) for name, path in _pack_files(folder)}
        for pack, folder in shipped_folders().items()
    }


def read_folder(folder: Path) -> dict[str, str]:
    paths = _pack_files(folder)
    with _reading(folder):
        sizes = {name: path.stat().st_size for name, path in paths}
    rules = sum(size for name, size in sizes.items() if is_rule_file(name))
    for name, path in paths:
        _check_size(path, sizes[name], _limit_for(name))
    if rules > MAX_RULE_FILES or sum(sizes.values()) > MAX_PACK:
        limits = {"rules": MAX_RULE_FILES // 2**20, "limit": MAX_PACK // 2**20}
        raise Refusal(say("folder_too_large", folder=folder, **limits))
    return {name: _read_table(path) if is_table_file(name) else _read_text(path) for name, path in paths}


def _limit_for(name: str) -> int:
    return MAX_RULE_FILE if is_rule_file(name) else MAX_TABLE_FILE if is_table_file(name) else MAX_ATTACHMENT


def _is_pack_file(name: str) -> bool:
    return is_rule_file(name) or is_table_file(name) or bool(attachment_paths([name]))


def _pack_files(folder: Path) -> list[tuple[str, Path]]:
    """Lists every rule file, table and attachment in the folder, but no hidden file or editor's lock."""
    paths, entries = list[Path](), 0
    for parent, folders, files in os.walk(folder):
        for names in (folders, files):
            names[:] = [name for name in names if not name.startswith((".", "~$"))]
        if (entries := entries + len(folders) + len(files)) > MAX_ENTRIES:
            raise Refusal(say("folder_too_full", folder=folder, limit=MAX_ENTRIES))
        paths += [Path(parent, name) for name in files if _is_pack_file(name)]
    return [(path.relative_to(folder).as_posix(), path) for path in sorted(paths) if path.is_file()]


def base_of(folder: Path) -> str | None:
    mark = folder / BASE_MARK
    if not mark.is_file():
        return None
    _check_size(mark, mark.stat().st_size, MAX_RULE_FILE)
    return _read_text(mark).strip()


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Refusal(say("sheet_unreadable", file=error.filename or path, reason=error.strerror)) from error


def _check_size(path: Path, size: int, limit: int) -> None:
    if size > limit:
        raise Refusal(say("pack_file_too_large", path=path, limit=limit // 2**20))


def _read_text(path: Path) -> str:
    with _reading(path):
        return tidied(decoded(path.read_bytes(), path))


def _read_table(path: Path) -> str:
    from ..spreadsheets.spreadsheet import check_extent  # numpy comes with it

    text = _read_text(path)
    head = islice(re.finditer(".+", text), TITLE_ROWS)
    columns = max((text.count(mark, *line.span()) + 1 for line in head for mark in SEPARATORS), default=1)
    check_extent(str(path), text.count("\n"), columns)
    return text


def decoded(content: bytes, source: Path | str) -> str:
    try:
        return content.decode(encoding_of(content))
    except UnicodeError as error:
        raise Refusal(say("file_not_text", path=source)) from error


def tidied(text: str) -> str:
    """Makes line ends and spaces plain.

    Pasted text brings no-break spaces and line separators, which neither YAML nor an expression wants.
    """
    return re.sub("[\xa0\x85\u2028\u2029]", " ", text.replace("\r\n", "\n").replace("\r", "\n"))


def write_folder(files: Files, folder: Path) -> None:
    """Writes all or none into a new or empty folder. Tables get a byte-order mark for Chinese Excel."""
    try:
        if folder.exists() and any(not path.name.startswith(".") for path in folder.iterdir()):
            raise Refusal(say("folder_not_empty", folder=folder))
        with ExitStack() as undoing:
            for name, text in files.items():
                path = folder / name
                for missing in [parent for parent in reversed(path.parents) if not parent.exists()]:
                    missing.mkdir()
                    undoing.callback(missing.rmdir)
                write_file(path, text.encode("utf-8-sig" if is_table_file(name) else "utf-8"))
                undoing.callback(path.unlink)
            undoing.pop_all()
    except OSError as error:
        raise Refusal(say("cannot_write", path=folder, cause=error.strerror)) from error
