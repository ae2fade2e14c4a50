"""A version's note in the reader's language, where grainsage wrote it."""

import re

from ...knowledge.store import withdrawals
from ...knowledge.wording import Text, say, verbatim
from ..actions.rules import ROLLBACK_NOTE

#: The log keeps them in English.
_NOTES = {
    ROLLBACK_NOTE + r"(?P<version>\d+)": "bench_note_back",
    r"the shipped pack": "bench_note_shipped",
    r"the shipped pack, merged with local changes": "bench_note_upgraded",
    r"mined": "bench_note_mined",
    r"import varieties: (?P<file>.*)": "bench_note_varieties",
    r"import sites: (?P<file>.*)": "bench_note_sites",
    r"undo varieties of version (?P<version>\d+)": "bench_note_undo_varieties",
    r"undo sites of version (?P<version>\d+)": "bench_note_undo_sites",
    r"what is sold here": "bench_note_sales",
    r"a trial of the station's": "bench_note_trial",
    r"a trial taken back": "bench_note_trial_removed",
    r"the withdrawal of (?P<name>.+) taken back": "bench_note_reinstated",
    r"(?P<name>\S+(, \S+)*) withdrawn": "bench_note_withdrawn",
    withdrawals.NOTE: "bench_note_standing",
    r"accepted mined proposals: (?P<count>\d+)": "bench_note_accepted",
    r"rejected mined proposals: (?P<count>\d+)": "bench_note_rejected",
    r"reopened decisions on mined rules: (?P<count>\d+)": "bench_note_reopened",
}


def note_in_words(note: str) -> Text:
    for pattern, key in _NOTES.items():
        if found := re.fullmatch(pattern, note):
            return say(key, **found.groupdict())
    return verbatim(note)
