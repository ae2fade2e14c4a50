"""What can be told of an xlsx or ods file before it is opened: how far it unpacks, and its farthest cell."""

import io
import re
import zlib
from collections.abc import Iterator
from copy import copy
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from ..errors import Refusal
from ..wording import say
from .grid import check_extent

MAX_UNPACKED_BYTES = 1500 * 2**20
#: Past `ALWAYS_UNPACKED`, how many times its size a file may unpack to. A plain table gives about ten.
MAX_SWELLING, ALWAYS_UNPACKED = 200, 50 * 2**20
MAX_PARTS = 50_000

_DAMAGE = (BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)
_WIDE_COLUMN = re.compile(rb' r="([A-Z]{2,3})\d{1,12}"[^<>/]{0,150}>')
_USED_ROW = re.compile(rb' r="[A-Z]{1,3}(\d{1,12})"[^<>/]{0,150}>')


def unpacked_size(content: bytes, file: str) -> int:
    """How many bytes an xlsx or ods file unpacks to. It is refused past the limits, or if misdeclared."""
    try:
        if content.count(b"PK\x01\x02") > MAX_PARTS:
            raise BadZipFile
        with ZipFile(io.BytesIO(content)) as archive:
            size = sum(member.file_size for member in archive.infolist())
            if size > (limit := min(MAX_UNPACKED_BYTES, max(ALWAYS_UNPACKED, MAX_SWELLING * len(content)))):
                raise Refusal(say("sheet_unpacks_too_large", file=file, limit=limit // 2**20))
            for member in archive.infolist():
                _check_member(archive, member, file)
            return size
    except _DAMAGE as error:
        raise Refusal(say("sheet_damaged", file=file)) from error


def _check_member(archive: ZipFile, member: ZipInfo, file: str) -> None:
    """Refuses a sheet with a stray cell far outside its table. `_watch` stops whatever this misses."""
    letters = set(_found(_WIDE_COLUMN, archive, member))
    if letters and "worksheets/" in member.filename:
        last = max(letters, key=lambda column: (len(column), column))
        columns = sum((letter - 64) * 26**place for place, letter in enumerate(reversed(last)))
        check_extent(file, max(map(int, _found(_USED_ROW, archive, member)), default=1), columns)


def _found(pattern: re.Pattern[bytes], archive: ZipFile, member: ZipInfo) -> Iterator[bytes]:
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise BadZipFile
    # zipfile stops at the declared size and calamine does not, so a byte more is asked for.
    longer, chunk, size = copy(member), b"", 0
    longer.file_size += 1
    with archive.open(longer) as part:
        while more := part.read(2**22):
            chunk, size = chunk[-200:] + more, size + len(more)
            yield from set(pattern.findall(chunk))
    if size > member.file_size:
        raise BadZipFile
