"""The sign-in's routes, downloads and the API, called in this process. The addresses are only headers."""

import asyncio
import json
import threading
from http.cookies import SimpleCookie
from urllib.parse import urlencode

import pytest
from made_up_depots import create, depots, store
from signing_in import ENGINEER, PASSWORD, STAFF
from starlette.applications import Starlette
from starlette.datastructures import Headers
from starlette.responses import Response

from grainsage.ui.actions import accounts, projects
from grainsage.ui.actions.rights import FARMER
from grainsage.ui.addresses import ServerAddresses
from grainsage.ui.server.api import API_ROUTES
from grainsage.ui.server.cookies import SignInCookies
from grainsage.ui.server.routes.downloads import download_routes
from grainsage.ui.server.routes.sign_in import MOST_WAITING, SignInRoutes

pytestmark = pytest.mark.usefixtures("samples", "cheap_hashes")

RIGHT = {"name": "li", "password": PASSWORD}


class Site:
    def __init__(self, url="http://127.0.0.1:8501"):
        self.cookies = SignInCookies(url)
        self.app = Starlette(
            routes=[
                *SignInRoutes(self.cookies, ServerAddresses("127.0.0.1", 8501)).routes(),
                *download_routes(self.cookies),
                *API_ROUTES,
            ]
        )

    async def call(self, address, form=None, **headers):
        path, _, query = address.partition("?")
        headers = {"host": "127.0.0.1:8501", "accept_language": "en"} | headers
        scope = {
            "type": "http", "scheme": "http", "method": "GET" if form is None else "POST", "path": path,
            "query_string": query.encode(), "client": ("127.0.0.1", 1),
            "headers": [(key.replace("_", "-").encode(), value.encode()) for key, value in headers.items()],
        }  # fmt: skip
        received, sent = asyncio.Queue(), asyncio.Queue()
        received.put_nowait({"type": "http.request", "body": urlencode(form or {}).encode()})
        await self.app(scope, received.get, sent.put)
        start = sent.get_nowait()
        return Response(sent.get_nowait()["body"], start["status"], Headers(raw=start["headers"]))

    def __call__(self, *arguments, **headers):
        return asyncio.run(self.call(*arguments, **headers))

    def cookie(self, form=RIGHT):
        return self("/sign-in", form).headers["set-cookie"].partition(";")[0]


@pytest.fixture
def site():
    accounts.add(ENGINEER, "li", "staff", PASSWORD)
    return Site()


def test_the_cookie_is_guarded_and_is_each_server_s_own(site):
    proxied = Site("https://station.example:443/grain")
    plain, secure = (
        next(iter(SimpleCookie(each("/sign-in", RIGHT, origin=origin).headers["set-cookie"]).values()))
        for each, origin in ((site, "http://127.0.0.1:8501"), (proxied, "https://station.example"))
    )
    assert (plain["httponly"], plain["samesite"], plain["secure"], secure["secure"]) == (
        True,
        "lax",
        "",
        True,
    )
    assert len({plain.key, secure.key, SignInCookies("http://127.0.0.1:8502").cookie("sign-in")}) == 3
    socket = {"cookie": f"{secure.key}={secure.value}", "host": "127.0.0.1:8501"}
    assert SignInCookies(proxied.cookies.url).user(socket | {"origin": "https://station.example"}) == STAFF
    assert proxied.cookies.user(socket | {"origin": "http://127.0.0.1:9999"}) == FARMER


def test_posts_from_other_sites_and_long_ones_do_nothing(site):
    cookie = site.cookie()
    for path in ("/sign-in", "/sign-out", "/password", "/first-engineer"):
        for foreign in (
            {"origin": "http://127.0.0.1:9999"},
            {"origin": "null"},
            {"sec_fetch_site": "same-site"},
        ):
            refused = site(path, RIGHT, cookie=cookie, **foreign)
            assert (refused.status_code, "set-cookie" in refused.headers) == (403, False)
        assert site(path, RIGHT | {"more": "x" * 9000}, cookie=cookie).status_code == 413
    assert (
        site("/sign-out", cookie=cookie).status_code == 405 and site.cookies.user({"cookie": cookie}) == STAFF
    )
    assert site("/sign-out", {}, cookie=cookie).status_code == 303
    assert site.cookies.user({"cookie": cookie}) == FARMER


