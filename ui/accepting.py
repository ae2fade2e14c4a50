"""Accepts connections for uvicorn, on a plain and a TLS port, and goes on after one that fails.

On Windows, asyncio's own server closes its socket for good when a visitor drops a connection before it is
accepted (CPython issue 93821). The selector loop does not, but dies past 512 sockets. So the loop stays
Windows' default, and only the accepting is ours. No other module leans on uvicorn's internals.
"""

import asyncio
import errno
import logging
import socket
import ssl
from collections.abc import Callable, Coroutine, Mapping
from typing import Any

import uvicorn

#: Gives the context for the next connection, or None for plain HTTP.
Encryption = Callable[[], ssl.SSLContext | None]

#: The wait after a failure that is the machine's, such as too many open files.
_PAUSE_SECONDS = 0.2
#: uvicorn closes an idle connection while a slow link may still be taking a download. asyncio allows 30.
_CLOSING_SECONDS = 600
#: Windows' "network name no longer available" and "semaphore timeout", which are no ConnectionError.
_GONE_ON_WINDOWS = (64, 121)

_log = logging.getLogger("uvicorn.error")


def _is_dropped(error: BaseException | None) -> bool:
    if isinstance(error, ConnectionError) or getattr(error, "winerror", None) in _GONE_ON_WINDOWS:
        return True
    return isinstance(error, OSError) and error.errno == errno.ENOTCONN


def _log_unless_dropped(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """Windows' loop would log a traceback for each phone that leaves."""
    if not _is_dropped(context.get("exception")):
        loop.default_exception_handler(context)


class Server(uvicorn.Server):
    """One app, with one start and one stop, behind all of `listeners`."""

    def __init__(self, config: uvicorn.Config, listeners: Mapping[socket.socket, Encryption]) -> None:
        super().__init__(config)
        self._listeners = listeners
        self._tasks = set[asyncio.Task[None]]()

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        asyncio.get_running_loop().set_exception_handler(_log_unless_dropped)
        await super().startup([])
        for listener, encryption in self._listeners.items():
            listener.listen(self.config.backlog)
            listener.setblocking(False)
            self._start(self._accept(listener, encryption))

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await super().shutdown(list(self._listeners))

    def _start(self, work: Coroutine[None, None, None]) -> None:
        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._tasks.discard)

    async def _accept(self, listener: socket.socket, encryption: Encryption) -> None:
        failing = False
        while True:
            try:
                connection, _ = await asyncio.get_running_loop().sock_accept(listener)
            except OSError as error:
                if not failing and not _is_dropped(error):
                    _log.warning("Cannot take a connection, and will try again: %s", error)
                    failing = True
                await asyncio.sleep(0 if _is_dropped(error) else _PAUSE_SECONDS)
            else:
                failing = False
                self._start(self._connect(connection, encryption()))

    async def _connect(self, connection: socket.socket, context: ssl.SSLContext | None) -> None:
        protocol: Any = self.config.http_protocol_class
        try:
            await asyncio.get_running_loop().connect_accepted_socket(
                lambda: protocol(self.config, self.server_state, self.lifespan.state),
                connection,
                ssl=context,
                ssl_shutdown_timeout=_CLOSING_SECONDS if context else None,
            )
        except OSError:  # the visitor left, or did not take the certificate
            connection.close()
