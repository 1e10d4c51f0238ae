"""Refuses oversized bodies and unsupported charsets before they reach Django.

Django stores a whole body before it checks the size, and it fails on an unknown charset before any
middleware runs.
"""

import json
from collections.abc import Awaitable, Callable
from typing import Any

from django.utils.http import parse_header_parameters

from games.engine.reading import LARGEST_INPUT, TOO_LARGE
from games.engine.translation import gettext_lazy as _

Application = Callable[[Any, Any, Any], Awaitable[None]]

_REFUSALS = {
    413: ("too_large", TOO_LARGE),
    415: ("unsupported_media_type", _("The Content-Type's charset must be UTF-8.")),
}


def gated(application: Application) -> Application:
    async def guarded(scope: Any, receive: Any, send: Any) -> None:
        headers = dict(scope["headers"])
        if not all(_is_utf8(value) for name, value in scope["headers"] if name == b"content-type"):
            return await _refuse(scope, send, 415)
        if int(headers.get(b"content-length", 0)) > LARGEST_INPUT:
            return await _refuse(scope, send, 413)
        body, has_more = bytearray(), True
        while has_more:
            message = await receive()
            if message["type"] == "http.disconnect":
                return None
            body += message.get("body", b"")
            has_more = message.get("more_body", False)
            if len(body) > LARGEST_INPUT:
                return await _refuse(scope, send, 413)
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


def _is_utf8(content_type: bytes) -> bool:
    try:
        _, parameters = parse_header_parameters(content_type.decode("latin-1"))
    except (ValueError, LookupError):
        return False
    return parameters.get("charset", "utf-8").lower() in ("utf-8", "utf8", "us-ascii")


async def _refuse(scope: Any, send: Any, status: int) -> None:
    code, reason = _REFUSALS[status]
    is_api = scope["path"].startswith("/api/")
    kind = b"application/json" if is_api else b"text/plain; charset=utf-8"
    text = json.dumps({"detail": str(reason), "code": code}) if is_api else str(reason)
    await send(
        {"type": "http.response.start", "status": status, "headers": [(b"content-type", kind)]}
    )
    await send({"type": "http.response.body", "body": text.encode()})
