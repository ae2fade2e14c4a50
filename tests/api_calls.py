"""Calls the JSON API in this process."""

import asyncio
import json
from urllib.parse import quote, unquote

from starlette.applications import Starlette

from grainsage.ui.server.api import API_ROUTES

APP = Starlette(routes=API_ROUTES)


async def exchange(address, body=None, **headers):
    path, _, query = f"/api{address}".partition("?")
    content = body if isinstance(body, bytes) else b"" if body is None else json.dumps(body).encode()
    headers = {"content_type": "application/json", "content_length": str(len(content))} | headers
    scope = {
        "type": "http", "method": "GET" if body is None else "POST", "path": unquote(path),
        "query_string": quote(query, safe="=&").encode(),
        "headers": [(key.replace("_", "-").encode(), value.encode()) for key, value in headers.items()],
    }  # fmt: skip
    received, sent = asyncio.Queue(), asyncio.Queue()
    received.put_nowait({"type": "http.request", "body": content})
    await APP(scope, received.get, sent.put)
    return sent.get_nowait()["status"], json.loads(sent.get_nowait()["body"])


def call(*arguments, **headers):
    return asyncio.run(exchange(*arguments, **headers))
