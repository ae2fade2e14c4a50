"""Failed accepts on CPython's own Windows event loop, with polling in place of Windows' completion ports."""

import asyncio
import errno
import socket
import ssl
import time
from asyncio.proactor_events import BaseProactorEventLoop
from contextlib import asynccontextmanager, suppress

import pytest
import uvicorn
from starlette.responses import Response

from grainsage.ui.server.accepting import FAILURES_IN_A_RUN, Server
from grainsage.ui.server.certificate import Certificate


def name_gone():
    """What AcceptEx raises when the visitor has reset the connection."""
    error = OSError(errno.EINVAL, "The specified network name is no longer available")
    error.winerror = 64
    return error


class PollingProactor:
    """Each accept that finds a visitor fails with the next of `failures`, while there is one."""

    def __init__(self):
        self.failures, self._waiting = [], {}

    def set_loop(self, loop):
        self._loop = loop

    def _start(self, sock, operation):
        sock.setblocking(False)
        self._waiting[future := self._loop.create_future()] = operation
        return future

    def select(self, timeout):
        time.sleep(0 if timeout == 0 else 0.001)
        for future, operation in list(self._waiting.items()):
            try:
                if not future.done():
                    future.set_result(operation())
            except BlockingIOError:
                continue
            except OSError as error:
                future.set_exception(error)
            del self._waiting[future]

    def accept(self, listener):
        def accepted():
            connection, address = listener.accept()
            if self.failures:
                connection.close()
                raise self.failures.pop()
            return connection, address

        return self._start(listener, accepted)

    def recv(self, sock, size):
        return self._start(sock, lambda: sock.recv(size))

    def recv_into(self, sock, buffer):
        return self._start(sock, lambda: sock.recv_into(buffer))

    def send(self, sock, content):
        return self._start(sock, lambda: sock.send(content))

    def _stop_serving(self, _):
        self.close()

    def close(self):
        self._waiting.clear()


@pytest.fixture
def windows():
    proactor = PollingProactor()
    with asyncio.Runner(loop_factory=lambda: BaseProactorEventLoop(proactor)) as runner:
        yield runner, proactor


async def scheme(scope, receive, send):
    await Response(scope["scheme"])(scope, receive, send)


def config():
    return uvicorn.Config(
        scheme,
        lifespan="off",
        log_config=None,
        log_level="warning",
        access_log=False,
        timeout_graceful_shutdown=3,
    )


@asynccontextmanager
async def running(server, sockets=None):
    serving = asyncio.create_task(server.serve(sockets))
    while not server.started:
        await asyncio.sleep(0.01)
    yield
    server.should_exit = True
    await serving


async def answer(address, trust=None):
    """Give the body of one answer, or None if the connection failed."""

    def ask():
        with (
            suppress(OSError),
            socket.create_connection(address, 30) as plain,
            trust.wrap_socket(plain, server_hostname=address[0]) if trust else plain as connection,
        ):
            connection.sendall(b"GET / HTTP/1.0\r\n\r\n")
            return connection.makefile("rb").read().partition(b"\r\n\r\n")[2].decode() or None
        return None

    return await asyncio.to_thread(ask)


def test_uvicorn_alone_goes_deaf_after_one_failed_accept(windows):
    """When this fails, CPython has mended it."""
    runner, proactor = windows

    async def visit(listener):
        address = listener.getsockname()
        async with running(uvicorn.Server(config()), [listener]):
            first = await answer(address)
            proactor.failures = [name_gone()]
            return [first, await answer(address), listener.fileno()]

    with socket.create_server(("127.0.0.1", 0)) as listener:
        assert runner.run(visit(listener)) == ["http", None, -1]


def test_both_ports_answer_after_any_failed_accept_or_handshake(windows, tmp_path, caplog):
    runner, proactor = windows
    kept = Certificate(tmp_path, lambda: ["127.0.0.1"])
    trust = ssl.create_default_context(cafile=kept.path)

    async def visit(plain, tls):
        async with running(Server(config(), {plain: lambda: None, tls: lambda: kept.context})):
            for listener, context, expected in ((plain, None, "http"), (tls, trust, "https")):
                proactor.failures = [name_gone(), ConnectionResetError(), OSError(errno.ENOTCONN, "Gone")]
                answers = [await answer(listener.getsockname(), context) for _ in range(4)]
                assert answers == [None, None, None, expected]
            distrust = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
            answers = [await answer(tls.getsockname(), context) for context in (None, distrust, trust)]
            assert answers == [None, None, "https"]

    with socket.create_server(("127.0.0.1", 0)) as plain, socket.create_server(("127.0.0.1", 0)) as tls:
        runner.run(visit(plain, tls))
    assert caplog.records == []


def test_a_machine_that_is_out_of_files_logs_it_once_and_then_answers(caplog):
    class Exhausted(socket.socket):
        failures = 3 * FAILURES_IN_A_RUN

        def accept(self):
            if self.failures:
                self.failures -= 1
                raise OSError(errno.EMFILE, "Too many open files")
            return super().accept()

    async def visit(listener):
        async with running(Server(config(), {listener: lambda: None})):
            return await answer(listener.getsockname())

    with Exhausted() as listener:
        listener.bind(("127.0.0.1", 0))
        assert asyncio.run(visit(listener)) == "http"
    assert ["Too many open files" in record.getMessage() for record in caplog.records] == [True]


def test_on_windows_uvicorn_takes_the_loop_that_holds_more_than_512_sockets(monkeypatch):
    from uvicorn.loops import asyncio as loops

    monkeypatch.setattr(asyncio, "ProactorEventLoop", BaseProactorEventLoop, raising=False)
    with monkeypatch.context() as patch:
        patch.setattr(loops.sys, "platform", "win32")
        chosen = loops.asyncio_loop_factory(config().use_subprocess)
    assert chosen is BaseProactorEventLoop
