"""A room's socket, through the whole ASGI application."""

import json
from contextlib import asynccontextmanager

import pytest
from asgiref.sync import sync_to_async
from django.contrib.sessions.models import Session
from django.utils import timezone

from cardsite.asgi import application
from games.jobs.runner import run_due_jobs
from games.live import hub
from games.models import Player
from games.poker.facts import Action, Bet
from games.rooms import chat, hosting, services
from games.rooms.models import Line
from games.rooms.web.shared_reading import moment, read_room_since
from games.rooms.web.socket import RoomConsumer
from games.tables.chat import LINES_SHOWN
from tests.helpers import move, settle
from tests.live.test_socket import Socket, in_event_loop
from tests.rooms.helpers import hand, open_room, play_hand, started_room
from tests.rooms.test_pages import cards_in, holes

pytestmark = pytest.mark.django_db(transaction=True)


def do(function, *args, **kwargs):
    return sync_to_async(function)(*args, **kwargs)


class RoomSocket(Socket):
    async def read_to(self, text):
        """Everything that arrives until a message contains this text."""
        heard = await self.read()
        return heard if text in heard else heard + await self.read_to(text)

    async def move(self, match, action, turn=0):
        await self.say(json.dumps({"match": match, "turn": turn, "action": action}))
        return await self.read_to('id="notice"')


@pytest.fixture
def connect(client_of):
    @asynccontextmanager
    async def connect(room, player):
        client = await do(client_of, player)
        cookies = client.cookies.output([], "", ";").encode()
        headers = {b"host": b"localhost", b"origin": b"http://localhost", b"cookie": cookies}
        scope = {"type": "websocket", "path": f"/rooms/{room}/socket/", "headers": headers.items()}
        socket = RoomSocket(application, scope)
        socket.client = client
        await socket.send_input({"type": "websocket.connect"})
        assert (await socket.event())["type"] == "websocket.accept"
        yield socket
        await socket.send_input({"type": "websocket.disconnect", "code": 1000})
        await socket.wait(10)

    return connect


@pytest.fixture
def room(ann, bob):
    return started_room(ann, bob)


@in_event_loop
async def test_a_visitor_and_a_wrong_address_get_only_a_close(connect, room, ann):
    async with connect(room, None) as socket:
        assert await socket.event() == {"type": "websocket.close", "code": 4401}
    async with connect("nothing", ann) as socket:
        assert await socket.event() == {"type": "websocket.close", "code": 4404}


@in_event_loop
async def test_logging_out_closes_the_socket(connect, room, ann):
    async with connect(room, ann) as socket:
        await socket.read()
        await do(socket.client.logout)
        assert await socket.event() == {"type": "websocket.close", "code": 4401}


@pytest.mark.parametrize("viewer", [0, 2], ids=["member", "spectator"])
@in_event_loop
async def test_a_password_changed_unannounced_is_noticed_at_the_rooms_next_news(
    connect, room, people, viewer
):
    async with connect(room, people[viewer]) as socket:
        await socket.read()
        await Player.objects.filter(pk=people[viewer].pk).aupdate(password="!another")
        await do(chat.say, room, people[1], "Hello")
        assert await socket.event() == {"type": "websocket.close", "code": 4401}


@in_event_loop
async def test_a_login_that_expired_is_noticed_at_the_next_move(connect, room, cyd, monkeypatch):
    table = await do(hand, room)
    async with connect(room, cyd) as socket:
        await socket.read()
        monkeypatch.setattr(RoomConsumer, "is_login_stale", True)
        await Session.objects.aupdate(expire_date=timezone.now())
        await do(move, table.match.pk, table.waiting[0].player, Bet(Action.CALL))
        assert await socket.event() == {"type": "websocket.close", "code": 4401}


@in_event_loop
async def test_one_socket_follows_the_evening_and_sends_the_frame_once(connect, ann, bob):
    room = await do(open_room, ann)
    async with connect(room, ann) as socket:
        assert 'id="table"' in await socket.read()
        steps = [
            ("2 players are here", services.join, bob),
            ("Hand 1", hosting.start, ann),
            ("Good luck", chat.say, bob, "Good luck"),
            ("Hand 2", play_hand),
            ("The room closes after this hand.", hosting.close, ann),
            ("That was the evening", play_hand),
        ]
        for text, step, *args in steps:
            await do(step, room, *args)
            assert 'id="table"' not in await socket.read_to(text)
    assert not hub._watchers


