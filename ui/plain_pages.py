"""Pages that the server draws itself, with no Streamlit and no script."""

from typing import Any

from starlette.requests import Request
from starlette.responses import HTMLResponse

from ..knowledge.wording import Language, Text, say
from .pages.visit import TEMPLATES, language_of

#: For all that depends on who asks.
UNCACHED = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}
_HEADERS = UNCACHED | {
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'unsafe-inline'; img-src data:; form-action 'self'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "same-origin",
}


def request_language(request: Request) -> Language:
    return language_of(request.query_params.get("lang") or request.headers.get("accept-language"))


def plain_page(request: Request, macro: str, status: int, *arguments: Any) -> HTMLResponse:
    """Draws a macro of templates/plain.html."""
    language = request_language(request)

    def words(text: Text | str, /, **parts: object) -> str:
        return (text if isinstance(text, Text) else say(text, **parts))[language]

    macros = TEMPLATES.get_template("plain.html").make_module({"t": words, "language": language})
    return HTMLResponse(str(getattr(macros, macro)(*arguments)), status, _HEADERS)
