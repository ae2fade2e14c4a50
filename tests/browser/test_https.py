"""A station that lets the network in, visited by this machine's own network address."""

import hashlib
import json
import re
import socket
import ssl
from urllib.request import Request, urlopen

import pytest
from made_up_depots import depots
from playwright.sync_api import expect
from serving import forked_server, free_port
from signing_in import PASSWORD
from visitor import PHONE, UNHURRIED, Visitor

from grainsage.ui.addresses import lan_address


def test_staff_work_over_tls_while_farmers_stay_on_plain_http(browser, home):
    host = lan_address(socket.AF_INET) or pytest.skip("this machine has no network address")
    port, https_port = free_port(), free_port()
    plain, secure = f"http://{host}:{port}", f"https://{host}:{https_port}"
    with (
        forked_server(home, port, "--host", host, "--https-port", str(https_port)),
        browser.new_context(
            locale="en-GB", viewport=PHONE, has_touch=True, ignore_https_errors=True
        ) as device,
    ):
        log = (home / "server.log").read_text()
        served = ssl.PEM_cert_to_DER_cert(ssl.get_server_certificate((host, https_port)))
        assert hashlib.sha256(served).digest().hex(":").upper() in log
        assert f"{secure}/first-engineer" in log and f"{plain}/first-engineer" not in log

        device.add_init_script(UNHURRIED)
        page = device.new_page()
        page.set_default_timeout(60_000)
        page.goto(f"{plain}/tables")
        engineer = Visitor(page).settle()
        page.get_by_role("link", name="Sign in").first.tap()
        page.get_by_role("link", name="Set up the first engineer").tap()
        code = re.search(r"code: (\S+)", log)[1]
        for field, typed in {"code": code, "name": "王工", "new": PASSWORD, "again": PASSWORD}.items():
            page.locator(f"#{field}").fill(typed)
        assert page.url.startswith(f"{secure}/first-engineer")
        engineer.button("Create the account").tap()
        engineer.settle().upload("bureau.csv", depots(30).to_csv(index=False).encode())
        expect(page.get_by_text("To be added: D000000")).to_be_visible()
        assert {each["secure"] for each in device.cookies() if "grainsage" in each["name"]} == {True}

        engineer.turn(page.get_by_role("link", name="My account").tap).button("Make a token").tap()
        token = {"Authorization": f"Bearer {page.locator('.gs-token').inner_text()}"}
        trust = ssl.create_default_context(cafile=home / "tls/certificate.pem")
        with urlopen(Request(f"{secure}/api/me", headers=token), context=trust) as answer:
            assert json.load(answer)["name"] == "王工"

        page.goto(f"{secure}/advice-sheet?a.county=220182")
        assert plain in page.inner_text("body") and secure not in page.content()
        page.goto(f"{secure}/?a.county=220182")
        assert engineer.settle().outdoor_faults() == []
        shared = page.locator(".gs-token").inner_text()
        assert shared.startswith(f"{plain}/?") and "county=" in shared

        page.goto(shared)
        assert "Yushu" in engineer.settle().text and "My account" not in engineer.text
        page.get_by_role("link", name="Staff sign-in").tap()
        page.get_by_role("link", name="My account").wait_for()
        engineer.settle().turn(page.get_by_role("link", name="My account").tap).button("Sign out").tap()
        page.wait_for_url(f"{plain}/**")
        engineer.settle()
