"""`grainsage serve`: the app."""

import gc
import re
import signal
from contextlib import ExitStack
from dataclasses import replace
from ipaddress import ip_address

import click

from ..addresses import ServerAddresses
from ..server.sockets import listen, listen_for_tls
from .console import mention_drafts, shell_user

_LAST_PORT = 65535


def _checked_url(_: click.Context, __: click.Parameter, url: str | None) -> str | None:
    if url and not re.fullmatch(r"https?://(\[[\da-f:.]+\]|[\w.-]+)(:\d+)?(/[^\s?#]*)?", url):
        raise click.BadParameter("write it like https://grain.example.org")
    return url


@click.command()
@click.option(
    "--host", default="127.0.0.1", show_default=True, help="0.0.0.0 lets phones on your network in."
)
@click.option("--port", default=8501, show_default=True, type=click.IntRange(1, _LAST_PORT))
@click.option(
    "--https-port",
    type=click.IntRange(1, _LAST_PORT),
    help="Where staff on other devices sign in, if no HTTPS proxy is in front.  [default: the next port]",
)
@click.option(
    "--public-url",
    metavar="URL",
    callback=_checked_url,
    help="The address that visitors use, if a proxy is in front. Advice sheets' QR codes lead there.",
)
@click.option("--open", "open_browser", is_flag=True, help="Open the app in a browser once it is up.")
def serve(host: str, port: int, https_port: int | None, public_url: str | None, open_browser: bool) -> None:
    """Serve the app."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # a service stops as Ctrl+C does, in good order
    # The port comes first: the store must not be migrated under a server that is still running.
    with ExitStack() as sockets:
        listener = sockets.enter_context(listen(host, port))
        addresses = ServerAddresses(listener.getsockname()[0], port, public_url, https_port)
        if https_port is None and not addresses.has_tls_proxy and not ip_address(addresses.host).is_loopback:
            addresses = replace(addresses, https_port=port + 1 if port < _LAST_PORT else port - 1)
        secure = (
            sockets.enter_context(listen_for_tls(host, addresses.https_port))
            if addresses.https_port
            else None
        )
        # Modules live as long as the server, so the collector need not search them, now or later.
        gc.disable()
        from ..server.startup import serve as run

        gc.freeze()
        gc.enable()
        mention_drafts()
        run(shell_user(), host, addresses, listener, secure, open_browser=open_browser)
