"""The JSON API. A program says who it is with `Authorization: Bearer TOKEN`, never by a cookie."""

from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.routing import Route

from ..knowledge.errors import Refusal
from .actions.signing_in import NotKnown, user_of_bearer
from .plain_pages import UNCACHED


def _me(request: Request) -> JSONResponse:
    try:
        user = user_of_bearer(request.headers.get("authorization"))
    except NotKnown as refusal:
        return JSONResponse({"error": refusal.text.en}, 401, UNCACHED | {"WWW-Authenticate": "Bearer"})
    except Refusal as refusal:
        return JSONResponse({"error": refusal.text.en}, 503, UNCACHED)
    return JSONResponse({"name": user.name or None, "role": user.role}, 200, UNCACHED)


API_ROUTES = [Route("/api/me", _me)]
