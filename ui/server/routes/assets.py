"""What pages load besides Streamlit: Leaflet, jQuery and the outlines of places."""

from importlib import import_module

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from ...actions.store import stored_outlines
from ...render.maps import ASSETS
from ...render.outlines import SCRIPT_PATH, script_of


def _outlines(request: Request) -> Response:
    outlines = stored_outlines(request.path_params["digest"])
    if not outlines:
        return Response(status_code=404)
    return Response(
        script_of(outlines), 200, {"Cache-Control": "max-age=31536000, immutable"}, "text/javascript"
    )


def asset_routes() -> list[BaseRoute]:
    return [
        *(Mount(path, StaticFiles(directory=import_module(name).BASE_DIR)) for path, name in ASSETS.items()),
        Route(SCRIPT_PATH, _outlines),
    ]
