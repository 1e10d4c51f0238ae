from typing import Any

from channels.routing import URLRouter
from channels.security.websocket import WebsocketDenier
from channels.sessions import CookieMiddleware
from django.urls import path, re_path

from games.live.pages import PageConsumer
from games.live.programs import ProgramConsumer

_for_pages = CookieMiddleware(PageConsumer.as_asgi())
_for_programs = ProgramConsumer.as_asgi()


async def _match_socket(scope: Any, receive: Any, send: Any) -> None:
    has_token = dict(scope["headers"]).get(b"authorization", b"").lower().startswith(b"token")
    await (_for_programs if has_token else _for_pages)(scope, receive, send)


# Django's stubs know `path` only for views.
_routes: Any = [
    path("matches/<slug:match_id>/socket/", _match_socket),  # type: ignore[arg-type]
    re_path("", WebsocketDenier.as_asgi()),  # type: ignore[arg-type]
]
sockets = URLRouter(_routes)
