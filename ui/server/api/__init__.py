"""The JSON API. A program says who it is with `Authorization: Bearer TOKEN`, never by a cookie."""

from importlib.metadata import version

from fastapi import APIRouter, Depends, FastAPI
from starlette.convertors import PathConvertor, register_url_convertor
from starlette.middleware import Middleware
from starlette.routing import Route

from ....inference.advice.report import JsonModel
from ...actions.rights import Role
from . import consulting, packs, projects, varieties
from .callers import Caller, caller
from .refusals import HANDLERS, REFUSALS, ModelResponse, limiting_body

_router = APIRouter(prefix="/api", dependencies=[Depends(caller)], responses=REFUSALS)
for _part in (consulting, packs, varieties, projects):
    _router.include_router(_part.router)


class Me(JsonModel):
    name: str | None
    role: Role


@_router.get("/me", response_model=Me)
def me(user: Caller) -> ModelResponse:
    """Whose token this is. With none, the caller is a farmer."""
    return ModelResponse(Me(name=user.name or None, role=user.role))


class _Api(FastAPI):
    def openapi(self) -> dict[str, object]:
        """The OpenAPI document, with an empty requirement added to say that a token is optional."""
        schema = super().openapi()
        for operation in (operation for path in schema["paths"].values() for operation in path.values()):
            operation["security"] = [{}, {"token": []}]
        return schema


_app = _Api(
    title="grainsage",
    summary="Advice on varieties, and the classes of grain depots. No call keeps or changes anything.",
    version=version("grainsage"),
    openapi_url="/api/openapi.json",
    docs_url=None,  # both pages load their scripts from outside
    redoc_url=None,
    redirect_slashes=False,
    exception_handlers=HANDLERS,
    generate_unique_id_function=lambda route: route.name,
    middleware=[Middleware(limiting_body)],
    telemetry={"auto_configure": False, "tracing": False, "metrics": False, "logs": False},
)
_app.include_router(_router)


class _Rest(PathConvertor):
    """Matches the rest of a path.

    Starlette's `path` stops at a line break, so such an address would get Streamlit's answer.
    """

    regex = "(?s:.*)"


register_url_convertor("rest", _Rest())
# Under a Mount, the OpenAPI document's paths would lack their /api.
API_ROUTES = [Route("/api", _app), Route("/api/{rest:rest}", _app)]
