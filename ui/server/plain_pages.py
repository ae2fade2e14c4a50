"""Pages that the server draws itself, with no Streamlit."""

from base64 import b64encode
from hashlib import sha256
from typing import Any

from starlette.requests import Request
from starlette.responses import HTMLResponse

from ...knowledge.wording import Language
from ..render.templates import Macros, language_for_tag, source

#: For all that depends on who asks.
UNCACHED = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}
_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; form-action 'self'; frame-ancestors 'none'"
)


def request_language(request: Request) -> Language:
    return language_for_tag(request.query_params.get("lang") or request.headers.get("accept-language"))


def _response(page: str, status: int, script: str) -> HTMLResponse:
    allowed = (
        f"; script-src 'sha256-{b64encode(sha256(script.encode()).digest()).decode()}'" if script else ""
    )
    headers = UNCACHED | {"Content-Security-Policy": _POLICY + allowed, "Referrer-Policy": "same-origin"}
    return HTMLResponse(page, status, headers)


def drawn_page(request: Request, macro: str, status: int, *arguments: Any, script: str = "") -> HTMLResponse:
    """Draws `FILE.MACRO` of templates/. No script runs on the page but the one given."""
    return _response(Macros(request_language(request)).draw(macro, *arguments), status, script)


def plain_page(request: Request, macro: str, status: int, *arguments: Any) -> HTMLResponse:
    """Draws a macro of templates/plain.html, on which a double tap counts once."""
    script = source("taps.js")
    page = Macros(request_language(request)).draw(f"plain.{macro}", *arguments)
    return _response(page.replace("</head>", f"<script>{script}</script></head>", 1), status, script)
