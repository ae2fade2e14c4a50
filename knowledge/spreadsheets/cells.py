"""The marks that people type for an empty cell."""

import unicodedata

from .spreadsheet import Column

_DASHES = "-‐‑‒–—―−─"
_INVISIBLE = str.maketrans("\xa0\u202f", "  ", "\u200b\u200e\u202c\u202d\u2060\ufeff")
#: Blank in any column.
NO_TEXT = frozenset(
    {"", "/", "\\", "?", "...", "n/a", "#n/a", "未鉴定", "未测", "未测定", "未填", "缺失", "缺测"}
)
#: Blank among numbers, though each could be a category.
NO_NUMBER = NO_TEXT | {
    *("na", "n.a.", "n.a", "<na>", "nan", "null", "none", "nil", "nd", "n.d.", "\\n", ".", "..", "unknown"),
    *("missing", "tbd", "无", "暂无", "空", "缺", "不详", "未知", "待定", "无数据"),
}


def visible(cell: str) -> str:
    """Without the no-break and zero-width characters that pasted text brings."""
    return cell if cell.isprintable() else cell.translate(_INVISIBLE).strip()


def is_blank(cell: str, marks: frozenset[str] = NO_TEXT) -> bool:
    return len(cell) < 9 and unicodedata.normalize("NFKC", visible(cell)).casefold().strip(_DASHES) in marks


def texts(column: Column) -> list[str | None]:
    read = {cell: None if is_blank(cell) else visible(cell) for cell in set(column.cells)}
    return [read[cell] for cell in column.cells]
