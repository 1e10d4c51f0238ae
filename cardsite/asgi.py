"""Pages, sockets, and the loop that runs bots and clocks, as one ASGI application."""

import os
from typing import Any

import django

from cardsite.admission import in_lanes
from cardsite.gate import gated
from cardsite.handler import Handler

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "cardsite.settings")
django.setup(set_prefix=False)

pages = Handler()

from games.live.lifespan import lifespan  # noqa: E402  Models can't be imported any earlier.
from games.live.routing import sockets  # noqa: E402

APPLICATIONS: dict[str, Any] = {
    "http": gated(in_lanes(pages)),
    "websocket": sockets,
    "lifespan": lifespan,
}


async def application(scope: Any, receive: Any, send: Any) -> None:
    await APPLICATIONS[scope["type"]](scope, receive, send)
