"""Pages, sockets, and the loop that runs bots and clocks, as one ASGI application."""

import os
import warnings
from typing import Any

from django.core.asgi import get_asgi_application

from cardsite.admission import queued
from cardsite.gate import gated

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "cardsite.settings")
# WhiteNoise's responses are synchronous, so Django reads each file whole. They are small.
warnings.filterwarnings("ignore", "StreamingHttpResponse must consume synchronous iterators")

pages = get_asgi_application()

from games.live.lifespan import lifespan  # noqa: E402  Models can't be imported any earlier.
from games.live.routing import sockets  # noqa: E402

APPLICATIONS: dict[str, Any] = {
    "http": gated(queued(pages)),
    "websocket": sockets,
    "lifespan": lifespan,
}


async def application(scope: Any, receive: Any, send: Any) -> None:
    await APPLICATIONS[scope["type"]](scope, receive, send)
