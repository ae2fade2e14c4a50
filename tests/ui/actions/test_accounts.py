"""Accounts, passwords, tokens and the slowing of guesses. All names and passwords are made up."""

import json
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from argon2 import PasswordHasher
from made_up_depots import another_program
from signing_in import ENGINEER, PASSWORD, STAFF

from grainsage.knowledge.errors import Refusal
from grainsage.knowledge.store import accounts as stored_accounts
from grainsage.knowledge.store.accounts import DAY, MOST_TOKENS, TooSoon
from grainsage.knowledge.store.drafts import Drafts
from grainsage.ui.actions import accounts, drafts
from grainsage.ui.actions.accounts import Caller, NotKnown, sign_in, user_of_bearer, user_of_cookie
from grainsage.ui.actions.rights import FARMER, NotAllowed, User
from grainsage.ui.actions.store import knowledge, published

pytestmark = pytest.mark.usefixtures("samples", "cheap_hashes")

HERE, THERE = Caller("192.0.2.1"), Caller("192.0.2.2")
OTHER = "some other made-up words"


@pytest.fixture
def team():
    for each in (STAFF, ENGINEER):
        accounts.add(ENGINEER, each.name, each.role, PASSWORD)


@pytest.fixture
def wait(monkeypatch):
    """Stops the clock, and moves it on."""
    now = [time.time()]
    monkeypatch.setattr(time, "time", lambda: now[0])
    return lambda seconds: now.append(now.pop() + seconds)


def dump():
    with another_program() as db:
        return str([db.execute(f"SELECT * FROM {t}").fetchall() for t in ("accounts", "tokens", "guesses")])


def outcome(name, password="wrong", caller=HERE):
    try:
        return sign_in(name, password, caller)
    except Refusal as refusal:
        return refusal


def test_the_commands_from_a_pipe(run):
    assert "user add" in run("user", "list").stdout
    assert run("user", "add", "王工", "--role", "engineer", input=f"{PASSWORD}\r\n").exit_code == 0
    assert run("user", "add", "Li", input=PASSWORD).exit_code == 0
    assert run("user", "password", "ＬＩ", input=OTHER).exit_code == 0
    assert user_of_cookie(sign_in(" li", OTHER, HERE).token) == User("Li", "staff")
    token = run("user", "token", "add", "li", "--label", "a script").stdout.strip()
    assert run("user", "role", "li", "engineer").exit_code == 0
    assert user_of_bearer(f"bearer {token}") == User("Li", "engineer")
    (listed,) = json.loads(run("user", "token", "list", "li", "--json").stdout)
    assert listed["label"] == "a script" and token not in run("user", "token", "list", "li").stdout
    assert run("user", "token", "revoke", "王工", listed["id"]).exit_code == 1
    assert run("user", "token", "revoke", "li", listed["id"]).exit_code == 0
    assert "no token" in run("user", "token", "list", "li", "--lang", "en").stdout
    assert run("user", "remove", "li").stderr == ""
    assert [each["name"] for each in json.loads(run("user", "list", "--json").stdout)] == ["王工"]
    assert "No engineer is left" in run("user", "remove", "王工", "--lang", "en").stderr
    for words in (["add", "zhao"], ["remove", "li"], ["password", "li"], ["token", "add", "li"]):
        assert run("user", *words, input="").exit_code == 1


def test_unusable_names_and_passwords_are_refused(team):
    posing = ["GrainSage", "ｇｒａｉｎｓａｇｅ", "grain-sage", "gra1nsage", "grаinsage", "grain\u200bsage"]
    for name in [*posing, "LI", "ｌｉ", "", " ", "a b", "<b>", "-x", "a" * 33, "a\nb", "\udcff"]:
        with pytest.raises(Refusal):
            accounts.add(ENGINEER, name, "staff", PASSWORD)
    for password in ("", "too short", "word " * 26, "1234567890", "aaaabbbbcccc", "Zhaozhaozhao1"):
        with pytest.raises(Refusal, match="password"):
            accounts.add(ENGINEER, "zhao", "staff", password)
    assert len(accounts.accounts(ENGINEER)) == 2
    accounts.add(ENGINEER, "阿依古丽·买买提", "staff", "玉米高粱大豆小麦，２０")
    assert sign_in("阿依古丽·买买提", "玉米高粱大豆小麦,20", HERE)


