from typing import Any

from channels.routing import URLRouter
from channels.security.websocket import WebsocketDenier
from channels.sessions import CookieMiddleware
from django.urls import path, re_path

from games.live.consumer import TableConsumer

# Django's stubs know `path` only for views.
_routes: Any = [
    path("matches/<slug:match_id>/socket/", TableConsumer.as_asgi()),  # type: ignore[arg-type]
    re_path("", WebsocketDenier.as_asgi()),  # type: ignore[arg-type]
]
sockets = CookieMiddleware(URLRouter(_routes))
