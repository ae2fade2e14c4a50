"""What may travel over which connection, in this process. The addresses are only headers."""

import asyncio
import json
from urllib.parse import urlencode

import pytest
from signing_in import ENGINEER, PASSWORD, STAFF
from starlette.applications import Starlette
from starlette.datastructures import Headers
from starlette.responses import Response
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from grainsage.ui.actions import accounts
from grainsage.ui.actions.rights import FARMER
from grainsage.ui.addresses import ServerAddresses
from grainsage.ui.server.api import API_ROUTES
from grainsage.ui.server.cookies import SignInCookies
from grainsage.ui.server.rate_limits import RateLimits
from grainsage.ui.server.routes.downloads import download_routes
from grainsage.ui.server.routes.sign_in import PASSWORD_FORMS, SignInRoutes
from grainsage.ui.server.tls_only import TlsOnly

RIGHT = {"name": "li", "password": PASSWORD}
STATION = ServerAddresses("192.0.2.10", 8501, None, 8502)
PROXIED = ServerAddresses("127.0.0.1", 8501, "https://grain.example")

HERE = {"client": "127.0.0.1", "host": "127.0.0.1:8501"}
PLAIN = {"client": "192.0.2.77", "host": "192.0.2.10:8501"}
TLS = {"client": "192.0.2.77", "host": "192.0.2.10:8502", "scheme": "https"}
PROXY = {"client": "127.0.0.1", "host": "grain.example", "x_forwarded_for": "192.0.2.77"}
EXPOSED = {
    "a phone": PLAIN,
    "no trusted proxy": PLAIN | {"x_forwarded_proto": "https", "x_forwarded_for": "127.0.0.1"},
    "a loopback Host from afar": PLAIN | {"host": "localhost:8501"},
    "a plain proxy": PROXY | {"x_forwarded_proto": "http"},
    "a proxy that passes only the Host": HERE | {"host": "grain.example"},
    "a proxy that names only the visitor": HERE | {"x_real_ip": "192.0.2.77"},
    "a proxy that passes on a claim of loopback": HERE | {"x_forwarded_for": "127.0.0.1"},
    "nginx with no headers set": HERE | {"version": "1.0"},
    "a proxy that only the page's address shows": HERE | {"referer": "http://grain.example/"},
}


class Station:
    def __init__(self, addresses):
        self.cookies = cookies = SignInCookies(addresses.public_url or "http://127.0.0.1:8501")
        routes = Starlette(
            routes=[*SignInRoutes(cookies, addresses).routes(), *download_routes(cookies), *API_ROUTES]
        )

        async def app(scope, receive, send):
            if scope["path"].startswith("/_stcore"):  # stands in for the page's socket and its uploads
                await Response(cookies.user(Headers(scope=scope)).role)(scope, receive, send)
            else:
                await routes(scope, receive, send)

        self.app = ProxyHeadersMiddleware(TlsOnly(RateLimits(app, cookies), cookies, addresses))

    def __call__(self, address, form=None, *, client, scheme="http", version="1.1", kind="http", **headers):
        path, _, query = address.partition("?")
        scope = {
            "type": kind, "http_version": version, "method": "GET" if form is None else "POST",
            "scheme": scheme if kind == "http" else scheme.replace("http", "ws"), "client": (client, 1),
            "path": path, "raw_path": path.encode(), "query_string": query.encode(),
            "headers": [(key.replace("_", "-").encode(), value.encode()) for key, value in headers.items()],
        }  # fmt: skip
        received, sent = asyncio.Queue(), asyncio.Queue()
        received.put_nowait({"type": "http.request", "body": urlencode(form or {}).encode()})
        asyncio.run(self.app(scope, received.get, sent.put))
        start, answer = sent.get_nowait(), Response(sent.get_nowait()["body"])
        answer.status_code, answer.raw_headers = start["status"], start["headers"]
        return answer

    def cookie(self, way):
        return self("/sign-in", RIGHT, **way).headers["set-cookie"].partition(";")[0]

    def role(self, cookie, way):
        return self("/_stcore/stream", kind="websocket", cookie=cookie, **way).body.decode()


@pytest.fixture
def station(cheap_hashes):
    accounts.add(ENGINEER, "li", "staff", PASSWORD)
    return Station(STATION)


