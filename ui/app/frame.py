"""The frame round every page: the language, the navigation, and the line about the data."""

from functools import cache
from importlib.resources import files
from urllib.parse import urlencode

import streamlit as st

from ...inference.advice.links import check_link, replay
from ...knowledge.errors import Refusal
from ...knowledge.wording import say
from ..actions import projects
from ..actions.rights import NotAllowed, User
from ..actions.store import DEFAULT_PACK, find_adviser
from ..addresses import Reach
from .account import show_account, show_accounts, show_role_change
from .context import FIELD_QUERY, PageContext, address_of, browser_language, inert, kept_language, markup
from .depots.chat import show_project_chat
from .depots.classes import show_classes
from .depots.listing import show_project_head, show_projects
from .depots.methods import show_methods
from .depots.settings import show_new_project, show_settings
from .depots.tables import show_tables
from .farmer.chat import show_chat
from .farmer.compare import show_compare
from .farmer.search import show_search
from .farmer.variety import show_variety
from .inbox import show_inbox
from .station.batch import show_batch
from .station.catalogue import show_catalogue
from .station.home import show_station
from .station.local_records import show_local
from .station.notice import show_notice
from .station.saved import show_saved
from .station.townships import show_townships
from .workbench.frame import show_workbench

#: Each page for a written pack, and for a project.
PAGES = {
    "chat": (show_chat, show_project_chat),
    "varieties": (show_search, None),
    "variety": (show_variety, None),
    "depots": (show_projects, show_project_chat),
    "classes": (show_projects, lambda page, guide: show_classes(page, guide.project)),
    "project": (show_new_project, show_settings),
    "methods": (show_projects, show_methods),
    "workbench": (show_workbench, None),
    "tables": (show_tables, None),
    "batch": (show_batch, None),
    "catalogue": (show_catalogue, None),
    "compare": (show_compare, None),
    "local": (show_local, None),
    "notice": (show_notice, None),
    "saved": (show_saved, None),
    "station": (show_station, None),
    "townships": (show_townships, None),
    "account": (show_account, None),
    "accounts": (show_accounts, None),
}
#: The pages that staff may want to send to a farmer.
_SHARED = ("", "varieties", "variety", "compare", "depots", "classes")
_QUOTED = 40
# A seedling, which suits any crop. An emoji or a named icon would be fetched from outside.
_ICON = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32"><path fill="#17602f" '
    'd="M14.5 31V21Q2 21 1 8q12 0 15 9Q17 3 31 2q0 16-13.5 17v12z"/></svg>'
)


@cache
def _style_sheet() -> str:
    folder = files("grainsage.ui").joinpath("templates")
    return "".join(
        folder.joinpath(name).read_text(encoding="utf-8") for name in ("style.css", "together.css")
    )


def _show_page(name: str, page: PageContext) -> None:
    of_pack, of_project = PAGES[name]
    if page.guide is None:
        of_pack(page)
    elif of_project is None:
        show_projects(page)
    else:
        show_project_head(page, page.guide, "depots" if name == "chat" else name)
        of_project(page, page.guide)


