"""Opens the server's listening sockets, and says plainly why one cannot be opened."""

import errno
import socket
import sys

from ...knowledge.errors import Refusal
from ...knowledge.wording import say
from ..addresses import url_of

#: The most that macOS grants.
_OPEN_FILES = 10240


def listen(host: str, port: int) -> socket.socket:
    _allow_open_files()
    try:
        return _listener(host, port)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Refusal(say("port_busy", port=port, url=url_of("http", host, port))) from error
        raise Refusal(say("cannot_listen", host=host, port=port, cause=error.strerror)) from error


def listen_for_tls(host: str, port: int) -> socket.socket:
    """Open the second port, whose refusals name its own option."""
    try:
        return _listener(host, port)
    except OSError as error:
        key = "https_port_busy" if error.errno == errno.EADDRINUSE else "https_port_unusable"
        raise Refusal(say(key, port=port, cause=error.strerror)) from error


def _listener(host: str, port: int) -> socket.socket:
    listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    # Connections inherit this. uvicorn would wait for ever for the request of a phone that has left.
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
    return listener


def _allow_open_files() -> None:
    """Raises the limit on open files, which is 1,024 by default, or 256 on macOS.

    A page takes four, and three for a while after it closes.
    """
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, _OPEN_FILES)
        if 0 <= soft < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
