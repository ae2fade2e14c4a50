"""Serves the app, with everything that would reach outside the machine turned off."""

import asyncio
import contextlib
import socket
import webbrowser
from collections.abc import AsyncIterator
from threading import Thread
from typing import TYPE_CHECKING

import click
import streamlit as st
import uvicorn
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware

from ...knowledge.errors import Refusal
from ...knowledge.wording import LANGUAGES, Text, say
from ..actions.accounts import new_code
from ..actions.projects import projects
from ..actions.rights import FARMER, User
from ..actions.store import adviser, kept_open, store_path
from ..addresses import ServerAddresses, is_loopback, url_of
from ..app.frame import show_app, show_failure
from ..streamlit_internals.index_page import IndexPage, polyfill_route
from ..streamlit_internals.kept_replies import KeptReplies
from ..streamlit_internals.settings import configure
from .accepting import Encryption, Server
from .api import API_ROUTES
from .cookies import SignInCookies, origin_of
from .rate_limits import LARGEST_HEAD, LARGEST_SOCKET_MESSAGE, RateLimits
from .routes.advice_sheet import sheet_routes
from .routes.assets import asset_routes
from .routes.downloads import download_routes
from .routes.sign_in import SignInRoutes
from .tls_only import TlsOnly

if TYPE_CHECKING:
    from .certificate import Certificate

#: How often the certificate is looked at. A service can start before the PC has its address.
_REFRESH_SECONDS = 60


def _lines(text: Text) -> list[str]:
    return [text[language] for language in LANGUAGES]


def _invitation(user: User, addresses: ServerAddresses) -> list[str]:
    """Give the first engineer's code, if one is needed, with the addresses that take a password."""
    if (code := new_code(user)) is None:
        return []
    here = f"{url_of('http', addresses.host, addresses.port)}/first-engineer"
    there = (secure := addresses.secure_url()) and f"{secure}/first-engineer"
    both = there and is_loopback(addresses.host) and not addresses.has_tls_proxy
    url = say("https_or_here", there=there, here=here) if both else there or here
    return _lines(say("first_engineer_code", url=url, code=code))


def _about(certificate: "Certificate", addresses: ServerAddresses) -> list[str]:
    staff = _lines(say("https_staff", url=addresses.secure_url())) if not addresses.has_tls_proxy else []
    return [*staff, f"SHA-256 {certificate.fingerprint}"]


async def _keep_fresh(certificate: "Certificate", addresses: ServerAddresses) -> None:
    """Renew the certificate while the server runs. If that fails, the one in use stays."""
    failure = None
    while True:
        await asyncio.sleep(_REFRESH_SECONDS)
        try:
            if await asyncio.to_thread(certificate.refresh):
                click.echo("\n".join([*_lines(say("https_renewed")), *_about(certificate, addresses)]))
        except Refusal as refusal:
            if failure != (failure := refusal.text):
                click.echo("\n".join(_lines(failure)), err=True)


def serve(
    user: User,
    host: str,
    addresses: ServerAddresses,
    listener: socket.socket,
    tls_listener: socket.socket | None,
    *,
    open_browser: bool,
) -> None:
    adviser().screen({})  # so the first visitor meets neither an unusable store nor an engine to compile
    projects(FARMER)  # nor does that visitor wait for the samples to be mined
    url = (addresses.public_url or "").rstrip("/") or url_of("http", host, addresses.port)
    phones = [
        f"Phones on this network reach it at {at}" for at in [addresses.phone_url()] if at and at != url
    ]

    configure(host, addresses.port, origin_of(url))

    listeners: dict[socket.socket, Encryption] = {listener: lambda: None}
    certificate = None
    if tls_listener:
        from .certificate import Certificate  # it loads a second OpenSSL, which other servers do without

        certificate = Certificate(store_path().with_name("tls"), addresses.hosts)
        listeners[tls_listener] = lambda: certificate.context
    lines = [*_invitation(user, addresses), *(_about(certificate, addresses) if certificate else []), *phones]

    @contextlib.asynccontextmanager
    async def running(_: object) -> AsyncIterator[None]:
        click.echo("\n".join([*lines, f"grainsage is at {url}  (Ctrl+C stops it)"]))
        if open_browser:
            Thread(target=webbrowser.open, args=[url], daemon=True).start()
        renewing = asyncio.create_task(_keep_fresh(certificate, addresses)) if certificate else None
        yield
        if renewing:
            renewing.cancel()

    cookies = SignInCookies(url)

    def show_page() -> None:
        show_app(cookies.user(st.context.headers), addresses)

    app = st.App(
        show_page,
        routes=[
            *asset_routes(),
            polyfill_route(),
            *SignInRoutes(cookies, addresses).routes(),
            *download_routes(cookies),
            *sheet_routes(addresses),
            *API_ROUTES,
        ],
        # Streamlit leaves its own scripts uncompressed, and they are most of a phone's first load.
        middleware=[
            Middleware(GZipMiddleware, compresslevel=4),
            Middleware(IndexPage),
            Middleware(KeptReplies),
        ],
        lifespan=running,
        on_script_error=show_failure,
    )
    with kept_open(), contextlib.suppress(KeyboardInterrupt):
        config = uvicorn.Config(
            TlsOnly(RateLimits(app, cookies), cookies, addresses),
            http="h11",  # httptools would take headers of any size
            h11_max_incomplete_event_size=LARGEST_HEAD,
            ws_max_size=LARGEST_SOCKET_MESSAGE,
            log_level="warning",
            access_log=False,
            timeout_graceful_shutdown=3,
        )
        Server(config, listeners).run()
