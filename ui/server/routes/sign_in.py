"""The forms that take a password. They are plain posts, as only a response can set an HttpOnly cookie."""

import asyncio
import re
from collections import defaultdict
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import parse_qsl

from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from ....knowledge.errors import Refusal
from ....knowledge.store.accounts import SHORTEST_PASSWORD, TooSoon, typed_twice
from ....knowledge.wording import Text, say
from ...actions import accounts
from ...actions.accounts import SignedIn
from ...addresses import ServerAddresses
from ..cookies import SignInCookies
from ..plain_pages import UNCACHED, plain_page

#: The paths of the forms, which `TlsOnly` keeps off plain HTTP.
PASSWORD_FORMS = ("sign-in", "first-engineer", "password")
LARGEST_FORM = 8192
#: Tries that may queue for a password check. Any more are turned away.
MOST_WAITING = 32

Form = Mapping[str, str]


class _Unread(Refusal):
    def __init__(self, status: int, key: str) -> None:
        self.status = status
        super().__init__(say(key))


def _next(request: Request) -> str:
    """The page to go back to. Only a page's name and a query are taken, so it cannot be another site."""
    wanted = request.query_params.get("next", "")
    return wanted if re.fullmatch(r"[a-z]*(\?[!-~]*)?", wanted) else ""


class SignInRoutes:
    def __init__(self, cookies: SignInCookies, addresses: ServerAddresses) -> None:
        self.cookies, self.addresses = cookies, addresses
        # Threads of their own, so that a flood of tries holds up nothing else.
        self._checking = ThreadPoolExecutor(2, "passwords")
        self._places = asyncio.Semaphore(MOST_WAITING)

    def routes(self) -> list[Route]:
        acts = self._sign_in, self._first_engineer, self._new_password
        return [
            *(self._form(path, act) for path, act in zip(PASSWORD_FORMS, acts, strict=True)),
            Route("/sign-out", self._sign_out, methods=["POST"]),
        ]

    def _sign_in(self, request: Request, form: Form) -> SignedIn:
        return accounts.sign_in(form["name"], form["password"], self.cookies.caller(request))

    def _first_engineer(self, request: Request, form: Form) -> SignedIn:
        caller = self.cookies.caller(request)
        return accounts.first_engineer(
            form["code"], form["name"], typed_twice(form["new"], form["again"]), caller
        )

    def _new_password(self, request: Request, form: Form) -> SignedIn:
        user = self.cookies.user(request.headers)
        user.require("staff")
        return accounts.sign_in(
            user.name, form["password"], self.cookies.caller(request), typed_twice(form["new"], form["again"])
        )

    def _form(self, path: str, act: Callable[[Request, Form], SignedIn]) -> Route:
        def enter(request: Request, form: Form) -> SignedIn:
            signed = act(request, form)
            accounts.sign_out(self.cookies.token(request.headers))
            return signed

        async def respond(request: Request) -> Response:
            form: Form = defaultdict(str)
            if request.method != "POST":
                return await run_in_threadpool(self._page, request, path, form, 200, None)
            try:
                form = await self._read(request)
                if self._places.locked():
                    raise _Unread(503, "sign_in_busy")
                async with self._places:
                    signed = await asyncio.wrap_future(self._checking.submit(enter, request, form))
            except Refusal as refusal:
                status = 429 if isinstance(refusal, TooSoon) else getattr(refusal, "status", 400)
                page = await run_in_threadpool(self._page, request, path, form, status, refusal.text)
                if isinstance(refusal, TooSoon):
                    page.headers["Retry-After"] = str(refusal.seconds)
                return page
            response = RedirectResponse(f"./{_next(request)}", 303, UNCACHED)
            self.cookies.admit(request, response, signed)
            return response

        return Route(f"/{path}", respond, methods=["GET", "POST"])

    def _page(self, request: Request, path: str, form: Form, status: int, refused: Text | None) -> Response:
        try:
            first = accounts.needs_engineer()
            user = accounts.user_of_cookie(self.cookies.token(request.headers))
        except Refusal as refusal:
            return plain_page(request, "refused", 503, refusal.text, None)
        if not {"first-engineer": first, "password": user.may("staff")}.get(path, True):
            return RedirectResponse(f"./sign-in?{request.url.query}", 303, UNCACHED)
        # The plain port cannot see a sign-in, so its pages send here staff who have one.
        sent_here = request.method == "GET" and "next" in request.query_params and self._plain_url(request)
        if path == "sign-in" and sent_here and user.may("staff"):
            return RedirectResponse(f"./{_next(request)}", 303, UNCACHED)
        shown = {"refused": refused, "next": _next(request), "first": first, "least": SHORTEST_PASSWORD}
        typed = {"name": user.name if path == "password" else form["name"], "code": form["code"]}
        return plain_page(request, path.replace("-", "_"), status, shown | typed)

    def _plain_url(self, request: Request) -> str | None:
        return self.addresses.plain_url(request.scope["scheme"], request.headers.get("host", ""))

    async def _read(self, request: Request) -> Form:
        if not self.cookies.is_own(request.headers):
            raise _Unread(403, "form_from_elsewhere")
        body = b""
        try:
            async for chunk in request.stream():
                if len(body := body + chunk) > LARGEST_FORM:
                    raise _Unread(413, "form_too_large")
        except ClientDisconnect as gone:
            raise _Unread(400, "page_failed") from gone
        return defaultdict(str, parse_qsl(body.decode(errors="replace")))

    async def _sign_out(self, request: Request) -> Response:
        try:
            await self._read(request)
            await run_in_threadpool(accounts.sign_out, self.cookies.token(request.headers))
        except Refusal as refusal:
            return plain_page(request, "refused", getattr(refusal, "status", 503), refusal.text, None)
        response = RedirectResponse(f"{self._plain_url(request) or '.'}/{_next(request)}", 303, UNCACHED)
        self.cookies.dismiss(request, response)
        return response
