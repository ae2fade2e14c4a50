"""Serves Streamlit's page with our own scripts in it, and with notices for a browser that cannot run it."""

import re
from hashlib import sha256
from pathlib import Path

from starlette.datastructures import Headers
from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse, RedirectResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from streamlit import file_util

from ...knowledge.wording import LANGUAGES, say
from ..render.templates import Macros, source
from .elements import static

_BANNERS = ("offline", "no_reply", "busy", "not_sent", "unsure", "double", "unseen")
_NOTICES = ("loading", "too-old", "not-loaded", "no-scripts")


def _fingerprint(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:16]


def _polyfill_path() -> str:
    return f"/assets/core-js.{_fingerprint(static('core-js.min.js'))}.js"


def polyfill_route() -> Route:
    """Serves core-js for old browsers, at an address that changes when the file does."""
    headers = {"Cache-Control": "max-age=31536000, immutable"}
    return Route(
        _polyfill_path(), lambda _: Response(static("core-js.min.js"), 200, headers, "text/javascript")
    )


def _with_our_parts(page: str) -> str:
    scripts = [static("page.js"), source("taps.js"), static("connection.js")]
    words = {each: {key: say(f"frame_{key}")[each] for key in _BANNERS} for each in LANGUAGES}
    keys = {name: f"frame_{name.replace('-', '_')}" for name in _NOTICES}
    texts = {name: (say(key), say(f"{key}_advice")) for name, key in keys.items()}
    macros = Macros("zh")
    head = macros.draw("start.head", static("old_browsers.js"), f".{_polyfill_path()}", words, scripts)
    notices = macros.draw("start.notices", texts, sorted(LANGUAGES, reverse=True))
    page = re.sub(r"(?s)<noscript>.*</noscript>", "", page)
    page = page.replace("<title>Streamlit</title>", f"<title>grainsage</title>{head}")
    page = page.replace("<body>", '<body class="gs-app">')
    return page.replace('<div id="root">', f'<div id="root">{notices}')


class IndexPage:
    """ASGI middleware that serves our page in the place of Streamlit's.

    Streamlit gives its page at any unknown address, so it is known by its ETag.
    """

    def __init__(self, app: ASGIApp) -> None:
        index = Path(file_util.get_static_dir(), "index.html")
        self.app, self._page = app, _with_our_parts(index.read_text(encoding="utf-8"))
        self._their_tag = FileResponse(index, stat_result=index.stat()).headers["etag"]
        self._tag = f'"{_fingerprint(self._page)}"'

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["path"].startswith("/static/"):
            await self.app(scope, receive, send)
            return
        replaced = False

        async def replacing(message: Message) -> None:
            nonlocal replaced
            if message["type"] == "http.response.start":
                replaced = Headers(raw=message.get("headers", [])).get("etag") == self._their_tag
            if not replaced:
                await send(message)

        await self.app(scope, receive, replacing)
        if replaced:
            await self._response(Request(scope))(scope, receive, send)

    def _response(self, request: Request) -> Response:
        if request.scope["path"].count("/") > 1:  # the page names its scripts relatively, and would find none
            return RedirectResponse(f"/?{request.url.query}".removesuffix("?"))
        headers = {"Cache-Control": "no-cache", "ETag": self._tag}
        if self._tag in request.headers.get("if-none-match", ""):
            return Response(None, 304, headers)
        return HTMLResponse(self._page, 200, headers)
