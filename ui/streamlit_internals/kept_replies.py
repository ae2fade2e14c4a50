"""Keeps each open page's last reply, so that a tap made as the connection drops takes effect exactly once.

static/connection.js is the browser's half. It opens its socket with `?page=ID`, and `&waiting=N` if
its Nth rerun is still unanswered. Among Streamlit's own binary messages it is then sent two kinds of text:

- `{"page": ID, "heard": N}` first. If N is short, the browser sends its rerun again; if not, it gets the kept
  reply. Another ID means that this server does not know the page, as after a restart.
- `{"answered": N}` when the run that the Nth rerun started is over.
"""

import asyncio
import json
from contextlib import suppress
from dataclasses import dataclass, field
from secrets import token_urlsafe

from google.protobuf.message import DecodeError
from starlette.datastructures import QueryParams
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.SessionStatus_pb2 import SessionStatus

#: As long as Streamlit keeps the session of a page that has lost its socket.
KEPT_SECONDS = 120
#: For how long a run may go on with nobody connected.
LONGEST_RUN_SECONDS = 600
#: The oldest are forgotten first, as Streamlit's sessions are.
MOST_KEPT = 128
_SERVER_STOPPING = 1012
_RUN_OVER = (ForwardMsg.FINISHED_SUCCESSFULLY, ForwardMsg.FINISHED_WITH_COMPILE_ERROR)


def _text(**said: object) -> Message:
    return {"type": "websocket.send", "text": json.dumps(said)}


def _is_rerun(data: bytes) -> bool:
    """Tell whether a message asks for the whole page to be run."""
    try:
        message = BackMsg.FromString(data)
    except DecodeError:
        return False
    return message.HasField("rerun_script") and not message.rerun_script.fragment_id


@dataclass
class _Page:
    #: An id may get into a proxy's log, so it alone does not fetch what a signed-in user was shown.
    cookies: dict[str, str]
    id: str = field(default_factory=token_urlsafe)
    heard: int = 0
    reply: list[Message] = field(default_factory=list)
    at_rest: asyncio.Event = field(default_factory=asyncio.Event)
    #: Stands for the one socket that is listened to.
    socket: object = None

    def hear_rerun(self) -> None:
        self.heard += 1
        self.reply = []
        self.at_rest.clear()

    def keep(self, message: Message) -> list[Message]:
        """Add a message of Streamlit's to the reply if it is part of it, and list what to send."""
        if self.at_rest.is_set():
            return [message]
        said = ForwardMsg.FromString(message["bytes"])
        if said.HasField("heartbeat_ack") or not (self.reply or said.HasField("new_session")):
            return [message]
        self.reply.append(message)
        if not (said.HasField("script_finished") and said.script_finished in _RUN_OVER):
            return [message]
        # Streamlit says this next, and the kept reply must hold it too.
        stopped = ForwardMsg(
            session_status_changed=SessionStatus(script_is_running=False)
        ).SerializeToString()
        self.reply += [{"type": "websocket.send", "bytes": stopped}, _text(answered=self.heard)]
        self.at_rest.set()
        return self.reply[-3:]


class KeptReplies:
    """ASGI middleware that keeps and resends replies. A socket that names no page is left alone."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        self._pages: dict[str, _Page] = {}
        self._expiries: dict[str, asyncio.TimerHandle] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "websocket" or "page" not in (query := QueryParams(scope["query_string"])):
            return await self.app(scope, receive, send)
        page = self._open(query["page"], HTTPConnection(scope).cookies)
        socket = page.socket = object()
        await page.at_rest.wait()  # taking up the session would stop its run
        if page.socket is not socket:
            return await send({"type": "websocket.close"})
        running = None  # the number of the last rerun that came by this socket

        async def heard() -> Message:
            nonlocal running
            message = await receive()
            if page.socket is not socket and message["type"] == "websocket.receive":
                message = {"type": "websocket.disconnect", "code": 1001}  # late: it has been sent again
            if message["type"] == "websocket.disconnect" and message.get("code") != _SERVER_STOPPING:
                with suppress(TimeoutError):  # hearing of it, Streamlit would stop the run
                    await asyncio.wait_for(page.at_rest.wait(), LONGEST_RUN_SECONDS)
            elif message.get("bytes") and _is_rerun(message["bytes"]):
                page.hear_rerun()
                running = page.heard
            return message

        async def said(message: Message) -> None:
            messages = [message]
            if message["type"] == "websocket.accept":
                messages.append(_text(page=page.id, heard=page.heard))
                messages += page.reply if query.get("waiting") == str(page.heard) else []
            elif message.get("bytes") and running == page.heard:
                messages = page.keep(message)
            with suppress(OSError, RuntimeError):  # the socket is gone, and the reply is still wanted
                for each in messages:
                    await send(each)

        try:
            await self.app(scope, heard, said)
        finally:
            self._close(page, socket, cut_short=running == page.heard and not page.at_rest.is_set())

    def _open(self, id_: str, cookies: dict[str, str]) -> _Page:
        cookies = {name: value for name, value in cookies.items() if not name.startswith("_streamlit")}
        page = self._pages.get(id_)
        if page is None or page.cookies != cookies:
            page = _Page(cookies)
            page.at_rest.set()
            self._pages[page.id] = page
        if expiry := self._expiries.pop(page.id, None):
            expiry.cancel()
        return page

    def _close(self, page: _Page, socket: object, *, cut_short: bool) -> None:
        if cut_short:  # there is no whole reply to give, so the page is made a stranger
            self._forget(page.id)
            page.id, page.reply = token_urlsafe(), []
            self._pages[page.id] = page
            page.at_rest.set()
        if page.socket is socket:
            self._expiries[page.id] = asyncio.get_running_loop().call_later(
                KEPT_SECONDS, self._forget, page.id
            )
            if len(self._expiries) > MOST_KEPT:
                self._forget(next(iter(self._expiries)))

    def _forget(self, id_: str) -> None:
        self._pages.pop(id_, None)
        if expiry := self._expiries.pop(id_, None):
            expiry.cancel()
