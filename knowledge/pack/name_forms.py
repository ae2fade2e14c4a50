"""The forms in which a file's headers, words and names are compared with a pack's."""

import re
from collections.abc import Collection, Iterable, Sequence

from ..text.spelling import plain
from .schema import TableSpec

# 吉单1-2 is not 吉单12, so a gap between digits counts.
_GAP = r"[ _'·‐-―−-]"
_BETWEEN_DIGITS = re.compile(rf"(?<=\d){_GAP}+(?=\d)")
_ELSEWHERE = re.compile(rf"(?<=.){_GAP}|[*※]+$", re.MULTILINE)


def name_forms(spec: TableSpec, names: Sequence[str]) -> list[str]:
    """Names that differ only in width, case, script, spaces or a suffix such as 号 have one form."""
    forms = _ELSEWHERE.sub("", _BETWEEN_DIGITS.sub("\t", plain("\n".join(names))))
    if spec.suffixes and not spec.name:
        endings = "|".join(re.escape(plain(suffix)) for suffix in spec.suffixes)
        forms = re.sub(rf"(?m)(?<=.)(?:{endings})$", "", forms)
    return forms.split("\n") if names else []


def same_rows(spec: TableSpec, names: Iterable[str], keys: Collection[str]) -> dict[str, str]:
    """Each name's key, as it is or spelt otherwise. A name that has none is left out."""
    found = {name: name for name in names}
    if missing := [name for name in found if name not in keys]:
        spelt = dict(zip(name_forms(spec, [*keys]), keys, strict=True))
        found |= {
            name: spelt.get(form, "") for name, form in zip(missing, name_forms(spec, missing), strict=True)
        }
    return {name: key for name, key in found.items() if key}
