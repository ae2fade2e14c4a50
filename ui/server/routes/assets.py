"""What pages load besides Streamlit: Leaflet, jQuery, the outlines of places, and polyfills."""

from importlib import import_module

from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from ...actions.store import stored_outlines
from ...render.maps import ASSETS
from ...render.outlines import SCRIPT_PATH, script_of
from ...streamlit_internals.index_page import AppPage, core_js_path
from ...streamlit_internals.kept_replies import KeptReplies
from ..plain_pages import page_script


def _script(text: str | bytes) -> Response:
    return Response(text, 200, {"Cache-Control": "max-age=31536000, immutable"}, "text/javascript")


def _outlines(request: Request) -> Response:
    outlines = stored_outlines(request.path_params["digest"])
    return _script(script_of(outlines)) if outlines else Response(status_code=404)


def asset_routes() -> list[BaseRoute]:
    return [
        *(Mount(path, StaticFiles(directory=import_module(name).BASE_DIR)) for path, name in ASSETS.items()),
        Route(SCRIPT_PATH, _outlines),
        Route(core_js_path(), lambda _: _script(page_script("core-js.min"))),
    ]


def page_middleware() -> list[Middleware]:
    """List what the app's page and its socket pass through, inside the compression."""
    return [Middleware(AppPage), Middleware(KeptReplies)]
