"""The pages of accounts: one's own, and for engineers the list of all."""

from typing import get_args
from urllib.parse import urlencode

import streamlit as st

from ...knowledge.store.accounts import SHORTEST_PASSWORD, Account, AccountRole, typed_twice
from ...knowledge.wording import Text, say
from ..actions import accounts
from .context import PageContext, kept_language


def _role(role: str) -> Text:
    return say(f"account_role_{role}")


def show_role_change(page: PageContext) -> None:
    """Says so when the user's role has changed. An open page gains or loses rights at its next tap."""
    user, before = page.user, st.session_state.get("user", page.user)
    st.session_state["user"] = user
    if user.role != before.role and before.may("staff"):
        changed = user.may("staff") and say("account_role_changed", role=_role(user.role))
        page.show("warnings", [changed or say("account_signed_out")])


def show_account(page: PageContext) -> None:
    user = page.user
    tokens = accounts.tokens(user, user.name)
    page.show("title", say("aside", main=user.name, aside=_role(user.role)), None)
    back = f"account?{urlencode({'changed': 'password'} | kept_language())}"
    if st.query_params.pop("changed", None):
        page.show("done", say("password_changed", name=user.name))
    password, sign_out = (
        f"./{path}?{urlencode({'next': to} | kept_language())}"
        for path, to in (("password", back), ("sign-out", f"?{urlencode(kept_language())}".rstrip("?")))
    )
    page.show("accounts.own", password, sign_out)
    if user.may("engineer"):
        label = f"{page.words('accounts_title')} ›"
        page.page_link("accounts", label, kept_language())

    page.show("heading", say("tokens_title"), say("tokens_hint"))
    with st.form("token", border=False, clear_on_submit=True):
        label = st.text_input(page.label("token_label"), autocomplete="off")
        wanted = st.form_submit_button(page.label("token_add"))
    with st.container(), page.refusals_shown():
        if wanted:
            page.show("accounts.token", accounts.add_token(user, user.name, label))
            tokens = accounts.tokens(user, user.name)
    for token in tokens:
        with st.container(border=True, horizontal=True, vertical_alignment="center", wrap=False):
            page.show("accounts.listed_token", token.label, say("token_line", **token.spelt()))
            if page.confirmed(say("token_revoke"), say("token_revoke_sure"), f"revoke-{token.id}"):
                accounts.revoke_token(user, user.name, token.id)
                st.rerun()


def show_accounts(page: PageContext) -> None:
    everyone = accounts.accounts(page.user)
    page.show("title", say("accounts_title"), say("accounts_hint"))
    page.show_news()
    for account in everyone:
        title = page.label("aside", main=account.name, aside=_role(account.role))
        with st.expander(title), page.refusals_shown():
            _show_changes(page, account)
    page.show("heading", say("account_new"), None)
    roles = {role: page.label(_role(role)) for role in get_args(AccountRole)}
    with st.form(f"new-account-{len(everyone)}", border=False):
        name = st.text_input(page.label("account_name"), key=f"name-{len(everyone)}", autocomplete="off")
        role = st.radio(page.label("account_role"), roles, 0, roles.__getitem__, horizontal=True)
        passwords = _password_boxes(page, "password", f"new-{len(everyone)}")
        sent = st.form_submit_button(page.label("account_add"), type="primary", width="stretch")
    if sent:
        with page.refusals_shown():
            added = accounts.add(page.user, name, role, typed_twice(*passwords))
            page.tell(say("account_added", name=added.name, role=_role(role)))


def _password_boxes(page: PageContext, label: str, key: str) -> list[str]:
    typed = [
        st.text_input(page.label(each), key=f"{each}-{key}", type="password", autocomplete="new-password")
        for each in (label, "password_again")
    ]
    page.show("line", say("password_hint", least=SHORTEST_PASSWORD))
    return typed


def _show_changes(page: PageContext, account: Account) -> None:
    # The key differs for a later account of the same name, which a stale page must not change.
    user, name, key = page.user, account.name, str(account.created)
    other: AccountRole = "staff" if account.role == "engineer" else "engineer"
    promoted = st.button(page.label("account_make", role=_role(other)), key=f"{other}-{key}", width="stretch")
    with st.form(f"password-{key}", border=False, clear_on_submit=True):
        passwords = _password_boxes(page, "password_new", key)
        renewed = st.form_submit_button(page.label("account_set_password"), width="stretch")
    removed = page.confirmed(say("account_remove"), say("account_remove_sure", name=name), f"remove-{key}")
    if promoted:
        accounts.set_role(user, name, other)
        page.tell(say("account_role_set", name=name, role=_role(other)))
    if renewed:
        accounts.set_password(user, name, typed_twice(*passwords))
        page.tell(say("password_changed", name=name))
    if removed:
        accounts.remove(user, name)
        page.tell(say("deleted", name=name))
