"""The limits on every request: its length, who may upload, and how much one client address may ask."""

import asyncio
import math
import time
from collections import Counter
from dataclasses import dataclass

from limits import RateLimitItem, RateLimitItemPerMinute, RateLimitItemPerSecond
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ...inference.advice.links import LONGEST_LINK
from ...knowledge.errors import Refusal
from ...knowledge.wording import Text, say
from ..actions.depot_tables import LARGEST_UPLOAD_MB
from ..streamlit_internals.settings import UPLOAD_PATH
from .api.refusals import LARGEST_BODY, ModelResponse, Refused
from .cookies import SignInCookies, client_address
from .plain_pages import plain_page

#: A request's first line and headers.
LARGEST_HEAD = 64 * 2**10
#: A page sends all that is typed on it in one message. The longest paste of notices takes 0.6 MB.
LARGEST_SOCKET_MESSAGE = 4 * 2**20


@dataclass(frozen=True)
class Allowance:
    """What one address may ask of one kind.

    Past a rate by the second a request waits its turn, so a program that awaits each answer is never refused,
    however fast the server is. Past a rate by the minute, or with too many under way, it is refused.
    """

    kind: str
    rate: RateLimitItem
    at_once: int


API = Allowance("api", RateLimitItemPerSecond(300), 128)
SHEETS = Allowance("sheets", RateLimitItemPerMinute(1200), 128)
DOWNLOADS = Allowance("downloads", RateLimitItemPerMinute(240), 64)
UPLOADS = Allowance("uploads", RateLimitItemPerMinute(240), 64)
#: Each open page holds one socket.
PAGES = Allowance("pages", RateLimitItemPerSecond(100), 1000)
TAPS = RateLimitItemPerSecond(300)

#: By the start of the path. The rest are static files, and the sign-in forms, which count their own tries.
_ALLOWANCES = {"/api": API, "/advice-sheet": SHEETS, "/download-": DOWNLOADS, UPLOAD_PATH: UPLOADS}


class _TurnedAway(Exception):
    def __init__(self, status: int, field: str | None, text: Text, retry_after: int = 0) -> None:
        self.status, self.field, self.text = status, field, text
        self.headers = {"Retry-After": str(retry_after)} if retry_after else {}


def _too_many(seconds: int) -> _TurnedAway:
    return _TurnedAway(429, None, say("too_many_requests", seconds=seconds), seconds)


class RateLimits:
    """ASGI middleware that enforces the limits. It remembers an address for a minute at most."""

    def __init__(self, app: ASGIApp, cookies: SignInCookies) -> None:
        self.app, self.cookies = app, cookies
        self._rates = FixedWindowRateLimiter(MemoryStorage())
        self._under_way = Counter[tuple[str, str]]()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket":
            await self._socket(scope, receive, send)
        elif scope["type"] == "http":
            await self._request(scope, receive, send)
        else:
            await self.app(scope, receive, send)

    async def _request(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope)
        allowance = next(
            (each for start, each in _ALLOWANCES.items() if scope["path"].startswith(start)), None
        )
        try:
            await self._check(request, allowance)
            await (
                self._within(allowance, scope, receive, send) if allowance else self.app(scope, receive, send)
            )
        except _TurnedAway as refusal:
            await _answer(request, refusal, allowance)(scope, receive, send)

    async def _check(self, request: Request, allowance: Allowance | None) -> None:
        """A body of no declared length is counted by the route that reads it. No other route holds one."""
        if len(request.scope["raw_path"]) + len(request.scope["query_string"]) > LONGEST_LINK:
            raise _TurnedAway(414, "path", say("link_too_long", limit=LONGEST_LINK))
        declared = int(request.headers.get("content-length", 0))
        if allowance is not UPLOADS:
            if declared > LARGEST_BODY:
                raise _TurnedAway(413, "body", say("api_too_large", limit=LARGEST_BODY // 2**10))
            return
        # Streamlit would keep any number of files for any open page, though only staff are offered an upload.
        try:
            (await run_in_threadpool(self.cookies.user, request.headers)).require("staff")
        except Refusal as refusal:
            raise _TurnedAway(403, None, refusal.text) from None
        if declared > LARGEST_UPLOAD_MB * 2**20:
            raise _TurnedAway(413, "body", say("upload_too_large", limit=LARGEST_UPLOAD_MB))

    async def _socket(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def paced() -> Message:
            message = await receive()
            if message["type"] == "websocket.receive":
                if message.get("bytes") is None:  # no page sends text, and Streamlit would log a traceback
                    return {"type": "websocket.disconnect", "code": 1003}
                await self._take_turn(TAPS, "taps", client_address(scope))
            return message

        try:
            await self._within(PAGES, scope, paced, send)
        except _TurnedAway as refusal:
            await Response(refusal.text.en, refusal.status, refusal.headers)(scope, receive, send)

    async def _within(self, allowance: Allowance, scope: Scope, receive: Receive, send: Send) -> None:
        key = allowance.kind, client_address(scope)
        if self._under_way[key] >= allowance.at_once:
            raise _too_many(1)
        self._under_way[key] += 1
        try:
            await self._take_turn(allowance.rate, *key)
            await self.app(scope, receive, send)
        finally:
            self._under_way[key] -= 1
            if not self._under_way[key]:
                del self._under_way[key]

    async def _take_turn(self, rate: RateLimitItem, *key: str) -> None:
        while not self._rates.hit(rate, *key):
            wait = self._rates.get_window_stats(rate, *key).reset_time - time.time()
            if not isinstance(rate, RateLimitItemPerSecond):
                raise _too_many(max(1, math.ceil(wait)))
            await asyncio.sleep(min(wait, 1))


def api_refusal(request: Request, status: int, field: str | None, text: Text) -> Response:
    """Refuse in the API's shape, before the API has seen the request."""
    error = text["en" if request.query_params.get("lang") == "en" else "zh"]
    return ModelResponse(Refused(error=error, field=field, choices=[]), status)


def _answer(request: Request, refusal: _TurnedAway, allowance: Allowance | None) -> Response:
    if allowance is API:
        answer = api_refusal(request, refusal.status, refusal.field, refusal.text)
    else:
        answer = plain_page(request, "refused", refusal.status, refusal.text, None)
    answer.headers.update(refusal.headers)
    return answer
