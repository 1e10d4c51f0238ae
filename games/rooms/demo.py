"""The room that `cardsite demo` makes."""

from collections.abc import Mapping
from random import Random

from games.engine.rules import Level
from games.models import Player
from games.rooms import hosting, services
from games.rooms.models import State
from games.rooms.reading import read_room
from games.rooms.terms import Terms
from games.tables.self_play import play_out

HANDS_A_MATCH = 4


def fill(players: Mapping[Player, Level], matches: int, rng: Random) -> str:
    """An evening with a late arrival, and a rebuy for whoever busts."""
    host, *others, latecomer = players
    hands = HANDS_A_MATCH * matches
    room = services.open_room(host, Terms(buy_in=1000, clock=None, private=False)).pk
    for player in others:
        services.join(room, player)
    hosting.start(room, host)
    while not (evening := read_room(room)).room.is_closed:
        for member in evening.people:
            if member.player and member.state == State.BUSTED:
                services.buy(room, member.player)
        if evening.room.hands_played == hands // 4:
            services.join(room, latecomer)
        if evening.room.hands_played >= hands - 1:
            hosting.close(room, host)
        play_out(read_room(room).table.match.pk, players, rng)
    return f"Played {evening.room.hands_played} hands in a poker room."
