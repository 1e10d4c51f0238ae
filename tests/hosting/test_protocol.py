"""The protocol under a real uvicorn, with an application that has nothing else to do."""

import asyncio
import socket

import pytest
import uvicorn
from websockets.asyncio.client import connect

from cardsite.protocol import TimedProtocol

TIMEOUT = 0.2
GET = b"GET / HTTP/1.1\r\nHost: a\r\n\r\n"
POST = b"POST / HTTP/1.1\r\nHost: a\r\nContent-Length: 4\r\n\r\n"


class Impatient(TimedProtocol):
    client_timeout = TIMEOUT


async def application(scope, receive, send):
    if scope["type"] == "websocket":
        await receive()
        await send({"type": "websocket.accept"})
        await send({"type": "websocket.send", "text": (await receive())["text"]})
        return
    while scope["path"] != "/early" and (await receive()).get("more_body"):
        pass
    await asyncio.sleep(2 * TIMEOUT * (scope["path"] == "/slow"))
    await send({"type": "http.response.start", "status": 200})
    body = bytes(20_000_000 * (scope["path"] == "/large"))
    await send({"type": "http.response.body", "body": body})


def served(client):
    """Runs the client with the server's address, and the set of its open connections."""

    async def run():
        options = {"lifespan": "off", "log_config": None, "timeout_keep_alive": 600}
        config = uvicorn.Config(application, http=Impatient, **options)
        config.load()
        state = uvicorn.server.ServerState()
        listener = socket.create_server(("127.0.0.1", 0))
        loop = asyncio.get_running_loop()
        server = await loop.create_server(lambda: Impatient(config, state, {}), sock=listener)
        try:
            await asyncio.wait_for(client(listener.getsockname(), state.connections), 20)
        finally:
            server.close()

    asyncio.run(run())


@pytest.mark.parametrize(
    "pieces",
    [
        [b""],
        [GET[:20]],
        [POST + b"ha"],
        [GET, GET[:20]],
        [GET + GET[:20]],
        [POST.replace(b"/ ", b"/early "), b"late"],
        [GET.replace(b"/ ", b"/large ")],
        [GET[:-2], *[b"A: b\r\n"] * 1000],
    ],
    ids=["nothing", "header", "body", "second", "pipelined", "refused", "unread", "trickle"],
)
def test_a_client_that_stalls_is_cut_off(pieces):
    async def client(address, connections):
        _, writer = await asyncio.open_connection(*address)
        while not connections:
            await asyncio.sleep(0)
        unsent = iter(pieces)
        while connections:
            writer.write(next(unsent, b""))
            await asyncio.sleep(TIMEOUT / 4)
        writer.close()

    served(client)


def test_a_slow_answer_and_a_pause_between_requests_are_not_the_clients_stalling():
    async def client(address, connections):
        reader, writer = await asyncio.open_connection(*address)
        writer.write(GET.replace(b"/ ", b"/slow "))
        assert b"200 OK" in await reader.readuntil(b"0\r\n\r\n")
        await asyncio.sleep(2 * TIMEOUT)
        writer.write(GET)
        assert b"200 OK" in await reader.readuntil(b"0\r\n\r\n")
        writer.close()

    served(client)


def test_a_quiet_websocket_stays_open():
    async def client(address, connections):
        async with connect(f"ws://127.0.0.1:{address[1]}/", proxy=None) as websocket:
            await asyncio.sleep(2 * TIMEOUT)
            await websocket.send("still here")
            assert await websocket.recv() == "still here"

    served(client)
