"""Mining a pack, in the store or in a folder."""

from pathlib import Path

from ...knowledge.documents import MINED_FOLDER, Files
from ...knowledge.errors import Refusal
from ...knowledge.folders import read_folder
from ...knowledge.loading import load_pack
from ...miner.varieties import Findings, mine
from . import rules
from .knowledge import knowledge, published
from .rights import User


def _remined(files: Files) -> tuple[Findings, Files]:
    pack = load_pack(files)
    if not pack.mining:
        raise Refusal(f"{pack.settings.name} has no `mining` section, so there is nothing to look for")
    findings = mine(pack)
    written = {path: text for path, text in files.items() if not path.startswith(MINED_FOLDER)}
    return findings, written | findings.files()


def mine_published(pack: str, author: str) -> tuple[Findings, str]:
    """The findings, and what became of them."""
    with knowledge() as store:
        latest = published(store, pack)
        files = store.files(latest)
    findings, files = _remined(files)
    try:
        return findings, str(rules.publish(User(author, "engineer"), files, "mined", latest))
    except rules.Unpublishable as failing:
        way = "Run `rules export DIR` and `mine --folder DIR`, review those cases, then `rules publish DIR`."
        raise Refusal(f"{failing}\n{way}") from None


def mine_folder(folder: Path) -> tuple[Findings, str]:
    findings, files = _remined(read_folder(folder))
    load_pack(files)
    try:
        (folder / MINED_FOLDER).mkdir(exist_ok=True)
        for path, text in findings.files().items():
            (folder / path).write_bytes(text.encode())
    except OSError as error:
        raise Refusal(f"cannot write to {folder}: {error.strerror}") from error
    return findings, f"Wrote {', '.join(findings.files())} in {folder}."
