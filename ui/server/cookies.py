"""The sign-in's cookies, and telling the app's own pages from other sites'."""

import ipaddress
from collections.abc import Mapping
from dataclasses import dataclass
from urllib.parse import urlsplit

from starlette.requests import Request, cookie_parser
from starlette.responses import Response
from starlette.types import Scope

from ...knowledge.store.accounts import DAY, digest
from ..actions import accounts
from ..actions.accounts import Caller, SignedIn
from ..actions.rights import FARMER, User

#: How long each kind of cookie lasts.
COOKIE_DAYS = {"sign-in": accounts.SIGN_IN_DAYS, "browser": accounts.BROWSER_DAYS}


def is_encrypted(scope: Scope) -> bool:
    """Tell whether the visitor speaks TLS: to us, or to a trusted proxy, whose word uvicorn has put here."""
    return scope.get("scheme") in ("https", "wss")


def origin_of(url: str) -> str:
    """Gives an address's origin, as a browser spells it."""
    parts = urlsplit(url.lower())
    return f"{parts.scheme}://{parts.netloc.removesuffix(':443' if parts.scheme == 'https' else ':80')}"


def client_address(scope: Scope) -> str:
    """Gives the address by which a visitor is counted. Behind a trusted proxy, it is the forwarded one."""
    address = scope["client"][0] if scope.get("client") else ""
    try:
        parsed = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    # One subscriber has a whole /64.
    return str(parsed.ipv4_mapped or ipaddress.IPv6Network((int(parsed), 64), strict=False))


@dataclass(frozen=True)
class SignInCookies:
    """Reads and sets the cookies of sign-in, and so tells who is asking."""

    #: The address that visitors use.
    url: str

    def cookie(self, kind: str, *, secure: bool = False) -> str:
        """Name a cookie. A browser sends a host's cookies to all its ports, so each server names its own.

        Browsers let no plain page set a name that starts with `__Host-`.
        """
        return f"{'__Host-' if secure else ''}grainsage-{kind}-{digest(self.url)[:8]}"

    def _value(self, kind: str, headers: Mapping[str, str]) -> str:
        """Read a cookie. `TlsOnly` has taken out those that this connection may not carry."""
        sent = cookie_parser(headers.get("cookie", ""))
        return sent.get(self.cookie(kind, secure=True)) or sent.get(self.cookie(kind), "")

    def is_own(self, headers: Mapping[str, str]) -> bool:
        """Whether a post or a socket comes from one of our pages. What names no origin is no browser."""
        if (site := headers.get("sec-fetch-site")) is not None:
            return site in ("same-origin", "none")
        origin = headers.get("origin")
        host = headers.get("host")
        return origin in (None, origin_of(self.url), f"http://{host}", f"https://{host}")

    def token(self, headers: Mapping[str, str]) -> str:
        return self._value("sign-in", headers)

    def user(self, headers: Mapping[str, str]) -> User:
        """Who has opened a page's socket. A page of another site gets a farmer's rights."""
        return accounts.user_of_cookie(self.token(headers)) if self.is_own(headers) else FARMER

    def caller(self, request: Request) -> Caller:
        return Caller(client_address(request.scope), self._value("browser", request.headers))

    def admit(self, request: Request, response: Response, signed: SignedIn) -> None:
        for kind, value in (("sign-in", signed.token), ("browser", signed.browser)):
            self._set(request, response, kind, value, COOKIE_DAYS[kind])

    def dismiss(self, request: Request, response: Response) -> None:
        self._set(request, response, "sign-in", "", 0)

    def _set(self, request: Request, response: Response, kind: str, value: str, days: int) -> None:
        secure = is_encrypted(request.scope) or request.headers.get("origin", "").startswith("https:")
        name = self.cookie(kind, secure=secure)
        response.set_cookie(name, value, days * DAY, secure=secure, httponly=True, samesite="lax")
