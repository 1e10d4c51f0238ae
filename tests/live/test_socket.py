"""The socket, through the whole ASGI application."""

import asyncio
import json
from contextlib import asynccontextmanager
from functools import wraps
from html import unescape

import pytest
from asgiref.sync import async_to_sync, sync_to_async
from asgiref.testing import ApplicationCommunicator
from django.contrib.sessions.models import Session

from cardsite.asgi import application
from games.accounts.services import delete_account
from games.limits import MOVE, Limit
from games.live import consumer, executor, hub
from games.models import Attendance, Player
from games.moderation import rulings
from games.outages import TransactionLost
from games.tables import attendance, lobby
from games.tables.presence import leave
from games.tables.rematches import rematch
from tests.helpers import everything_stored, open_table, start, throw, win_rps
from tests.poker.pages import played

pytestmark = pytest.mark.django_db(transaction=True)


def in_event_loop(test):
    @wraps(test)
    def run(**fixtures):
        async_to_sync(test)(**fixtures)

    return run


class Socket(ApplicationCommunicator):
    async def event(self):
        return await self.receive_output(10)

    async def read(self):
        return unescape((await self.event())["text"])

    async def say(self, message):
        await self.send_input(
            {
                "type": "websocket.receive",
                "bytes" if isinstance(message, bytes) else "text": message,
            }
        )


@pytest.fixture
def connect(client_of):
    @asynccontextmanager
    async def connect(match, player, origin="http://localhost:8000", host="localhost:8000"):
        client = await sync_to_async(client_of)(player)
        cookies = client.cookies.output([], "", ";")
        headers = {"host": host, "origin": origin, "cookie": cookies}
        scope = {
            "type": "websocket",
            "path": f"/matches/{match}/socket/",
            "headers": [
                (name.encode(), value.encode()) for name, value in headers.items() if value
            ],
        }
        socket = Socket(application, scope)
        socket.client = client
        await socket.send_input({"type": "websocket.connect"})
        socket.is_accepted = (await socket.event())["type"] == "websocket.accept"
        yield socket
        await socket.send_input({"type": "websocket.disconnect", "code": 1000})
        await socket.wait(10)

    return connect


@pytest.fixture
def match(ann, bob):
    return start("rps", ann, bob)


@pytest.mark.parametrize(
    "headers",
    [
        {"origin": "http://elsewhere.example"},
        {"origin": "http://localhost:9000"},
        {"origin": "null"},
        {"origin": None},
        {"origin": "http://elsewhere.example", "host": "elsewhere.example"},
    ],
)
@in_event_loop
async def test_another_origin_is_turned_away(connect, match, ann, headers):
    async with connect(match, ann, **headers) as socket:
        assert not socket.is_accepted


@in_event_loop
async def test_the_public_address_is_let_in_behind_a_proxy(connect, match, ann, settings):
    settings.CSRF_TRUSTED_ORIGINS = ["https://cards.example"]
    async with connect(match, ann, origin="https://cards.example") as socket:
        assert "Choose your throw" in await socket.read()


@in_event_loop
async def test_a_visitor_and_a_wrong_address_get_a_close_and_nothing_else(connect, match, ann):
    async with connect(match, None) as socket:
        await socket.say('{"turn": 0, "choice": "rock"}')
        assert await socket.event() == {"type": "websocket.close", "code": 4401}
        assert await socket.receive_nothing()
    async with connect("nothing", ann) as socket:
        assert await socket.event() == {"type": "websocket.close", "code": 4404}
    async with connect("not/a/route", ann) as socket:
        assert not socket.is_accepted


@in_event_loop
async def test_a_move_reaches_the_other_player_and_a_spectator(connect, match, ann, bob, cyd):
    async with connect(match, ann) as a, connect(match, bob) as b, connect(match, cyd) as c:
        await asyncio.gather(a.read(), b.read(), c.read())
        await a.say(json.dumps({"turn": ["0"], "choice": ["rock"], "HEADERS": {}}))
        assert "You chose rock" in await a.read() + await a.read()
        for watcher in (b, c):
            update = await watcher.read()
            assert "Ready" in update
            assert "rock" not in update
    assert not hub._watchers


