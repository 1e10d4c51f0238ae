"""Refuses a large body in front of Django, which would store all of it before it looked."""

import json
from collections.abc import Awaitable, Callable
from typing import Any

from games.engine.records import LARGEST_INPUT, TOO_LARGE

Application = Callable[[Any, Any, Any], Awaitable[None]]


def capped(application: Application) -> Application:
    async def guarded(scope: Any, receive: Any, send: Any) -> None:
        headers = dict(scope["headers"])
        if int(headers.get(b"content-length", 0)) > LARGEST_INPUT:
            return await _refuse(scope, send)
        body, has_more = bytearray(), True
        while has_more:
            message = await receive()
            if message["type"] == "http.disconnect":
                return None
            body += message.get("body", b"")
            has_more = message.get("more_body", False)
            if len(body) > LARGEST_INPUT:
                return await _refuse(scope, send)
        unread = [{"type": "http.request", "body": bytes(body)}]

        async def receive_again() -> Any:
            return unread.pop() if unread else await receive()

        if body and b"content-length" not in headers:  # Sent in chunks, which Django would ignore.
            scope = {
                **scope,
                "headers": [*scope["headers"], (b"content-length", b"%d" % len(body))],
            }
        return await application(scope, receive_again, send)

    return guarded


async def _refuse(scope: Any, send: Any) -> None:
    is_api = scope["path"].startswith("/api/")
    kind = b"application/json" if is_api else b"text/plain; charset=utf-8"
    text = json.dumps({"detail": TOO_LARGE}) if is_api else TOO_LARGE
    await send({"type": "http.response.start", "status": 413, "headers": [(b"content-type", kind)]})
    await send({"type": "http.response.body", "body": text.encode()})