@pytest.mark.parametrize("variant", ["holdem", "draw"])
@pytest.mark.parametrize("viewer", [0, 1, 3])
@in_event_loop
async def test_a_socket_is_sent_no_cards_but_its_own(connect, people, variant, viewer):
    room, player = await do(started_room, *people[:3], variant=variant), people[viewer]
    async with connect(room, player) as socket:
        heard, own = await socket.read(), set()
        for number in (2, 3):
            own |= (await do(holes, room)).get(player.name, set())
            await do(play_hand, room)
            heard += await socket.read_to(f"Hand {number}")
        own |= (await do(holes, room)).get(player.name, set())
    assert cards_in(heard) == own


@in_event_loop
async def test_the_chat_is_not_sent_to_a_watcher_until_they_sit(connect, room, ann, cyd):
    async with connect(room, cyd) as socket:
        await socket.read()
        await do(chat.say, room, ann, "I have aces")
        await do(hosting.pause, room, ann)
        assert "I have aces" not in await socket.read_to("The game pauses")
        await do(services.join, room, cyd)
        await socket.read_to("I have aces")


@in_event_loop
async def test_a_move_counts_only_in_the_hand_that_it_names(connect, room, ann, bob):
    first = (await do(hand, room)).match.pk
    elsewhere = (await do(hand, await do(started_room, ann, bob))).match.pk
    await do(play_hand, room)
    table = await do(hand, room)
    async with connect(room, table.waiting[0].player) as socket:
        await socket.read()
        assert "That hand is over." in await socket.move(first, "fold")
        for match in (elsewhere, "", "\n"):
            assert "wasn't made for a hand of this room" in await socket.move(match, "fold")
        assert (await do(hand, room)).match.version == table.match.version
        await socket.say(json.dumps({"match": table.match.pk, "turn": 0, "action": "call"}))
        await socket.read_to("You called 10.")


@in_event_loop
async def test_time_alone_takes_a_socket_from_the_last_hand_to_the_result(
    connect, room, ann, settings, wait
):
    settings.CARDSITE_BOT_DELAY = 0.05
    await do(hosting.close, room, ann)
    table = await do(hand, room)
    async with connect(room, table.waiting[0].player) as socket:
        await socket.read()
        heard = await socket.move(table.match.pk, "fold")
        wait(seconds=1)
        await do(settle)
        await do(run_due_jobs)
        heard += await socket.read_to('id="seat-tool"')
        assert ("wins 20" in heard, "That was the evening" in heard) == (True, False)
        wait(seconds=5)
        assert "This room has closed" in await socket.read_to("That was the evening")


def test_sockets_share_a_reading_only_if_it_began_after_their_news(
    room, ann, django_assert_num_queries
):
    first, second = moment(), moment()
    read = read_room_since(room, first)
    with django_assert_num_queries(0):
        assert read_room_since(room, second).room.version == read.room.version
    hosting.pause(room, ann)
    assert read_room_since(room, moment()).room.version > read.room.version


def test_those_who_share_a_reading_share_its_chat(room, ann, bob, django_assert_num_queries):
    chat.say(room, ann, "Hello")
    heard_at = moment()
    lines = chat.read_chat(read_room_since(room, heard_at), ann)
    with django_assert_num_queries(0):
        assert chat.read_chat(read_room_since(room, heard_at), bob) == lines
    assert [line.text for line in lines] == ["Hello"]


def test_a_blocked_players_lines_crowd_out_no_others_and_are_hidden_from_the_blocker_alone(
    room, ann, bob
):
    chat.say(room, ann, "Hello")
    lines = [Line(room_id=room, author=bob, text="Spam", sent_at=timezone.now())] * LINES_SHOWN
    Line.objects.bulk_create(lines)
    chat.mute(room, ann, "Bob", is_muted=True)
    evening = read_room_since(room, moment())
    assert [line.text for line in chat.read_chat(evening, ann)] == ["Hello"]
    assert [line.text for line in chat.read_chat(evening, bob)] == ["Spam"] * LINES_SHOWN
