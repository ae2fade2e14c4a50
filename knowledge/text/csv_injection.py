"""Keeping text in a CSV file from running as a formula, and getting the text back."""

import re

_RISKY = re.compile(r"(?!-+\Z|[-+]?[0-9]*\.?[0-9]+(?:[eE][-+]?[0-9]+)?\Z)['\s]*[-=+@＝＋－＠]")
_KEPT_AS_TEXT = re.compile(r'="([^"]*)"')


def defuse(text: str) -> str:
    return f"'{text}" if _RISKY.match(text) else text


def restore(cell: str) -> str:
    """Undoes `defuse`, and the ="007" with which other programs protect leading zeros."""
    if cell.startswith("'") and _RISKY.match(cell, 1):
        return cell[1:].strip()
    return kept[1].strip() if (kept := _KEPT_AS_TEXT.fullmatch(cell)) else cell
