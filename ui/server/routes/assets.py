"""What pages load besides Streamlit: Leaflet, jQuery, the outlines of places, and polyfills."""

from collections.abc import Callable
from functools import partial
from importlib import import_module

from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from ...render.maps import ASSETS
from ...render.outlines import SCRIPT_PATHS, script_of
from ..plain_pages import page_script
from .app_page import AppPage, core_js_path
from .replies import KeptReplies


def _script(read: Callable[[str], str | bytes], name: str, _: Request) -> Response:
    return Response(read(name), 200, {"Cache-Control": "max-age=31536000, immutable"}, "text/javascript")


def asset_routes() -> list[BaseRoute]:
    return [
        *(Mount(path, StaticFiles(directory=import_module(name).BASE_DIR)) for path, name in ASSETS.items()),
        *(Route(path, partial(_script, script_of, name)) for name, path in SCRIPT_PATHS.items()),
        Route(core_js_path(), partial(_script, page_script, "core-js.min")),
    ]


def page_middleware() -> list[Middleware]:
    """List what the app's page and its socket pass through, inside the compression."""
    return [Middleware(AppPage), Middleware(KeptReplies)]
