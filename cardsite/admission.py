"""Runs requests on a few lasting threads, and queues the rest.

Left alone, Django gives every request a new thread, and so a new database connection. A crowd of
requests could then use up the open files, or leave no connection for the moves.
"""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from asgiref.sync import ThreadSensitiveContext

from cardsite.gate import Application

AT_ONCE = 10


def queued(application: Application) -> Application:
    places = asyncio.Semaphore(AT_ONCE)
    # A stack, so that a quiet site keeps using one thread and never starts the others.
    idle = [ThreadPoolExecutor(1, "Requests") for _ in range(AT_ONCE)]

    async def admit(scope: Any, receive: Any, send: Any) -> None:
        response: list[Any] = []

        async def keep(message: Any) -> None:
            response.append(message)

        async with places:
            thread = idle.pop()
            try:
                async with ThreadSensitiveContext(executor=thread):
                    await application(scope, receive, keep)
            finally:
                idle.append(thread)
        # Sent only after Django has finished, so that a slow reader holds no thread or connection.
        for message in response:
            await send(message)

    return admit