def test_a_sign_in_leads_back_only_to_our_own_pages(site):
    def led_to(wanted):
        return site(f"/sign-in?{urlencode({'next': wanted})}", RIGHT).headers["location"]

    assert led_to("workbench?pack=%E8%B1%86&tab=edit") == "./workbench?pack=%E8%B1%86&tab=edit"
    elsewhere = ["//x.example", "https://x.example", "/\\x.example", "../x", "javascript:1", "?a\r\nb: c"]
    assert set(map(led_to, elsewhere)) == {"./"}


def test_a_refused_form_keeps_the_name_as_text_and_never_the_password(site):
    pages = [site("/sign-in", {"name": '"><b>{{ 7*7 }}', "password": PASSWORD}) for _ in range(6)]
    assert [page.status_code for page in pages] == [400] * 5 + [429] and pages[-1].headers["retry-after"]
    assert b"&#34;&gt;&lt;b&gt;{{ 7*7 }}" in pages[0].body and PASSWORD.encode() not in pages[0].body


def test_a_new_password_needs_the_old_one_and_a_sign_in(site):
    cookie, form = (
        site.cookie(),
        {"password": PASSWORD, "new": "other made-up words", "again": "other made-up words"},
    )
    assert site("/password", form).headers["location"].startswith("./sign-in")
    assert b"is wrong" in site("/password", form | {"password": "x"}, cookie=cookie).body
    assert b"differ" in site("/password", form | {"again": "x"}, cookie=cookie).body
    renewed = site("/password", form, cookie=cookie).headers["set-cookie"]
    assert [site.cookies.user({"cookie": each}) for each in (cookie, renewed)] == [FARMER, STAFF]
    assert site.cookie({"name": "li", "password": form["new"]})


def test_a_flood_of_tries_is_turned_away_and_holds_up_nothing_else(site, monkeypatch):
    release, started = threading.Event(), []

    def slow(*_):
        started.append(release.is_set())
        release.wait(20)
        raise accounts.NotKnown("no")

    async def flood():
        tries = [asyncio.create_task(site.call("/sign-in", RIGHT)) for _ in range(MOST_WAITING + 1)]
        answers = [await next(asyncio.as_completed(tries)), await site.call("/api/me")]
        release.set()
        await asyncio.gather(*tries)
        return [answer.status_code for answer in answers]

    monkeypatch.setattr(accounts, "sign_in", slow)
    assert asyncio.run(flood()) == [503, 200] and started.count(False) <= 2


def test_the_api_knows_a_token_and_no_cookie(site):
    token = accounts.add_token(STAFF, "li", "")
    assert json.loads(site("/api/me", authorization=f"Bearer {token}").body) == {
        "name": "li",
        "role": "staff",
    }
    assert json.loads(site("/api/me", cookie=site.cookie()).body) == {"name": None, "role": "farmer"}
    refused = site("/api/me", authorization="Bearer gs_wrong")
    assert (refused.status_code, refused.headers["www-authenticate"]) == (401, "Bearer")


def test_a_download_is_checked_each_time(site):
    store(depots(30), "粮库")
    create("tiers", "粮库", public=True)
    cookie, report = site.cookie(), "/download-project?kind=html&name="
    assert b"Made-up depot" in site(f"{report}tiers").body
    assert ["粮库".encode() in site(f"{report}tiers", cookie=each).body for each in ("", cookie)] == [
        False,
        True,
    ]
    projects.set_public(STAFF, "tiers", public=False)
    assert (site(f"{report}tiers").status_code, site(f"{report}tiers").body) == (
        404,
        site(f"{report}no").body,
    )
    table, absent = (
        f"/download-table?{urlencode({'kind': 'xlsx', 'name': name})}" for name in ("粮库", "no")
    )
    assert (site(table).status_code, site(table).body) == (403, site(absent).body)
    assert b"next=catalogue%3Fpack%3Dmaize" in site("/download-blank?kind=xlsx&name=maize-sites").body
    allowed = site(table, cookie=cookie)
    assert (allowed.body[:2], allowed.headers["cache-control"]) == (b"PK", "no-store")
