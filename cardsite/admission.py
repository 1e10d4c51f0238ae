"""Lets only a few requests in at a time, so that a crowd of them can't take every connection to
the database, and leave none for the moves."""

import asyncio
from contextlib import AsyncExitStack
from typing import Any

from cardsite.gate import Application

AT_ONCE = 10


def queued(application: Application) -> Application:
    places = asyncio.Semaphore(AT_ONCE)

    async def admit(scope: Any, receive: Any, send: Any) -> None:
        async with AsyncExitStack() as place:
            await place.enter_async_context(places)

            async def leave_and_send(message: Any) -> None:
                await place.aclose()  # Or a slow reader would keep it.
                await send(message)

            await application(scope, receive, leave_and_send)

    return admit
