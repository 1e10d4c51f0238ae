import re
from typing import Any

from games.live.auth import own_origin
from games.live.pages import PageConsumer
from games.live.programs import ProgramConsumer

ADDRESS = re.compile(r"(?:/api/v1)?/matches/([-a-zA-Z0-9_]+)/socket/")


async def sockets(scope: Any, receive: Any, send: Any) -> None:
    await receive()
    found = ADDRESS.fullmatch(scope["path"])
    if found and dict(scope["headers"]).get(b"authorization", b"").lower().startswith(b"token"):
        await ProgramConsumer(found[1], scope, receive, send).serve()
    elif found and own_origin(scope):
        await PageConsumer(found[1], scope, receive, send).serve()
    else:
        await send({"type": "websocket.close"})