def test_no_exposed_connection_gets_a_form_or_is_known_by_a_secret(station):
    cookie, bearer = station.cookie(TLS), f"Bearer {accounts.add_token(STAFF, 'li', '')}"
    for name, way in EXPOSED.items():
        for path in PASSWORD_FORMS:
            for form in (None, RIGHT):
                sent_on = station(f"/{path}?next=tables", form, cookie=cookie, **way)
                assert (sent_on.status_code, sent_on.body) == (303, b""), name
                assert (
                    sent_on.headers["location"].startswith("https://") and "set-cookie" not in sent_on.headers
                )
        assert station.role(f"a=b; {cookie}", way) == "farmer", name
        for path in ("/_stcore/upload_file/a/b", "/download-blank?kind=xlsx&name=maize-sites"):
            assert station(path, cookie=cookie, **way).status_code == 403, name
        refused = station("/api/me?lang=en", authorization=bearer, **way)
        assert refused.status_code == 403 and "Use https://" in json.loads(refused.body)["error"], name
        assert json.loads(station("/api/me", **way).body)["role"] == "farmer"
    assert station("/_stcore/upload_file/a/b", cookie=cookie, **TLS).body == b"staff"


@pytest.mark.parametrize(
    ("addresses", "way", "secure"),
    [
        (STATION, TLS, True),
        (STATION, HERE, False),
        (STATION, {"client": "::1", "host": "localhost:8501"}, False),
        (STATION, HERE | {"referer": "http://intranet.example/", "sec_fetch_site": "none"}, False),
        (PROXIED, PROXY | {"x_forwarded_proto": "https"}, True),
        (PROXIED, HERE, False),
    ],
)
def test_tls_and_loopback_take_passwords_cookies_and_tokens(station, addresses, way, secure):
    station = Station(addresses)
    cookies = station("/sign-in", RIGHT, **way).headers.getlist("set-cookie")
    assert ["; Secure" in each for each in cookies] == [secure, secure]
    assert station.role(cookies[0].partition(";")[0], way) == "staff"
    me = station("/api/me", authorization=f"Bearer {accounts.add_token(STAFF, 'li', '')}", **way)
    assert json.loads(me.body)["name"] == "li"


def test_a_cookie_that_is_not_secure_counts_only_on_loopback_and_ends_once_exposed(station):
    cookie = station.cookie(HERE)  # as release 0.6.0 gave to any browser
    assert [station.role(cookie, way) for way in (HERE, TLS)] == ["staff", "farmer"]
    answer = station("/_stcore/health", cookie=cookie, **PLAIN)
    assert answer.body == b"farmer"
    assert answer.headers["set-cookie"].startswith(f"{station.cookies.cookie('sign-in')}=; Max-Age=0")
    assert station.cookies.user({"cookie": cookie}) == FARMER


def test_sign_in_is_sent_to_an_address_that_the_visitor_can_reach(station):
    def sent_to(addresses, way):
        return (
            Station(addresses)("/sign-in?next=a%3Fb", **way)
            .headers["location"]
            .removesuffix("/sign-in?next=a%3Fb")
        )

    assert sent_to(STATION, PLAIN | {"host": "Office-PC:8501"}) == "https://office-pc:8502"
    assert sent_to(STATION, PLAIN | {"host": "[fd00::5]:8501"}) == "https://[fd00::5]:8502"
    assert sent_to(STATION, PLAIN | {"host": "a/b@c"}) == sent_to(STATION, PROXY) == "https://192.0.2.10:8502"
    for way in (PLAIN, PROXY | {"x_forwarded_proto": "http"}):
        assert sent_to(PROXIED, way) == "https://grain.example"


@pytest.mark.parametrize(
    ("addresses", "way", "advice"),
    [
        (ServerAddresses("127.0.0.1", 8501, "http://grain.example"), PROXY, b"give the proxy HTTPS"),
        (PROXIED, PROXY, b"must send X-Forwarded-Proto"),
        (PROXIED, PROXY | {"client": "192.0.2.9", "x_forwarded_proto": "https"}, b"FORWARDED_ALLOW_IPS"),
    ],
)
def test_with_nowhere_to_send_sign_in_the_page_says_what_to_do(station, addresses, way, advice):
    page = Station(addresses)("/sign-in?lang=en", **way)
    assert (page.status_code, advice in page.body, b"<input" in page.body) == (403, True, False)


def test_staff_are_not_asked_twice_and_signing_out_leads_back_to_the_farmers_port(station):
    cookie = station.cookie(TLS)
    assert station("/sign-in?next=tables", cookie=cookie, **TLS).headers["location"] == "./tables"
    assert b'type="password"' in station("/sign-in", cookie=cookie, **TLS).body
    left = station("/sign-out", {}, cookie=cookie, **TLS)
    assert (left.headers["location"], station.role(cookie, TLS)) == ("http://192.0.2.10:8501/", "farmer")


def test_a_sheet_printed_over_https_leads_farmers_to_plain_http():
    for visited in ("192.0.2.10:8502", "localhost:8502", "office-pc:8502"):
        assert STATION.phone_url("https", visited) == "http://192.0.2.10:8501"
    assert (
        ServerAddresses("192.0.2.10", 80, None, 443).phone_url("https", "grain.example")
        == "http://grain.example:80"
    )
    assert STATION.phone_url("https", "proxy.example") == "https://proxy.example"
