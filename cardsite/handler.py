"""Django's ASGI handler, for a site whose views and middleware are all synchronous.

Django's own goes from the event loop to a thread and back for each signal, and for each hook of
each middleware. That costs more than most views do. This one makes the trip once.
"""

import asyncio
from collections.abc import AsyncIterator
from contextvars import Context
from functools import lru_cache
from typing import IO, Any

from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers import asgi
from django.http import HttpRequest
from django.urls import ResolverMatch, resolve, set_script_prefix

from cardsite.admission import request_thread

LONGEST_REMEMBERED_PATH = 100


class Handler(asgi.ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            body = await self.read_body(receive)
        except RequestAborted:
            return
        if scope["method"] == "GET" and await _has_hung_up(receive):
            body.close()
            return
        # In an empty context, so that no request inherits another's language or time zone.
        response = await asyncio.get_running_loop().run_in_executor(
            request_thread.get(), Context().run, self._respond, scope, body
        )
        await self.send_response(response, send)

    def resolve_request(self, request: HttpRequest) -> ResolverMatch:
        if len(request.path_info) > LONGEST_REMEMBERED_PATH:
            return super().resolve_request(request)
        request.resolver_match = _resolve(request.path_info)
        return request.resolver_match

    def _respond(self, scope: Any, body: IO[bytes]) -> Any:
        set_script_prefix(asgi.get_script_prefix(scope))
        signals.request_started.send(sender=type(self), scope=scope)
        request, refusal = self.create_request(scope, body)
        response: Any = self.get_response(request) if request else refusal
        try:
            if response.streaming:  # Only static files are, and they are small.
                response.streaming_content = _as_stream(list(response))
        finally:
            response._handler_class = type(self)
            response.close()  # This sends `request_finished`, which frees the database connection.
            body.close()
        return response


@lru_cache(maxsize=4096)
def _resolve(path: str) -> ResolverMatch:
    """Programs ask for one address again and again, and Django tries the routes one by one."""
    found = resolve(path)
    found.tried = None  # Only the debug page reads this long list.
    return found


async def _has_hung_up(receive: Any) -> bool:
    """A busy server mustn't draw pages for those who gave up while they were in the queue."""
    message = asyncio.ensure_future(receive())
    await asyncio.sleep(0)
    return not message.cancel()


async def _as_stream(parts: list[bytes]) -> AsyncIterator[bytes]:
    for part in parts:
        yield part
