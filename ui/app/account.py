"""One's own account, and for engineers all accounts."""

from typing import get_args
from urllib.parse import urlencode

import streamlit as st

from ...knowledge.store.accounts.storage import SHORTEST_PASSWORD, Account, AccountRole, typed_twice
from ...knowledge.wording import Text, say
from ..actions import accounts
from .context import Visit, kept_language


def _role(role: str) -> Text:
    return say(f"account_role_{role}")


def show_role_change(visit: Visit) -> None:
    """An open page gains or loses rights at its next tap, and says why."""
    user, before = visit.user, st.session_state.get("user", visit.user)
    st.session_state["user"] = user
    if user.role != before.role and before.may("staff"):
        changed = user.may("staff") and say("account_role_changed", role=_role(user.role))
        visit.show("warnings", [changed or say("account_signed_out")])


def show_account(visit: Visit) -> None:
    user = visit.user
    tokens = accounts.tokens(user, user.name)
    visit.show("title", say("aside", main=user.name, aside=_role(user.role)), None)
    back = f"account?{urlencode({'changed': 'password'} | kept_language())}"
    if st.query_params.pop("changed", None):
        visit.show("done", say("password_changed", name=user.name))
    password, sign_out = (
        f"./{path}?{urlencode({'next': to} | kept_language())}"
        for path, to in (("password", back), ("sign-out", f"?{urlencode(kept_language())}".rstrip("?")))
    )
    visit.show("accounts.own", password, sign_out)
    if user.may("engineer"):
        label = f"{visit.label('accounts_title')} ›"
        st.page_link(visit.pages["accounts"], label=label, query_params=kept_language())

    visit.show("heading", say("tokens_title"), say("tokens_hint"))
    with st.form("token", border=False, clear_on_submit=True):
        label = st.text_input(visit.label("token_label"), autocomplete="off")
        wanted = st.form_submit_button(visit.label("token_add"))
    with st.container(), visit.refusals_shown():
        if wanted:
            visit.show("accounts.token", accounts.add_token(user, user.name, label))
            tokens = accounts.tokens(user, user.name)
    for token in tokens:
        with st.container(border=True, horizontal=True, vertical_alignment="center", wrap=False):
            visit.show("accounts.listed_token", token.label, say("token_line", **token.spelt()))
            if visit.confirmed(say("token_revoke"), say("token_revoke_sure"), f"revoke-{token.id}"):
                accounts.revoke_token(user, user.name, token.id)
                st.rerun()


def show_accounts(visit: Visit) -> None:
    everyone = accounts.accounts(visit.user)
    visit.show("title", say("accounts_title"), say("accounts_hint"))
    visit.show_news()
    for account in everyone:
        title = visit.label("aside", main=account.name, aside=_role(account.role))
        with st.expander(title), visit.refusals_shown():
            _show_changes(visit, account)
    visit.show("heading", say("account_new"), None)
    roles = {role: visit.label(_role(role)) for role in get_args(AccountRole)}
    with st.form(f"new-account-{len(everyone)}", border=False):
        name = st.text_input(visit.label("account_name"), key=f"name-{len(everyone)}", autocomplete="off")
        role = st.radio(visit.label("account_role"), roles, 0, roles.__getitem__, horizontal=True)
        passwords = _password_boxes(visit, "password", f"new-{len(everyone)}")
        sent = st.form_submit_button(visit.label("account_add"), type="primary", width="stretch")
    if sent:
        with visit.refusals_shown():
            added = accounts.add(visit.user, name, role, typed_twice(*passwords))
            visit.tell(say("account_added", name=added.name, role=_role(role)))


def _password_boxes(visit: Visit, label: str, key: str) -> list[str]:
    typed = [
        st.text_input(visit.label(each), key=f"{each}-{key}", type="password", autocomplete="new-password")
        for each in (label, "password_again")
    ]
    visit.show("line", say("password_hint", least=SHORTEST_PASSWORD))
    return typed


def _show_changes(visit: Visit, account: Account) -> None:
    # The key differs for a later account of the same name, which a stale page must not change.
    user, name, key = visit.user, account.name, str(account.created)
    other: AccountRole = "staff" if account.role == "engineer" else "engineer"
    promoted = st.button(
        visit.label("account_make", role=_role(other)), key=f"{other}-{key}", width="stretch"
    )
    with st.form(f"password-{key}", border=False, clear_on_submit=True):
        passwords = _password_boxes(visit, "password_new", key)
        renewed = st.form_submit_button(visit.label("account_set_password"), width="stretch")
    removed = visit.confirmed(say("account_remove"), say("account_remove_sure", name=name), f"remove-{key}")
    if promoted:
        accounts.set_role(user, name, other)
        visit.tell(say("account_role_set", name=name, role=_role(other)))
    if renewed:
        accounts.set_password(user, name, typed_twice(*passwords))
        visit.tell(say("password_changed", name=name))
    if removed:
        accounts.remove(user, name)
        visit.tell(say("deleted", name=name))
