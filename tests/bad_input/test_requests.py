"""The guard before every route, with a made-up app behind it."""

import asyncio
import json
import time
from collections import Counter

import pytest
from signing_in import PASSWORD, add_account
from starlette.responses import Response

from grainsage.inference.advice.links import LONGEST_LINK
from grainsage.ui.actions import accounts
from grainsage.ui.server.cookies import SignInCookies
from grainsage.ui.server.rate_limits import API, DOWNLOADS, PAGES, SHEETS, TAPS, RateLimits

GATE = SignInCookies("http://127.0.0.1:8501")


async def at_once(scope, receive, send):
    await Response("answered")(scope, receive, send)


async def slowly(scope, receive, send):
    await asyncio.sleep(0.05)
    await at_once(scope, receive, send)


async def ask(guard, path, query="", client="127.0.0.2", kind="http", **headers):
    """The status, headers and text of the answer. The body is never there to be read."""
    sent = asyncio.Queue()
    scope = {
        "type": kind, "method": "GET", "client": (client, 1),
        "path": path, "raw_path": path.encode(), "query_string": query.encode(),
        "headers": [(key.replace("_", "-").encode(), value.encode()) for key, value in headers.items()],
    }  # fmt: skip
    await guard(scope, None, sent.put)
    start, body = sent.get_nowait(), sent.get_nowait()
    return start["status"], dict(start["headers"]), body["body"].decode()


def together(*asked):
    async def gathered():
        return await asyncio.gather(*asked)

    return asyncio.run(gathered())


def statuses(answers):
    return Counter(status for status, *_ in answers)


def test_sixteen_programs_that_await_their_answers_are_slowed_and_never_refused():
    guard, began = RateLimits(at_once, GATE), time.time()

    async def program():
        return [await ask(guard, "/api/me") for _ in range(API.rate.amount // 16 + 1)]

    answers = [answer for some in together(*(program() for _ in range(16))) for answer in some]
    assert set(statuses(answers)) == {200} and time.time() - began >= 1


def test_a_flood_is_refused_for_its_own_address_and_then_forgotten():
    guard = RateLimits(slowly, GATE)
    flood = [ask(guard, "/api/consult", "lang=en") for _ in range(API.at_once + 5)]
    *answers, neighbour, sheet = together(
        *flood, ask(guard, "/api/me", client="127.0.0.3"), ask(guard, "/advice-sheet")
    )
    assert statuses(answers) == {200: API.at_once, 429: 5} and neighbour[0] == sheet[0] == 200
    _, headers, text = answers[-1]
    assert headers[b"retry-after"] == b"1" and json.loads(text)["error"].startswith("Too many requests")
    assert not guard._under_way and together(ask(guard, "/api/me"))[0][0] == 200


@pytest.mark.parametrize(("path", "allowance"), [("/advice-sheet", SHEETS), ("/download-project", DOWNLOADS)])
def test_past_a_rate_by_the_minute_a_page_says_how_long_to_wait(path, allowance):
    guard = RateLimits(at_once, GATE)
    assert set(statuses(together(*(ask(guard, path) for _ in range(allowance.rate.amount))))) == {200}
    chinese, english = together(ask(guard, path), ask(guard, path, "lang=en"))
    assert chinese[0] == english[0] == 429 and 1 <= int(chinese[1][b"retry-after"]) <= 60
    assert "请求太多" in chinese[2] and "Too many requests" in english[2]


def test_a_village_behind_one_address_loads_the_app_at_once():
    guard = RateLimits(slowly, GATE)
    files = [ask(guard, "/static/js/index.js") for _ in range(2000)]
    others = [ask(guard, path) for path in ("/advice-sheet", "/download-project") for _ in range(50)]
    sockets = [ask(guard, "/_stcore/stream", kind="websocket") for _ in range(100)]
    assert set(statuses(together(*files, *others, *sockets))) == {200}


def test_one_address_cannot_hold_any_number_of_pages_open():
    guard = RateLimits(at_once, GATE)
    guard._under_way["pages", "127.0.0.2"] = PAGES.at_once
    assert together(ask(guard, "/_stcore/stream", kind="websocket"))[0][0] == 429


def test_a_flood_of_taps_waits_and_none_is_lost():
    taken, began = [], time.time()

    async def page(scope, receive, send):
        taken.extend([await receive() for _ in range(TAPS.amount + 1)])

    async def tap():
        return {"type": "websocket.receive", "bytes": b""}

    asyncio.run(RateLimits(page, GATE)({"type": "websocket", "client": ("127.0.0.2", 1)}, tap, None))
    assert len(taken) == TAPS.amount + 1 and time.time() - began >= 1


@pytest.mark.parametrize("path", ["/", "/api/consult", "/advice-sheet", "/sign-in", "/static/a.js"])
def test_a_long_link_or_a_large_body_is_refused_unread_on_every_route(path):
    guard = RateLimits(at_once, GATE)
    longest, longer, large = together(
        ask(guard, path, "a" * (LONGEST_LINK - len(path))),
        ask(guard, path, "a" * LONGEST_LINK),
        ask(guard, path, content_length=str(10**9)),
    )
    assert (longest[0], longer[0], large[0]) == (200, 414, 413) and "链接太长" in longer[2]


def test_only_staff_may_upload(home, cheap_hashes):
    add_account(home, "li", "staff")
    token = accounts.sign_in("li", PASSWORD, accounts.Caller("127.0.0.2", "")).token
    guard, path, cookie = (
        RateLimits(at_once, GATE),
        "/_stcore/upload_file/a/b",
        f"{GATE.cookie('sign-in')}={token}",
    )
    answers = together(
        ask(guard, path, content_length="10"),
        ask(guard, path, content_length=str(20 * 2**20), cookie=cookie),
        ask(guard, path, content_length=str(101 * 2**20), cookie=cookie),
    )
    assert [status for status, *_ in answers] == [403, 200, 413]
