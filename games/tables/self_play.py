"""Playing a match to its end with bots in the people's seats, for a demonstration."""

from collections.abc import Mapping
from random import Random

from games.engine.rules import Level
from games.models import Player
from games.tables import clock
from games.tables.play import play
from games.tables.table import Table


def play_out(match_id: str, levels: Mapping[Player, Level], rng: Random) -> None:
    while (table := Table(match_id)).match.is_playing:
        seat = next((seat for seat in table.waiting if seat.player), None)
        if seat and seat.player:
            move = table.rules.bots[levels[seat.player]](table.view(seat), rng)
            play(match_id, seat.player, seat.turn, move)
        else:
            clock.attend(match_id)
