"""The marks that people type for an empty cell."""

import unicodedata

from .spreadsheet import Column

_DASHES = "-‐‑‒–—―−─"
#: Blank in any column.
NO_TEXT = frozenset(
    {"", "/", "\\", "?", "...", "n/a", "#n/a", "未鉴定", "未测", "未测定", "未填", "缺失", "缺测"}
)
#: Blank among numbers, though each could be a category.
NO_NUMBER = NO_TEXT | {
    *("na", "n.a.", "n.a", "<na>", "nan", "null", "none", "nil", "nd", "n.d.", "\\n", ".", "..", "unknown"),
    *("missing", "tbd", "无", "暂无", "空", "缺", "不详", "未知", "待定", "无数据"),
}


def is_blank(cell: str, marks: frozenset[str] = NO_TEXT) -> bool:
    return len(cell) < 9 and unicodedata.normalize("NFKC", cell).casefold().strip(_DASHES) in marks


def texts(column: Column) -> list[str | None]:
    blanks = set(filter(is_blank, set(column.cells)))
    return [None if cell in blanks else cell for cell in column.cells]
