"""The batch page's downloads: the template, and a result, which only the user who ran it gets."""

from starlette.routing import Route

from ....knowledge.errors import Refusal
from ....knowledge.wording import Language, say
from ...actions import batch
from ...actions.rights import User
from ...actions.store import find_adviser
from ..cookies import Gate
from .downloads import download_route


def _template(user: User, name: str, language: Language) -> bytes:
    user.require("staff")
    if (adviser := find_adviser(pack := name.removesuffix("-fields"))) is None:
        raise Refusal(say("batch_no_pack", typed=pack))
    return batch.template(user, adviser.pack, language, excel=True)


def batch_routes(gate: Gate) -> list[Route]:
    return [
        download_route(gate, "batch", {"xlsx": batch.workbook}, lambda name: ("batch", {"batch": name})),
        download_route(
            gate,
            "batch-template",
            {"xlsx": _template},
            lambda name: ("batch", {"pack": name.removesuffix("-fields")}),
        ),
    ]
