"""Accepts connections for uvicorn, on a plain and a TLS port, and goes on after one that fails.

On Windows, asyncio's own server closes its socket for good when a visitor drops a connection before it is
accepted (CPython issue 93821). The selector loop does not, but dies past 512 sockets. So the loop stays
Windows' default, and only the accepting is ours. No other module leans on uvicorn's internals.
"""

import asyncio
import logging
import socket
import ssl
import traceback
from collections.abc import Callable, Coroutine, Mapping
from typing import Any

import uvicorn

#: Gives the context for the next connection, or None for plain HTTP.
Encryption = Callable[[], ssl.SSLContext | None]

#: Windows has many errors for a visitor who has left, so only a run of failures is taken for the machine's
#: own trouble, such as too many open files. Each such run is followed by a pause.
FAILURES_IN_A_RUN, _PAUSE_SECONDS = 100, 0.1
#: uvicorn closes an idle connection while a slow link may still be taking a download. asyncio allows 30.
_CLOSING_SECONDS = 600

_log = logging.getLogger("uvicorn.error")


def _log_unless_dropped(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """Leave out errors of asyncio's own socket calls. Windows would log one for each phone that leaves."""
    error = context.get("exception")
    frames = list(traceback.walk_tb(error.__traceback__)) if isinstance(error, OSError) else []
    if not (frames and frames[-1][0].f_globals.get("__package__") == "asyncio"):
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
        failures = 0
        while True:
            try:
                connection, _ = await asyncio.get_running_loop().sock_accept(listener)
            except OSError as error:
                if (failures := failures + 1) == FAILURES_IN_A_RUN:
                    _log.warning("Many connections in a row could not be taken: %s", error)
                await asyncio.sleep(0 if failures % FAILURES_IN_A_RUN else _PAUSE_SECONDS)
            else:
                failures = 0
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
