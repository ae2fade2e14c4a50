"""Answers as JSON, and every refusal in one shape that names the field at fault."""

import json
import logging
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from fastapi import Request
from fastapi.exceptions import RequestValidationError
from pydantic import Field
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ....inference.advice.report import JsonModel, Option
from ....knowledge.errors import Refusal
from ....knowledge.pack.names import NoMatch
from ....knowledge.wording import Language, Text, listed, say
from ...actions.accounts import NotKnown
from ..plain_pages import UNCACHED

LARGEST_BODY = 256 * 1024
#: A field's name is the caller's own text, so it is cut short here.
_LONGEST_FIELD = 100

#: pydantic's kinds of error, and the sentence for each. Any other is `api_wrong_type`.
_FAULTS = {
    "missing": "api_missing",
    "extra_forbidden": "api_unknown_key",
    "literal_error": "api_not_among",
    "greater_than_equal": "api_too_low",
    "less_than_equal": "api_too_high",
    "string_too_long": "api_too_long",
    "too_long": "api_too_many",
    "string_unicode": "api_not_unicode",
    "string_type": "api_not_text",
    "int_type": "api_not_whole",
    "int_parsing": "api_not_whole",
    "list_type": "api_not_list",
    "dict_type": "api_not_object",
    "model_attributes_type": "api_not_object",
}


class Refused(JsonModel):
    error: str = Field(description="What is wrong, in the request's language.")
    field: str | None = Field(
        description="The key, parameter or header at fault. Null only with status 503.",
        examples=["answers.county"],
    )
    choices: list[Option] = Field(
        description="For a name that fits nothing or several things: the nearest that are valid."
    )


class ModelResponse(JSONResponse):
    """A model as a response that is never cached. FastAPI does not validate it again."""

    def __init__(
        self, content: JsonModel, status_code: int = 200, headers: Mapping[str, str] | None = None
    ) -> None:
        super().__init__(content, status_code, UNCACHED | dict(headers or {}))

    def render(self, content: JsonModel) -> bytes:
        # A refusal may repeat half of a surrogate pair, which UTF-8 cannot carry.
        text = json.dumps(content.as_dict(), ensure_ascii=False, allow_nan=False, separators=(",", ":"))
        return text.encode(errors="replace")


class BadField(Exception):
    def __init__(self, field: str, refusal: Refusal, status: int) -> None:
        self.field, self.refusal, self.status = field, refusal, status


@contextmanager
def blaming(field: str, status: int = 422, kind: type[Refusal] = Refusal) -> Iterator[None]:
    """Turns a refusal inside into a response that names this field."""
    try:
        yield
    except kind as refusal:
        raise BadField(field, refusal, status) from None


def limiting_body(app: ASGIApp) -> ASGIApp:
    """Refuses a body that is too large.

    FastAPI's own `max_body_size` answers a declared length in plain text, past every handler.
    """

    async def limited(scope: Scope, receive: Receive, send: Send) -> None:
        size = 0

        async def counted() -> Message:
            nonlocal size
            message = await receive()
            if (size := size + len(message.get("body", b""))) > LARGEST_BODY:
                raise HTTPException(413)
            return message

        await app(scope, counted, send)

    return limited


def _language(request: Request, body: object = None) -> Language:
    wanted = body.get("lang") if isinstance(body, dict) else getattr(request.state, "language", None)
    return "en" if (wanted or request.query_params.get("lang")) == "en" else "zh"


def _refused(
    status: int,
    language: Language,
    field: str | None,
    text: Text,
    headers: Mapping[str, str] | None = None,
    choices: Mapping[str, Text] | None = None,
) -> ModelResponse:
    refused = Refused(error=text[language], field=field, choices=Option.each(choices or {}, language))
    return ModelResponse(refused, status, headers)


async def _bad_field(request: Request, fault: BadField) -> ModelResponse:
    field, refusal = fault.field[:_LONGEST_FIELD], fault.refusal
    choices = refusal.choices if isinstance(refusal, NoMatch) else None
    return _refused(fault.status, _language(request), field, refusal.text, choices=choices)


async def _bad_shape(request: Request, error: RequestValidationError) -> ModelResponse:
    language, fault = _language(request, error.body), error.errors()[0]
    place, *path = fault["loc"]
    if fault["type"] == "json_invalid":
        return _refused(400, language, "body", say("api_not_json_at", at=path[0]))
    if isinstance(error.body, bytes):
        return _refused(415, language, "Content-Type", say("api_content_type"))
    field = ".".join(str(part) for part in path if part != "[key]")[:_LONGEST_FIELD] or place
    limit = next((value for key, value in fault.get("ctx", {}).items() if key != "field_type"), None)
    if fault["type"] == "literal_error":  # pydantic has joined the choices in English
        limit = listed(re.findall(r"'.*?'", str(limit)), en=" or ", zh=" 或 ")
    text = say(_FAULTS.get(fault["type"], "api_wrong_type"), field=field, limit=limit)
    return _refused(422, language, field, text)


async def _bad_request(request: Request, error: HTTPException) -> ModelResponse:
    status = error.status_code
    field, key = {
        404: ("path", "api_no_route"),
        405: ("method", "api_no_method"),
        413: ("body", "api_too_large"),
    }.get(status, ("body", "api_not_json"))
    return _refused(status, _language(request), field, say(key, limit=LARGEST_BODY // 1024), error.headers)


async def _not_known(request: Request, refusal: NotKnown) -> ModelResponse:
    return _refused(401, _language(request), "Authorization", refusal.text, {"WWW-Authenticate": "Bearer"})


async def _unavailable(request: Request, refusal: Refusal) -> ModelResponse:
    """No field is at fault, so the store is. Its path is for the log, not for callers."""
    logging.getLogger(__name__).warning("%s", refusal)
    return _refused(503, _language(request), None, say("api_unavailable"))


HANDLERS: dict[Any, Any] = {
    BadField: _bad_field,
    RequestValidationError: _bad_shape,
    HTTPException: _bad_request,
    NotKnown: _not_known,
    Refusal: _unavailable,
}

REFUSALS: dict[int | str, dict[str, Any]] = {
    "4XX": {
        "model": Refused,
        "description": "400: not JSON. 401: a wrong token. 403: a token over plain HTTP. "
        "404: no such pack, project, class or variety. "
        "413: too large a body. 414: too long an address. 415: not sent as JSON. "
        "422: a value that cannot be used. 429: too many requests at once; see Retry-After.",
    },
    503: {"model": Refused, "description": "The store cannot be read."},
}
