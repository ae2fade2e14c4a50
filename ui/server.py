"""Serves the app on one port, with everything that would reach outside the machine turned off."""

import contextlib
import socket
import webbrowser
from collections.abc import AsyncIterator
from threading import Thread

import click
import streamlit as st
import uvicorn
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from streamlit import net_util
from streamlit.web import bootstrap

from ..knowledge.wording import LANGUAGES, say
from .actions.knowledge import adviser, kept_open
from .actions.projects import projects
from .actions.registers import LARGEST_UPLOAD_MB
from .actions.rights import FARMER, User
from .actions.signing_in import new_code
from .api import API_ROUTES
from .gate import Gate, origin_of
from .guard import LARGEST_HEAD, LARGEST_SOCKET_MESSAGE, Guard
from .listening import local_url
from .pages.app import show_app, show_failure
from .reach import Reach
from .routes.advice_sheet import sheet_routes
from .routes.assets import asset_routes, page_middleware
from .routes.batch import batch_routes
from .routes.downloads import download_routes
from .routes.sign_in import SignInRoutes

_SETTINGS = {
    "browser.gatherUsageStats": False,
    "client.allowedOrigins": [],  # of pages that may embed and steer the app
    "client.showErrorDetails": "none",
    "client.showErrorLinks": False,
    "client.toolbarMode": "minimal",
    "global.developmentMode": False,
    "logger.enableRich": False,
    "logger.level": "warning",
    "runner.magicEnabled": False,
    "runner.postScriptGC": False,
    "server.enableAgentApi": False,
    "server.fileWatcherType": "none",
    "server.headless": True,
    "server.maxUploadSize": LARGEST_UPLOAD_MB,
    "theme.base": "light",
    "theme.baseFontSize": 17,
    "theme.font": "system-ui, sans-serif",
    "theme.primaryColor": "#17602f",
    "theme.redTextColor": "#8a1420",
    "theme.textColor": "#17201a",
}


def serve(
    user: User, host: str, listener: socket.socket, public_url: str | None, *, open_browser: bool
) -> None:
    adviser()  # a store that cannot be used is reported here, not to the first visitor
    projects(FARMER)  # nor does that visitor wait for the samples to be mined
    address, port = listener.getsockname()[:2]
    url = (public_url or "").rstrip("/") or local_url(host, port)
    reach = Reach(address, port, public_url)
    phones = [f"Phones on this network reach it at {at}" for at in [reach.phone_url()] if at and at != url]

    # For an origin that it does not know, Streamlit would ask outside services for this machine's addresses.
    net_util.get_external_ip = net_util.get_internal_ip = lambda: None
    addresses = {"server.address": host, "server.port": port, "server.corsAllowedOrigins": [origin_of(url)]}
    bootstrap.load_config_options(_SETTINGS | addresses)

    code = new_code(user)
    invitation = [
        say("first_engineer_code", url=f"{url}/first-engineer", code=code)[each] for each in LANGUAGES if code
    ]

    @contextlib.asynccontextmanager
    async def announce(_: object) -> AsyncIterator[None]:
        click.echo("\n".join([*invitation, *phones, f"grainsage is at {url}  (Ctrl+C stops it)"]))
        if open_browser:
            Thread(target=webbrowser.open, args=[url], daemon=True).start()
        yield

    gate = Gate(url)

    def show_page() -> None:
        show_app(gate.user(st.context.headers))

    app = st.App(
        show_page,
        routes=[
            *asset_routes(),
            *SignInRoutes(gate).routes(),
            *download_routes(gate),
            *batch_routes(gate),
            *sheet_routes(reach),
            *API_ROUTES,
        ],
        # Streamlit leaves its own scripts uncompressed, and they are most of a phone's first load.
        middleware=[Middleware(GZipMiddleware, compresslevel=4), *page_middleware()],
        lifespan=announce,
        on_script_error=show_failure,
    )
    with kept_open(), contextlib.suppress(KeyboardInterrupt):
        config = uvicorn.Config(
            Guard(app, gate),
            http="h11",  # httptools would take headers of any size
            h11_max_incomplete_event_size=LARGEST_HEAD,
            ws_max_size=LARGEST_SOCKET_MESSAGE,
            log_level="warning",
            access_log=False,
            timeout_graceful_shutdown=3,
        )
        uvicorn.Server(config).run(sockets=[listener])
