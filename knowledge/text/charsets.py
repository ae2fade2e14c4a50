"""Tells how a file's text is encoded."""

import chardet

#: What editors and Chinese Excel save. With all its candidates, chardet often misses on short files.
_USUAL = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030")


def encoding_of(content: bytes, *others: str) -> str:
    """One of the usual encodings, or of `others`. The whole is read, as Chinese may come only at its end."""
    found = chardet.detect(content, include_encodings=[*_USUAL, *others], max_bytes=len(content) + 1)
    return found["encoding"] or "utf-8"
