"""Mining a written pack, in a draft, the store or a folder. The rules that it finds are only proposed."""

from ...knowledge.documents import MINED_FOLDER, Files
from ...knowledge.errors import Refusal
from ...knowledge.loading import load_pack
from ...knowledge.pack import Pack
from ...knowledge.wording import say
from ...miner.varieties import Findings, mine
from . import drafts
from .drafts import Workspace
from .proposals import Outcome, Source, save
from .rights import User


def _mined(pack: Pack) -> Findings:
    if not pack.mining:
        raise Refusal(say("mining_nothing_asked", pack=pack.settings.name))
    return mine(pack)


def mine_source(user: User, source: Source) -> tuple[Findings, Outcome]:
    user.require("engineer")
    findings = _mined(load_pack(source.files))
    return findings, save(user, source, findings.into(source.files), "mined")


def mine_draft(user: User, work: Workspace) -> Workspace:
    """The store is not locked while the miner runs; what was decided meanwhile stays."""
    user.require("engineer")
    if work.adviser is None:
        raise Refusal(say("mining_draft_broken"))
    findings = _mined(work.adviser.pack)

    def change(files: Files) -> Files:
        if _written(files) != _written(work.files):
            raise Refusal(say("mining_overtaken"))
        return findings.into(files)

    return drafts.edit(user, work, change)


def _written(files: Files) -> Files:
    return {path: text for path, text in files.items() if not path.startswith(MINED_FOLDER)}
