"""Pages that the server draws itself, with no Streamlit."""

from base64 import b64encode
from functools import cache
from hashlib import sha256
from importlib.resources import files
from typing import Any

from starlette.requests import Request
from starlette.responses import HTMLResponse

from ...knowledge.wording import Language
from ..app.context import language_of, markup

#: For all that depends on who asks.
UNCACHED = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}
_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; form-action 'self'; frame-ancestors 'none'"
)


@cache
def page_script(name: str) -> str:
    """Read a script of templates/page/."""
    return files("grainsage.ui").joinpath("templates", "page", f"{name}.js").read_text(encoding="utf-8")


def request_language(request: Request) -> Language:
    return language_of(request.query_params.get("lang") or request.headers.get("accept-language"))


def _response(page: str, status: int, script: str) -> HTMLResponse:
    allowed = (
        f"; script-src 'sha256-{b64encode(sha256(script.encode()).digest()).decode()}'" if script else ""
    )
    headers = UNCACHED | {"Content-Security-Policy": _POLICY + allowed, "Referrer-Policy": "same-origin"}
    return HTMLResponse(page, status, headers)


def drawn_page(request: Request, macro: str, status: int, *arguments: Any, script: str = "") -> HTMLResponse:
    """Draws `FILE.MACRO` of templates/. No script runs on the page but the one given."""
    return _response(markup(macro, request_language(request), None, *arguments), status, script)


def plain_page(request: Request, macro: str, status: int, *arguments: Any) -> HTMLResponse:
    """Draws a macro of templates/plain.html, on which a double tap counts once."""
    script = page_script("taps")
    page = markup(f"plain.{macro}", request_language(request), None, *arguments)
    return _response(page.replace("</head>", f"<script>{script}</script></head>", 1), status, script)
