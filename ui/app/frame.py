"""Draws the frame round every page: the language, the menus, a user's inbox, and the footer."""

from collections.abc import Mapping
from functools import partial
from urllib.parse import urlencode

import streamlit as st

from ...inference.advice.links import check_link, replay
from ...knowledge.errors import Refusal
from ...knowledge.wording import Language, say
from ..actions import accounts, projects
from ..actions.rights import NotAllowed, User
from ..actions.store import find_adviser, front_pack
from ..addresses import ServerAddresses
from ..render.templates import Macros
from ..streamlit_internals.elements import inert, translate, use_style
from .account import show_role_change
from .context import FIELD_QUERY, PageContext, address_of, browser_language, kept_language
from .depots.listing import show_project_head, show_projects
from .pages import HOME, PAGES

#: How much of an unknown pack's name is quoted.
_QUOTED = 40
# A seedling, which suits any crop. An emoji or a named icon would be fetched from outside.
_ICON = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32"><path fill="#17602f" '
    'd="M14.5 31V21Q2 21 1 8q12 0 15 9Q17 3 31 2q0 16-13.5 17v12z"/></svg>'
)


def show_app(user: User, addresses: ServerAddresses | None = None) -> None:
    """Draws the page that the address names. Streamlit calls this anew at each tap."""
    language = browser_language()
    routes = {
        name: st.Page(
            lambda name=name: _show_page(name, page), title="grainsage", url_path=name, default=name == HOME
        )
        for name in PAGES
    }
    route = st.navigation(list(routes.values()), position="hidden")
    name = route.url_path or HOME
    use_style("app")
    translate(language)
    sign_in_at = None if user.may("staff") else _sign_in_address(route.url_path)
    try:
        page = _context(user, language, routes)
    except Refusal as refusal:
        _show_no_page(name, refusal, language, sign_in_at)
        return
    lists_projects = PAGES[name].about == "projects" and page.guide is None
    title = say("depots_title") if lists_projects else page.pack.settings.title
    st.set_page_config(page_title=f"{page.words(title)} · grainsage", page_icon=_ICON)

    _show_menus(page, name)
    with page.together():
        show_role_change(page)
        page.show("warnings", page.replay.notices)
    if user.may("staff"):
        _show_inbox(page)
    with st.container():
        try:
            route.run()
        except Refusal as refusal:
            _show_refusal(page, refusal, sign_in_at)
    if addresses and PAGES[name].shared and (shared := _farmers_link(addresses, route.url_path)):
        page.show("accounts.farmers_link", shared)
    unversioned = lists_projects or PAGES[name].about in ("draft", "server")
    page.show("footer", None if unversioned else page.adviser.version, sign_in_at)


def show_failure(error: Exception) -> bool:
    """Shows a plain line for an error, whose traceback is in the server's log."""
    st.error(inert((error.text if isinstance(error, Refusal) else say("page_failed"))[browser_language()]))
    return True


def _context(user: User, language: Language, routes: Mapping[str, st.Page]) -> PageContext:
    """Reads the pack or project, and the answers, from the address."""
    query, guide = st.query_params.to_dict(), None
    check_link(query)
    pack = query["pack"] if "pack" in query else front_pack()
    if (adviser := find_adviser(pack)) is None:
        guide = projects.guide(user, pack)
        adviser = guide.adviser
    kept = {FIELD_QUERY: query[FIELD_QUERY]} if guide and FIELD_QUERY in query else {}
    return PageContext(adviser, language, replay(adviser, query), routes, guide, user, kept)


def _show_page(name: str, page: PageContext) -> None:
    if page.guide is None:
        PAGES[name].show(page)
    elif show_project := PAGES[name].show_project:
        show_project_head(page, page.guide, "depots" if name == HOME else name)
        show_project(page, page.guide)
    else:
        show_projects(page)


def _show_no_page(name: str, refusal: Refusal, language: Language, sign_in_at: str | None) -> None:
    """Says why the address cannot be read, and gives a way on."""
    text, label, path = refusal.text, say("home"), ""
    if isinstance(refusal, projects.NoSuchProject) and PAGES[name].about == "projects":
        text, label, path = say("project_gone"), say("nav_depots"), "depots"
    elif isinstance(refusal, projects.NoSuchProject):
        text = say("frame_no_pack", typed=st.query_params["pack"][:_QUOTED])
    macros = Macros(language)
    st.html(macros.draw("title", say("frame_no_page"), None))
    st.error(inert(text[language]))
    st.html(macros.draw("link", label[language], address_of(path, {"lang": language})))
    if sign_in_at:
        st.html(macros.draw("footer", None, sign_in_at))


def _show_refusal(page: PageContext, refusal: Refusal, sign_in_at: str | None) -> None:
    if isinstance(refusal, NotAllowed) and page.guide is None:  # the page has drawn no title yet
        page.show("title", say("sign_in" if sign_in_at else "refused_title"), None)
    page.show("warnings", [refusal.text])
    if isinstance(refusal, NotAllowed) and sign_in_at:
        page.show("link", f"{page.words('sign_in')} ›", sign_in_at, external=True)


def _show_menus(page: PageContext, here: str) -> None:
    def show_link(name: str, query: Mapping[str, str]) -> None:
        page.page_link(name, page.words(f"nav_{name}"), query, here=name == here)

    with st.container(horizontal=True, vertical_alignment="center", wrap=False, gap=None, key="top"):
        with page.together("row"):
            for name in (name for name in PAGES if PAGES[name].menu == "everyone"):
                show_link(name, page.field_query())
        if st.button(page.label("other_language"), key="language"):
            st.query_params["lang"] = "en" if page.language == "zh" else "zh"
            st.rerun()
    if page.user.may("staff"):
        pack = {"pack": st.query_params["pack"]} if "pack" in st.query_params and page.guide is None else {}
        with st.container(key="staff"), page.together("row"):
            for name in (name for name in PAGES if PAGES[name].menu == "staff"):
                show_link(name, (pack if PAGES[name].about in ("pack", "draft") else {}) | kept_language())


def _show_inbox(page: PageContext) -> None:
    """Tells a signed-in user what became of their work, until they have read it."""
    with st.container(key="inbox"):
        for message in accounts.inbox_messages(page.user):
            with st.container(border=True):
                page.show("warnings", message.lines[:1])
                page.show("bullets", message.lines[1:])
                dismiss = partial(accounts.dismiss_message, page.user, message.id)
                st.button(page.label("inbox_dismiss"), f"dismiss-{message.id}", on_click=dismiss)


def _with_query(path: str) -> str:
    return f"{path}?{urlencode(st.query_params.to_dict(), safe=',')}".removesuffix("?")


def _sign_in_address(path: str) -> str:
    return address_of("sign-in", {"next": _with_query(path)} | kept_language())


def _farmers_link(addresses: ServerAddresses, path: str) -> str | None:
    """Gives this page's plain address, if the browser's is one that would warn a farmer."""
    scheme, _, visited = st.context.headers.get("origin", "").partition("://")
    base = addresses.plain_url(scheme, visited) and addresses.phone_url(scheme, visited)
    return base and f"{base}/{_with_query(path)}"