def test_no_secret_is_stored_and_an_old_hash_is_renewed(team, monkeypatch):
    signed, token = sign_in("li", PASSWORD, HERE), accounts.add_token(STAFF, "li", "")
    outcome(OTHER)  # a password typed as the name
    assert not any(each in dump() for each in (PASSWORD, OTHER, signed.token, signed.browser, token))
    monkeypatch.setattr(stored_accounts, "_HASHER", PasswordHasher(2, 16, 1))
    sign_in("li", PASSWORD, HERE)
    assert dump().count("$argon2id$v=19$m=16,t=2") == 1 and user_of_cookie(signed.token) == STAFF


def test_what_ends_a_sign_in(team, wait):
    for end in (
        accounts.sign_out,
        lambda _: wait(accounts.SIGN_IN_DAYS * DAY),
        lambda _: accounts.set_password(ENGINEER, "li", PASSWORD),
        lambda _: sign_in("li", PASSWORD, THERE, new_password=PASSWORD),
        lambda _: (accounts.remove(ENGINEER, "li"), accounts.add(ENGINEER, "li", "engineer", OTHER)),
    ):
        token = sign_in("li", PASSWORD, HERE).token
        assert user_of_cookie(token) == STAFF
        end(token)
        assert user_of_cookie(token) == FARMER


def test_a_new_account_with_an_old_name_gets_none_of_its_drafts(team):
    shell = User("zhao", "engineer")
    for author in (STAFF, shell):
        with knowledge() as store:
            latest = published(store, "maize")
            Drafts(store, "maize").start(store.files(latest), author.name, "made up", latest.number)
    accounts.remove(ENGINEER, "li")
    for name in ("li", "zhao"):
        accounts.add(shell, name, "staff", OTHER)
    assert drafts.open_drafts(STAFF, "maize") == [] and drafts.workspace(STAFF, "maize").draft is None
    own, earlier = drafts.open_drafts(ENGINEER, "maize")
    assert (own.author, earlier.author) == ("zhao", f"li ({earlier.created[:10]})")


def test_a_token_is_good_only_for_its_own_use_and_time(team, wait):
    signed, token = sign_in("li", PASSWORD, HERE), accounts.add_token(STAFF, "li", "", days=1)
    assert (user_of_bearer(None), user_of_bearer(f"Bearer {token}")) == (FARMER, STAFF)
    assert user_of_cookie(token) == user_of_cookie(signed.browser) == FARMER
    for header in ("", "Bearer", f"Basic {token}", f"Bearer {token}x", f"Bearer {signed.token}"):
        with pytest.raises(NotKnown):
            user_of_bearer(header)
    wait(DAY)
    with pytest.raises(NotKnown):
        user_of_bearer(f"Bearer {token}")
    with pytest.raises(NotAllowed):
        accounts.add_token(STAFF, "wang", "")
    for _ in range(MOST_TOKENS):
        accounts.add_token(STAFF, "li", "")
    with pytest.raises(Refusal, match="at most"):
        accounts.add_token(STAFF, "li", "")


def test_the_last_engineer_stays(team):
    for change in (accounts.remove, lambda *who: accounts.set_role(*who, "staff")):
        with pytest.raises(Refusal, match="only knowledge engineer"):
            change(ENGINEER, "wang")
    accounts.set_role(ENGINEER, "li", "engineer")
    accounts.remove(ENGINEER, "wang")
    assert [each.name for each in accounts.accounts(ENGINEER)] == ["li"]


