"""Keeps passwords, cookies and tokens off plain HTTP beyond loopback, in front of every route and socket."""

from contextlib import suppress
from urllib.parse import urlsplit

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ...knowledge.errors import Refusal
from ...knowledge.wording import say
from ..actions import accounts
from ..addresses import ServerAddresses, host_of, is_loopback, url_of
from .cookies import COOKIE_DAYS, SignInCookies, is_encrypted
from .plain_pages import UNCACHED, plain_page
from .rate_limits import api_refusal
from .routes.sign_in import PASSWORD_FORMS

_PROXY_HEADERS = ("forwarded", "via", "x-forwarded-for", "x-forwarded-host", "x-forwarded-proto", "x-real-ip")


def _is_forwarded(scope: Scope) -> bool:
    """Tell whether a proxy passed the request on. One that adds no header may still speak HTTP/1.0."""
    return scope.get("http_version") == "1.0" or any(name in Headers(scope=scope) for name in _PROXY_HEADERS)


def _is_from_this_machine(scope: Scope) -> bool:
    """Tell a visitor on loopback from a proxy on loopback, which may speak plain HTTP to the world."""
    headers = Headers(scope=scope)
    page = headers.get("origin") or headers.get("referer", "")
    # A browser says Sec-Fetch-Site to loopback, but not to a plain address elsewhere.
    from_afar = (
        page.startswith("http:") and not is_loopback(host_of(page)) and "sec-fetch-site" not in headers
    )
    hosts = (scope.get("client") or [""])[0], host_of(f"//{headers.get('host', 'localhost')}")
    return all(map(is_loopback, hosts)) and not _is_forwarded(scope) and not from_afar


def _without_cookies(scope: Scope, names: list[str]) -> Scope:
    def kept(line: bytes) -> bytes:
        pairs = line.decode("latin-1").split(";")
        return ";".join(pair for pair in pairs if pair.partition("=")[0].strip() not in names).encode(
            "latin-1"
        )

    headers = [(name, kept(value) if name == b"cookie" else value) for name, value in scope["headers"]]
    return {**scope, "headers": headers}


class TlsOnly:
    """ASGI middleware that treats as a farmer whoever comes over plain HTTP from another machine."""

    def __init__(self, app: ASGIApp, cookies: SignInCookies, addresses: ServerAddresses) -> None:
        self.app, self.cookies, self.addresses = app, cookies, addresses
        self._plain_cookies = [cookies.cookie(kind) for kind in COOKIE_DAYS]
        self._all_cookies = self._plain_cookies + [cookies.cookie(kind, secure=True) for kind in COOKIE_DAYS]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self.app(scope, receive, send)
        elif is_encrypted(scope):
            # A browser also sends a cookie that is not Secure to the plain port, where anyone can read it.
            await self.app(_without_cookies(scope, self._plain_cookies), receive, send)
        elif _is_from_this_machine(scope):
            await self.app(scope, receive, send)
        else:
            send = await self._ending_exposed_sign_in(scope, send)
            answer = self._refusal(Request(scope)) if scope["type"] == "http" else None
            await (answer or self.app)(_without_cookies(scope, self._all_cookies), receive, send)

    async def _ending_exposed_sign_in(self, scope: Scope, send: Send) -> Send:
        """End a sign-in whose cookie is not Secure, and have the browser forget it."""
        sent = Request({**scope, "type": "http"}).cookies
        if not (exposed := [name for name in self._plain_cookies if name in sent]):
            return send
        with suppress(Refusal):  # the store's trouble is for the page to tell
            await run_in_threadpool(accounts.sign_out, sent.get(self.cookies.cookie("sign-in"), ""))
        forget = [(b"set-cookie", f"{name}=; Max-Age=0; Path=/".encode()) for name in exposed]

        async def forgetting(message: Message) -> None:
            if message["type"] == "http.response.start":
                message = {**message, "headers": [*message.get("headers", []), *forget]}
            await send(message)

        return forgetting

    def _refusal(self, request: Request) -> Response | None:
        """Answer a request for a password form, or one with a token. Its body is never read."""
        path = request.scope["path"].strip("/")
        has_token = path.partition("/")[0] == "api" and "authorization" in request.headers
        if not has_token and path not in PASSWORD_FORMS:
            return None
        # Through a proxy, the Host is the proxy's, which has no port of ours.
        secure = self.addresses.secure_url(
            "" if _is_forwarded(request.scope) else request.headers.get("host", "")
        )
        if secure is None:
            advice = say("https_nowhere", url=url_of("http", self.addresses.host, self.addresses.port))
        elif self._is_from_unheeded_proxy(request):
            advice = say("https_proxy_unheeded", url=secure)
        elif has_token:
            advice = say("https_is_at", url=secure)
        else:
            query = request.scope["query_string"].decode("latin-1")
            return RedirectResponse(f"{secure}/{path}?{query}".removesuffix("?"), 303, UNCACHED)
        if has_token:
            return api_refusal(request, 403, "Authorization", say("https_token", advice=advice))
        return plain_page(request, "refused", 403, say("https_password", advice=advice), None)

    def _is_from_unheeded_proxy(self, request: Request) -> bool:
        """Tell whether the visitor may be at the HTTPS proxy already, and would be sent in a circle."""
        if not self.addresses.has_tls_proxy or request.headers.get("x-forwarded-proto") == "http":
            return False
        return (
            _is_forwarded(request.scope) or request.headers.get("host") == urlsplit(self.cookies.url).netloc
        )