def show_app(user: User, reach: Reach | None = None) -> None:
    language, query = browser_language(), st.query_params.to_dict()
    pages = {
        name: st.Page(
            lambda name=name: _show_page(name, page),
            title="grainsage",
            url_path=name,
            default=name == "chat",
        )
        for name in PAGES
    }
    current = st.navigation(list(pages.values()), position="hidden")
    st.html(f"<style>{_style_sheet()}</style>")
    st.html(markup("frame.words", language, None), unsafe_allow_javascript=True)
    pack, of_projects = (
        query.get("pack", DEFAULT_PACK),
        current.url_path in ("depots", "classes", "project", "methods"),
    )
    try:
        check_link(query)
        guide = None
        if (adviser := find_adviser(pack)) is None:
            guide = projects.guide(user, pack)
            adviser = guide.adviser
    except Refusal as refusal:
        gone = of_projects and isinstance(refusal, projects.NoSuchProject)
        text = refusal.text
        if isinstance(refusal, projects.NoSuchProject):
            text = say("project_gone") if gone else say("frame_no_pack", typed=pack[:_QUOTED])
        st.html(markup("title", language, None, say("frame_no_page"), None))
        st.error(inert(text[language]))
        label, path = (say("nav_depots"), "depots") if gone else (say("home"), "")
        st.html(markup("link", language, None, label[language], address_of(path, {"lang": language})))
        if not user.may("staff"):
            st.html(markup("footer", language, None, None, _sign_in_address(current.url_path)))
        return
    kept = {FIELD_QUERY: query[FIELD_QUERY]} if guide and FIELD_QUERY in query else {}
    page = PageContext(adviser, language, replay(adviser, query), pages, guide, user, kept)
    title = say("depots_title") if of_projects and guide is None else page.pack.settings.title
    st.set_page_config(page_title=f"{page.words(title)} · grainsage", page_icon=_ICON)

    _show_links(page, pack, current.url_path or "chat")
    with page.together():
        show_role_change(page)
        if page.replay.notices:
            page.show("warnings", page.replay.notices)
    if user.may("staff"):
        show_inbox(page)
    sign_in_at = None if user.may("staff") else _sign_in_address(current.url_path)
    with st.container():
        try:
            current.run()
        except Refusal as refusal:
            if isinstance(refusal, NotAllowed) and guide is None:  # the page has drawn no title yet
                page.show("title", say("sign_in" if sign_in_at else "refused_title"), None)
            page.show("warnings", [refusal.text])
            if isinstance(refusal, NotAllowed) and sign_in_at:
                page.show("link", f"{page.words('sign_in')} ›", sign_in_at, False, True)
    of_no_pack = current.url_path in ("workbench", "tables", "account", "accounts") or (
        of_projects and guide is None
    )
    if reach and current.url_path in _SHARED and (shared := _farmers_link(reach, current.url_path)):
        page.show("accounts.farmers_link", shared)
    page.show("footer", None if of_no_pack else page.adviser.version, sign_in_at)


def _show_links(page: PageContext, pack: str, here: str) -> None:
    with st.container(horizontal=True, vertical_alignment="center", wrap=False, gap=None, key="top"):
        with page.together("row"):
            for name in ("chat", "varieties", "depots"):
                page.page_link(name, page.words(f"nav_{name}"), page.field_query(), here=name == here)
        if st.button(page.label("other_language"), key="language"):
            st.query_params["lang"] = "en" if page.language == "zh" else "zh"
            st.rerun()
    if page.user.may("staff"):
        with st.container(key="staff"), page.together("row"):
            for name in ("station", "workbench", "tables", "account"):
                same_pack = name in ("station", "workbench") and pack != DEFAULT_PACK and page.guide is None
                link = ({"pack": pack} if same_pack else {}) | kept_language()
                page.page_link(name, page.words(f"nav_{name}"), link, here=name == here)


def _address(current: str) -> str:
    return f"{current}?{urlencode(st.query_params.to_dict(), safe=',')}".removesuffix("?")


def _sign_in_address(current: str) -> str:
    return f"./sign-in?{urlencode({'next': _address(current)} | kept_language())}"


def _farmers_link(reach: Reach, current: str) -> str | None:
    """Give this page's plain address, if the browser's is one that would warn a farmer."""
    scheme, _, visited = st.context.headers.get("origin", "").partition("://")
    base = reach.plain_url(scheme, visited) and reach.phone_url(scheme, visited)
    return base and f"{base}/{_address(current)}"


def show_failure(error: Exception) -> bool:
    """The error is in the server's log; the visitor gets a plain line."""
    st.error(inert((error.text if isinstance(error, Refusal) else say("page_failed"))[browser_language()]))
    return True
