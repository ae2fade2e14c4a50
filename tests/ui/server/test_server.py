import asyncio
import socket

import pytest
from serving import free_port

from grainsage.ui.addresses import ServerAddresses
from grainsage.ui.server import sockets, startup
from grainsage.ui.server.certificate import Certificate


def test_a_busy_port_gets_a_plain_message_and_opens_no_store(run, home):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = run("serve", "--port", taken.getsockname()[1])
    assert (result.exit_code, "is in use" in result.stderr, home.exists()) == (1, True, False)


def test_a_busy_https_port_gets_a_plain_message_that_names_its_option(run, home):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = run("serve", "--port", free_port(), "--https-port", taken.getsockname()[1])
    assert (result.exit_code, home.exists()) == (1, False)
    assert "is in use. Choose another with --https-port" in result.stderr


@pytest.mark.parametrize(
    ("options", "asked_for"),
    [
        ("--host 0.0.0.0", 8502),
        ("--host 0.0.0.0 --port 65535", 65534),
        ("--host 0.0.0.0 --https-port 8443", 8443),
        ("--host 0.0.0.0 --public-url http://grain.example", 8502),
        ("--host 0.0.0.0 --public-url https://grain.example", None),
        ("--host 127.0.0.1 --public-url http://grain.example", None),
        ("", None),
    ],
)
def test_the_second_port_opens_beyond_loopback_unless_a_proxy_has_tls(run, monkeypatch, options, asked_for):
    started = []
    monkeypatch.setattr(sockets, "_listener", lambda host, _: socket.create_server((host, 0)))
    monkeypatch.setattr(startup, "serve", lambda *given, **_: started.extend(given))
    assert run("serve", *options.split()).exit_code == 0
    *_, addresses, _, tls_listener = started
    assert (addresses.https_port, tls_listener is None) == (asked_for, asked_for is None)


def test_a_running_server_renews_its_certificate_and_prints_the_fingerprint(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(startup, "_REFRESH_SECONDS", 0.01)
    addresses = ServerAddresses("192.0.2.10", 8501, None, 8502)
    certificate = Certificate(tmp_path, addresses.hosts)
    before = certificate.fingerprint
    certificate.path.unlink()

    async def printed():
        renewing = asyncio.create_task(startup._keep_fresh(certificate, addresses))
        while not (out := capsys.readouterr().out) and not renewing.done():
            await asyncio.sleep(0.01)
        return out

    out = asyncio.run(asyncio.wait_for(printed(), 60))
    assert (
        certificate.fingerprint != before
        and certificate.fingerprint in out
        and "https://192.0.2.10:8502" in out
    )
