"""A checksum over a whole backup, as SQLite has none. It lies in the header, so the file stays a plain store.

The offsets are those of sqlite.org/fileformat.html#the_database_header.
"""

import zlib
from functools import partial
from pathlib import Path

_CHANGE_COUNTER, _USER_VERSION, _APPLICATION_ID = slice(24, 28), slice(60, 64), slice(68, 72)
_HEADER_SIZE = 100
#: A release before this schema would carry the checksum into the store, and so into its own backups.
_FIRST_SCHEMA = 5


def _header(file: Path) -> bytes:
    with file.open("rb") as opened:
        return opened.read(_HEADER_SIZE)


def _checksum(file: Path) -> bytes:
    with file.open("rb") as opened:
        header = bytearray(opened.read(_HEADER_SIZE))
        header[_APPLICATION_ID] = bytes(4)
        crc = zlib.crc32(header)
        for block in iter(partial(opened.read, 1 << 20), b""):
            crc = zlib.crc32(block, crc)
    return crc.to_bytes(4)


def seal(file: Path) -> None:
    """For a file that VACUUM INTO has just written."""
    if int.from_bytes(_header(file)[_USER_VERSION]) >= _FIRST_SCHEMA:
        checksum = _checksum(file)
        with file.open("r+b") as opened:
            opened.seek(_APPLICATION_ID.start)
            opened.write(checksum)


def is_spoilt(file: Path) -> bool:
    """Whether its bytes have changed. One that SQLite has written to since was changed on purpose."""
    header = _header(file)
    sealed = any(header[_APPLICATION_ID]) and int.from_bytes(header[_CHANGE_COUNTER]) == 1
    return sealed and header[_APPLICATION_ID] != _checksum(file)
