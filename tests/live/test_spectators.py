"""Spectators share one drawing, and each is still checked alone."""

import pytest
from asgiref.sync import sync_to_async

from games.live import consumer, hub, shelf
from games.live.pages import PageConsumer
from games.models import Match, Player
from games.records.scene import scene, shared_scene
from games.registry import GAMES
from games.rendering.screen import Screen
from games.tables import cache
from games.tables.table import Table
from tests.helpers import play_on, start, throw
from tests.live.test_socket import connect, in_event_loop, match  # noqa: F401

# ruff: noqa: F811  (Fixtures.)

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def _a_slow_machine_still_shares(monkeypatch):
    monkeypatch.setattr(shelf, "FRESH_SECONDS", 600)


def spy_on(monkeypatch, owner, name):
    calls, real = [], getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *args: calls.append(args) or real(*args))
    return calls


@pytest.mark.parametrize("key", GAMES)
def test_the_shared_drawing_is_the_one_that_a_spectator_would_get_alone(ann, cyd, key):
    match, shared, looks = start(key, ann), Screen(), []

    def look(table):
        alone = Screen()
        alone.update(scene(match, cyd))
        shared.update(shared_scene(Table(match)))
        assert shared.frame == alone.frame
        assert shared.regions | {"sync": ""} == alone.regions | {"sync": ""}
        looks.append(table)
        return len(looks) == 3

    play_on(match, look)
    assert len(looks) == 3


@in_event_loop
async def test_a_move_is_drawn_once_for_all_spectators_and_reads_none_of_their_logins(
    connect, match, ann, cyd, root, monkeypatch
):
    async with connect(match, cyd) as one, connect(match, root) as other:
        assert "You are watching" in await one.read()
        assert "You are watching" in await other.read()
        drawings = spy_on(monkeypatch, Screen, "draw")
        logins = spy_on(monkeypatch, PageConsumer, "caller")
        await sync_to_async(throw)(match, ann, "rock")
        update = await one.read()
        assert "Ready" in update
        assert await other.read() == update
        assert (len(drawings), logins) == (1, [])


@in_event_loop
async def test_another_servers_move_is_read_once_for_everyone(
    connect, match, ann, bob, cyd, monkeypatch
):
    async with connect(match, bob) as player, connect(match, cyd) as spectator:
        await player.read()
        await spectator.read()
        with monkeypatch.context() as elsewhere:
            elsewhere.setattr(hub, "_watchers", {})
            elsewhere.setattr(cache, "keep", lambda table: None)
            await sync_to_async(throw)(match, ann, "rock")
        scenes = spy_on(monkeypatch, consumer, "check_access")
        catch_ups = spy_on(monkeypatch, Table, "moved_on")
        fresh_readings = spy_on(monkeypatch, Table, "__init__")
        hub.tell_watchers(match)
        assert "Ready" in await player.read()
        assert "Ready" in await spectator.read()
        assert (len(catch_ups), len(fresh_readings), len(scenes)) == (1, 0, 1)


@pytest.mark.parametrize("change", [{"password": "changed"}, {"is_active": False}], ids=str)
@in_event_loop
async def test_a_spectator_whose_login_ended_unannounced_sees_no_further_move(
    connect, match, ann, cyd, root, change
):
    async with connect(match, cyd) as ended, connect(match, root) as other:
        await ended.read()
        await other.read()
        await Player.objects.filter(pk=cyd.pk).aupdate(**change)
        await sync_to_async(throw)(match, ann, "rock")
        assert await ended.event() == {"type": "websocket.close", "code": 4401}
        assert "Ready" in await other.read()


@in_event_loop
async def test_a_spectator_is_sent_away_once_the_match_is_hidden(connect, match, cyd):
    async with connect(match, cyd) as socket:
        await socket.read()
        await Match.objects.aupdate(shares_seed=True, version=1000)
        hub.tell_watchers(match)
        assert await socket.event() == {"type": "websocket.close", "code": 4403}