@in_event_loop
async def test_a_move_that_is_made_again_counts_once_against_the_limit(
    connect, match, ann, monkeypatch
):
    hits, commit_together = [], executor.commit_together

    def lose():
        raise TransactionLost

    monkeypatch.setattr(Limit, "hit", lambda limit, player: hits.append(limit))
    monkeypatch.setattr(
        executor, "commit_together", lambda moves, *args: commit_together([*moves, lose], *args)
    )
    async with connect(match, ann) as socket:
        await socket.read()
        await socket.say('{"turn": 0, "choice": "rock"}')
        assert "You chose rock" in await socket.read() + await socket.read()
        await socket.say("{}")
        await socket.read()
    assert hits == [MOVE, MOVE]


@in_event_loop
async def test_every_connection_starts_with_the_table_as_it_is_now(connect, ann, bob):
    match = await sync_to_async(open_table)("rps", ann)
    async with connect(match, ann) as socket:
        assert "Waiting for 1 more player" in await socket.read()
    await sync_to_async(lobby.join)(match, bob)
    async with connect(match, ann) as socket:
        assert "Choose your throw" in await socket.read()


@in_event_loop
async def test_a_bad_message_gets_a_sentence_and_the_table_goes_on(connect, match, ann, bob):
    reasons = {
        "": "not JSON",
        "{": "not JSON",
        b"\xff": "sent as text",
        "[]": "a JSON object",
        "[" * 50_000 + "]" * 50_000: "nested too deeply",
        '{"turn": %s}' % ("9" * 5000): "too many digits",
        "{}": "Choose rock",
        '{"turn": NaN, "choice": "rock"}': "isn't finite",
        '{"turn": 0.5, "choice": "rock"}': "which turn",
        '{"turn": [], "choice": "rock"}': "for this turn",
        '{"turn": 0, "choice": {"a": 1}}': "must hold text",
        '{"turn": 0, "choice": null}': "must hold text",
        '{"turn": 0, "choice": "\\ud800"}': "surrogate",
        '{"turn": 0, "choice": "\\u0000"}': "NUL character",
        '{"turn": 7, "choice": "rock"}': "for this turn",
    }
    before = await sync_to_async(everything_stored)()
    async with connect(match, ann) as socket:
        await socket.read()
        for message, reason in reasons.items():
            await socket.say(message)
            assert reason.encode() in (await socket.read()).encode()
        assert await sync_to_async(everything_stored)() == before
        await sync_to_async(throw)(match, bob, "rock")
        assert "Ready" in await socket.read()


ENDINGS = {
    "log-out": lambda: Session.objects.all().delete(),
    "new password": lambda: Player.objects.update(password="changed"),
    "account off": lambda: Player.objects.update(is_active=False),
}


@pytest.mark.parametrize("end_login", ENDINGS.values(), ids=ENDINGS)
@in_event_loop
async def test_a_socket_neither_moves_nor_sees_once_its_login_has_ended(
    connect, match, ann, bob, end_login
):
    async with connect(match, ann) as mover, connect(match, ann) as watcher:
        await asyncio.gather(mover.read(), watcher.read())
        await sync_to_async(end_login)()
        await mover.say('{"turn": 0, "choice": "rock"}')
        assert await mover.event() == {"type": "websocket.close", "code": 4401}
        await bob.arefresh_from_db()
        await sync_to_async(throw)(match, bob, "paper")
        assert await watcher.event() == {"type": "websocket.close", "code": 4401}


@in_event_loop
async def test_a_suspension_closes_a_spectators_socket_at_once(connect, match, cyd, root):
    async with connect(match, cyd) as socket:
        await socket.read()
        await sync_to_async(rulings.suspend)(root, cyd, "Abuse")
        assert await socket.event() == {"type": "websocket.close", "code": 4401}


