"""Pages that the server draws itself, with no Streamlit and no script."""

from typing import Any

from starlette.requests import Request
from starlette.responses import HTMLResponse

from ..knowledge.wording import Language
from .pages.visit import language_of, markup

#: For all that depends on who asks.
UNCACHED = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}
_HEADERS = UNCACHED | {
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'unsafe-inline'; img-src data:; "
        "form-action 'self'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "same-origin",
}


def request_language(request: Request) -> Language:
    return language_of(request.query_params.get("lang") or request.headers.get("accept-language"))


def plain_page(request: Request, macro: str, status: int, *arguments: Any) -> HTMLResponse:
    """Draws a macro of templates/plain.html."""
    return HTMLResponse(
        markup(f"plain.{macro}", request_language(request), None, *arguments), status, _HEADERS
    )
