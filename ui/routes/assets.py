"""What the maps load: Leaflet, jQuery and the outlines of places."""

from functools import partial
from importlib import import_module

from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from ..maps import ASSETS
from ..outlines import SCRIPT_PATHS, script_of


def _outlines(name: str, _: Request) -> Response:
    return Response(script_of(name), 200, {"Cache-Control": "max-age=31536000, immutable"}, "text/javascript")


def asset_routes() -> list[BaseRoute]:
    return [
        *(Mount(path, StaticFiles(directory=import_module(name).BASE_DIR)) for path, name in ASSETS.items()),
        *(Route(path, partial(_outlines, name)) for name, path in SCRIPT_PATHS.items()),
    ]


def page_middleware() -> list[Middleware]:
    """List what the app's page passes through on its way out, before it is compressed."""
    return []