@in_event_loop
async def test_a_quiet_table_has_a_heartbeat(connect, match, ann, monkeypatch):
    monkeypatch.setattr(consumer, "HEARTBEAT_SECONDS", 0.01)
    async with connect(match, ann) as socket:
        await socket.read()
        assert await socket.read() == ""


@in_event_loop
async def test_a_rematch_offer_comes_and_goes_at_the_old_table(connect, ann, bob):
    match = await sync_to_async(win_rps)(ann, bob)
    async with connect(match, bob) as socket:
        await socket.read()
        offer = await sync_to_async(rematch)(match, ann)
        assert "Ann wants a rematch" in await socket.read()
        await sync_to_async(leave)(offer.pk, ann)
        while 'id="status"' not in (update := await socket.read()):
            pass
        assert "Ann wins</p>" in update


@in_event_loop
async def test_logging_out_closes_that_logins_sockets_at_once_and_no_others(connect, match, ann):
    async with connect(match, ann) as here, connect(match, ann) as elsewhere:
        await asyncio.gather(here.read(), elsewhere.read())
        await sync_to_async(here.client.post)("/accounts/logout/")
        assert await here.event() == {"type": "websocket.close", "code": 4401}
        await elsewhere.say('{"turn": 0, "choice": "rock"}')
        while "You chose rock" not in await elsewhere.read():
            pass


@in_event_loop
async def test_an_account_has_only_so_many_sockets(connect, match, ann, bob, monkeypatch):
    monkeypatch.setattr(hub, "MOST_SOCKETS", 1)
    async with connect(match, ann) as first:
        await first.read()
        async with connect(match, ann) as second, connect(match, bob) as other:
            assert await second.event() == {"type": "websocket.close", "code": 4429}
            assert await other.read()


@in_event_loop
async def test_a_watcher_that_stops_reading_is_dropped_and_holds_nobody_up(
    connect, match, ann, bob, cyd, monkeypatch, caplog
):
    monkeypatch.setattr(consumer, "STALLED_SECONDS", 3)
    async with connect(match, cyd) as stalled, connect(match, bob) as player:
        await asyncio.gather(stalled.read(), player.read())
        stalled.output_queue._maxsize = 1
        stalled.output_queue.put_nowait("unread")
        await sync_to_async(throw)(match, ann, "rock")
        assert "Ready" in await player.read()
        await player.say('{"turn": 0, "choice": "paper"}')
        assert "You take the round" in await player.read() + await player.read()
        await stalled.wait(10)
    assert "stopped reading" in caplog.text
    assert not hub._watchers


@in_event_loop
async def test_a_deleted_players_name_leaves_the_table(connect, match, ann, bob):
    async with connect(match, ann) as socket:
        await socket.read()
        await sync_to_async(delete_account)(bob)
        while "[deleted" not in (shown := await socket.read()):
            pass
    assert "Bob" not in shown


@in_event_loop
async def test_a_page_says_when_nobody_is_looking(connect, match, ann, monkeypatch):
    monkeypatch.setattr(attendance, "register", attendance.Register())
    async with connect(match, ann) as socket:
        await socket.read()
        for word, is_looking in [("away", False), ("looking", True)]:
            await socket.say(word)
            assert await socket.receive_nothing()
            await sync_to_async(attendance.register.save)()
            assert (await Attendance.objects.aget()).is_looking == is_looking


@pytest.fixture
def won_uncalled(ann, bob):
    return played([ann, bob], [50, 50], "fold", is_last=True)


@in_event_loop
async def test_cards_that_are_shown_after_a_match_reach_the_other_seat(
    connect, won_uncalled, ann, bob
):
    async with connect(won_uncalled, ann) as anns, connect(won_uncalled, bob) as bobs:
        assert "ace of spades" in await anns.read()
        assert "ace of spades" not in await bobs.read()
        await anns.say(json.dumps({"turn": "", "action": "show", "hand": "1"}))
        assert "Ann chose to show the ace of hearts and ace of spades." in await bobs.read()