def test_the_code_works_once_and_guessing_it_is_slowed(wait):
    earlier, code = accounts.new_code(ENGINEER), accounts.new_code(ENGINEER)
    for wrong in (earlier, "", "A", "B", "C"):
        with pytest.raises(NotKnown):
            accounts.first_engineer(wrong, "wang", PASSWORD, HERE)
    with pytest.raises(TooSoon):
        accounts.first_engineer(code, "wang", PASSWORD, HERE)
    with pytest.raises(Refusal, match="10 to 128"):
        accounts.first_engineer(code, "wang", "short", THERE)
    signed = accounts.first_engineer(code.lower().replace("-", " "), "wang", PASSWORD, THERE)
    assert user_of_cookie(signed.token) == ENGINEER and accounts.new_code(ENGINEER) is None
    accounts.remove(ENGINEER, "wang", even_the_last=True)
    with pytest.raises(NotKnown):
        accounts.first_engineer(code, "zhao", PASSWORD, THERE)


def test_guesses_are_slowed_alike_whether_or_not_the_name_exists(team, wait, monkeypatch):
    worked = []
    for method in ("hash", "verify"):
        real = getattr(PasswordHasher, method)
        monkeypatch.setattr(PasswordHasher, method, lambda *a, real=real: worked.append(1) or real(*a))
    told = [
        [(str(outcome(name)), len(worked) - 5 * at) for _ in range(7)] for at, name in enumerate(("li", "no"))
    ]
    assert told[0] == told[1] and told[0][-1] == ("Too many wrong tries. Try again in 5 s.", 5)
    assert isinstance(outcome("LI", PASSWORD), TooSoon)
    wait(5)
    assert (type(outcome("li")), outcome("li").seconds) == (NotKnown, 10)
    wait(10)
    assert sign_in("li", PASSWORD, HERE) and isinstance(outcome("li"), NotKnown)


def test_parallel_guesses_gain_nothing(team, wait):
    with ThreadPoolExecutor(8) as pool:
        found = [type(each) for each in pool.map(outcome, ["wang"] * 16)]
    assert (found.count(NotKnown), found.count(TooSoon)) == (5, 11)


def test_a_stranger_cannot_keep_an_engineer_out(team, wait):
    browser = sign_in("wang", PASSWORD, HERE).browser
    for _ in range(20):
        while isinstance(refused := outcome("wang", caller=THERE), TooSoon):
            wait(refused.seconds)
    wait(60)
    assert outcome("wang", caller=THERE).seconds == 840 and sign_in("wang", PASSWORD, HERE)
    # Not even from the same address, as behind a proxy, and with the name under attack from many.
    outcome("wang", caller=Caller("192.0.2.3"))
    assert isinstance(outcome("wang", PASSWORD), TooSoon)
    assert isinstance(outcome("wang", PASSWORD, Caller("", sign_in("li", PASSWORD, HERE).browser)), TooSoon)
    known = Caller(THERE.address, sign_in("wang", PASSWORD, Caller(THERE.address, browser)).browser)
    assert [type(outcome("wang", caller=known)) for _ in range(6)] == [NotKnown] * 5 + [TooSoon]
    accounts.set_password(ENGINEER, "wang", OTHER)
    assert sign_in("wang", OTHER, THERE) and sign_in("wang", OTHER, known)


def test_guesses_at_many_names_are_slowed_and_their_record_is_bounded(team, wait, monkeypatch):
    monkeypatch.setattr(stored_accounts, "MOST_KEPT", 35)
    assert [type(outcome(f"name{n}")) for n in range(31)] == [NotKnown] * 30 + [TooSoon]
    for n in range(10):
        outcome(f"name{n}", caller=THERE)
    with another_program() as db:
        assert db.execute("SELECT count(*) FROM guesses").fetchone() == (35,)
