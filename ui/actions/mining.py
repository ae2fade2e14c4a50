"""Mining a written pack, in a draft, the store or a folder. The rules that it finds are only proposed."""

from contextlib import suppress
from pathlib import Path

from ...knowledge.errors import BrokenPack, Refusal
from ...knowledge.pack.documents import Files
from ...knowledge.pack.loading import load_pack
from ...knowledge.pack.model import Pack
from ...knowledge.wording import say
from ...miner.varieties import Findings, mine, reads_of
from . import drafts, late, proposals
from .drafts import Workspace
from .proposals import Saved, Source
from .publishing import despite_others
from .rights import User


def _mined(pack: Pack) -> Findings:
    if not pack.mining:
        raise Refusal(say("mining_nothing_asked", pack=pack.settings.name))
    return mine(pack)


def mine_source(user: User, source: Source, consent: late.Consent = late.refuse) -> tuple[Findings, Saved]:
    """What was published meanwhile, or written into the folder, stays."""
    user.require("engineer")
    pack, folder = load_pack(source.files), source.origin if isinstance(source.origin, Path) else None
    findings = _mined(pack)

    def attempt() -> Saved:
        now = proposals.source(user, pack.settings.name, folder)
        _check_still_true(pack, source.files, now.files)
        return proposals.save(user, now, findings.into(now.files), "mined", consent)

    return findings, despite_others(attempt)


def mine_draft(user: User, work: Workspace) -> Workspace:
    """The store is not locked while the miner runs; what was changed or decided meanwhile stays."""
    user.require("engineer")
    if work.adviser is None:
        raise Refusal(say("mining_draft_broken"))
    pack = work.adviser.pack
    findings = _mined(pack)

    def change(files: Files) -> Files:
        _check_still_true(pack, work.files, files)
        return findings.into(files)

    return drafts.edit(user, work, change)


def _check_still_true(mined: Pack, files: Files, now: Files) -> None:
    """Refuses only if something that the miner read has changed."""
    with suppress(BrokenPack):
        if now == files or reads_of(load_pack(now)) == reads_of(mined):
            return
    raise Refusal(say("mining_overtaken"))
