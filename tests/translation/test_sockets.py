import json
from contextlib import asynccontextmanager

import pytest
from asgiref.sync import sync_to_async
from django.utils import translation
from knox.models import AuthToken

from cardsite.asgi import application
from games.live import shelf
from games.live.executor import in_thread
from tests.helpers import start, throw
from tests.live.test_socket import Socket, in_event_loop
from tests.translation.pseudo import PSEUDO

pytestmark = pytest.mark.django_db(transaction=True)


@asynccontextmanager
async def connect(match, headers):
    headers = {"host": "localhost", **headers}
    encoded = [(name.encode(), value.encode()) for name, value in headers.items()]
    path = f"/matches/{match}/socket/"
    socket = Socket(application, {"type": "websocket", "path": path, "headers": encoded})
    await socket.send_input({"type": "websocket.connect"})
    assert (await socket.event())["type"] == "websocket.accept"
    yield socket
    await socket.send_input({"type": "websocket.disconnect", "code": 1000})
    await socket.wait(10)


@pytest.fixture
def match(ann, bob):
    return start("rps", ann, bob)


@pytest.mark.parametrize(
    ("cookie", "accepted"), [("", f"{PSEUDO},en;q=0.5"), (f"; django_language={PSEUDO}", "en")]
)
@in_event_loop
async def test_two_people_at_one_table_each_read_their_own_language(
    match, ann, bob, client_of, cookie, accepted
):
    async def page(player, cookie="", accepted="en"):
        login = (await sync_to_async(client_of)(player)).cookies.output([], "", ";")
        headers = {"cookie": login + cookie, "accept-language": accepted}
        return connect(match, {"origin": "http://localhost", **headers})

    async with await page(ann, cookie, accepted) as hers, await page(bob) as his:
        assert "«Choose your throw»" in await hers.read()
        assert "«" not in await his.read()

        await hers.say("[]")
        await his.say("[]")
        assert "<p>«A move must be" in await hers.read()
        assert "<p>A move must be" in await his.read()

        await hers.say(json.dumps({"turn": 0, "choice": "rock"}))
        assert "«Waiting for Bob»" in await hers.read() + await hers.read()
        assert ">Ready<" in await his.read()
        assert await in_thread(translation.get_language) == "en"


@in_event_loop
async def test_spectators_share_a_drawing_only_with_those_who_read_their_language(
    match, ann, cyd, root, client_of, monkeypatch
):
    monkeypatch.setattr(shelf, "FRESH_SECONDS", 600)

    async def page(player, accepted):
        login = (await sync_to_async(client_of)(player)).cookies.output([], "", ";")
        headers = {"origin": "http://localhost", "cookie": login, "accept-language": accepted}
        return connect(match, headers)

    async with await page(cyd, "es") as spanish, await page(root, "de") as german:
        assert "Estás mirando." in await spanish.read()
        assert "Du schaust zu." in await german.read()
        await sync_to_async(throw)(match, ann, "rock")
        assert "Esperando a Bob" in await spanish.read()
        assert "Warten auf Bob" in await german.read()


@pytest.mark.parametrize(("chosen", "accepted"), [("", PSEUDO), (PSEUDO, "de")])
@in_event_loop
async def test_a_program_is_refused_in_the_language_that_it_chose_or_accepts(
    match, ann, chosen, accepted
):
    ann.language = chosen
    await sync_to_async(ann.save)()
    _, token = await sync_to_async(AuthToken.objects.create)(ann)
    headers = {"authorization": f"Token {token}", "accept-language": accepted}
    async with connect(match, headers) as socket:
        assert "«" not in json.dumps(
            json.loads(await socket.read())["match"]["view"], ensure_ascii=False
        )
        await socket.say(json.dumps({"turn": 0, "move": {"choice": "lizard"}}))
        assert "«" in str(json.loads(await socket.read())["errors"])
        assert await in_thread(translation.get_language) == "en"
