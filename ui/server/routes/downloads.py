"""The downloads of projects, tables and batches, with rights checked at each request.

Streamlit's own addresses for files are open to all, so they are not used.
"""

from collections.abc import Callable
from urllib.parse import quote, urlencode

from anyio import CapacityLimiter, to_thread
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from ....knowledge.errors import Refusal
from ....knowledge.wording import Language, listed, say
from ...actions import batch, catalogue, depot_tables, projects
from ...actions.rights import NotAllowed, User
from ...actions.store import find_adviser
from ...render.report import report_html
from ...render.workbook import workbook
from ..cookies import SignInCookies
from ..plain_pages import UNCACHED, plain_page, request_language

#: A large export takes much time and memory. Those that wait hold none of the threads that answer the API.
BUILT_AT_ONCE = 3
_BUILDING = CapacityLimiter(BUILT_AT_ONCE)

_MEDIA = {
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "csv": "text/csv",
    "html": "text/html",
}


def _batch_template(user: User, name: str, language: Language) -> bytes:
    user.require("staff")
    if (adviser := find_adviser(pack := name.removesuffix("-fields"))) is None:
        raise Refusal(say("batch_no_pack", typed=pack))
    return batch.template(user, adviser.pack, language, excel=True)


Build = Callable[[User, str, Language], bytes | str]
_FILES: dict[str, dict[str, Build]] = {
    "project": {
        "xlsx": lambda user, name, language: workbook(projects.project(user, name), language),
        "html": lambda user, name, language: report_html(projects.project(user, name), language),
    },
    "table": {"xlsx": lambda user, name, _: depot_tables.export_table(user, name, excel=True)},
    "catalogue": {
        "xlsx": lambda user, name, _: catalogue.export(user, *_pack_table(name), excel=True),
        "csv": lambda user, name, _: catalogue.export(user, *_pack_table(name), excel=False),
    },
    "blank": {"xlsx": lambda user, name, language: catalogue.template(user, *_pack_table(name), language)},
    "batch": {"xlsx": batch.workbook},
    "batch-template": {"xlsx": _batch_template},
}


def _pack_table(name: str) -> tuple[str, str]:
    """Reads the pack and the table from a name such as maize-varieties or maize-varieties.template."""
    pack, _, kind = name.partition(".")[0].rpartition("-")
    if kind not in catalogue.KINDS:
        raise Refusal(say("file_kind", path=name, choices=listed(catalogue.KINDS)))
    return pack, kind


#: The page that offers a file of this name, and its query.
Origin = Callable[[str], tuple[str, dict[str, str]]]


def _catalogue_page(name: str) -> tuple[str, dict[str, str]]:
    return "catalogue", {"pack": _pack_table(name)[0]}


_ORIGINS: dict[str, Origin] = {
    "project": lambda _: ("depots", {}),
    "table": lambda _: ("tables", {}),
    "catalogue": _catalogue_page,
    "blank": _catalogue_page,
    "batch": lambda name: ("batch", {"batch": name}),
    "batch-template": lambda name: ("batch", {"pack": name.removesuffix("-fields")}),
}


def _route(cookies: SignInCookies, what: str, kinds: dict[str, Build], origin: Origin) -> Route:
    """Makes the route of one download. Whoever is refused can sign in, and is then back on its page."""

    def respond(request: Request) -> Response:
        name, kind = (request.query_params.get(key, "") for key in ("name", "kind"))
        language = request_language(request)
        try:
            if kind not in kinds:
                raise Refusal(say("file_kind", path=f"{name}.{kind}", choices=listed(kinds)))
            content = kinds[kind](cookies.user(request.headers), name, language)
        except (projects.NoSuchProject, NotAllowed) as refusal:
            gone = isinstance(refusal, projects.NoSuchProject)
            page, query = origin(name)
            back = f"{page}?{urlencode(query | {'lang': language})}"
            sign_in = f"./sign-in?{urlencode({'next': back, 'lang': language})}"
            text = say("project_gone") if gone else refusal.text
            return plain_page(request, "refused", 404 if gone else 403, text, sign_in)
        except Refusal as refusal:
            return plain_page(request, "refused", 400, refusal.text, None)
        saved_as = f"attachment; filename*=UTF-8''{quote(name.strip(), safe='')}.{kind}"
        return Response(content, 200, UNCACHED | {"Content-Disposition": saved_as}, _MEDIA[kind])

    async def in_turn(request: Request) -> Response:
        return await to_thread.run_sync(respond, request, limiter=_BUILDING)

    return Route(f"/download-{what}", in_turn)


def download_routes(cookies: SignInCookies) -> list[Route]:
    return [_route(cookies, what, kinds, _ORIGINS[what]) for what, kinds in _FILES.items()]
