"""A room's pages, by plain forms."""

import re
from html import unescape

import pytest

from games.rooms.models import Room
from tests.rooms.helpers import (
    hand,
    started_room,
)

pytestmark = pytest.mark.django_db


def text(response):
    return " ".join(unescape(re.sub("<[^>]*>", "", response.text)).split())


@pytest.fixture
def look(client_of):
    return lambda room, player: text(client_of(player).get(f"/rooms/{room}/"))


@pytest.fixture
def post(client_of):
    def post(room, player, action, **fields):
        return text(client_of(player).post(f"/rooms/{room}/{action}/", fields, follow=True))

    return post


def test_a_visitor_hosts_under_a_name_with_the_defaults(client):
    assert "Your name" in client.get("/rooms/new/").text
    page = client.post("/rooms/new/", {"name": "Zoe"}, follow=True)
    room = Room.objects.get()
    assert (room.host.name, room.host.is_guest, room.private, room.clock) == ("Zoe", True, True, 30)
    assert (room.kind, room.seat_count, room.buy_in) == ("cash", 9, 2000)
    assert room.levels == [(10, 20, 0)]
    assert "1 player is here Start the game" in text(page)
    assert f'value="http://testserver/rooms/{room.pk}/"' in page.text


@pytest.mark.parametrize("variant", ["holdem", "draw", "pairs", "trips", "sets"])
def test_every_variant_is_drawn_for_players_and_watchers(look, ann, bob, cyd, variant):
    room = started_room(ann, bob, variant=variant)
    [mover] = hand(room).waiting
    assert "10 to call" in look(room, mover.player)
    assert f"Waiting for {mover.name} Take a seat You are watching." in look(room, cyd)
