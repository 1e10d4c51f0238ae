"""The tournament that `cardsite demo` makes."""

from collections.abc import Mapping
from random import Random

from games.engine.rules import Level
from games.models import Player
from games.registry import GAMES
from games.tables.self_play import play_out
from games.tournaments import handlers, organising, services
from games.tournaments.models import Format
from games.tournaments.reading import read_tournament
from games.tournaments.terms import Terms


def fill(players: Mapping[Player, Level], matches: int, rng: Random) -> str:
    """Play a knock-out of the first game that is installed."""
    organiser, game = next(iter(players)), next(iter(GAMES.values()))
    terms = Terms(
        name="Demo Cup",
        game=game,
        options=game.rules.options.read(None),
        format=Format.KNOCKOUT,
        break_seconds=None,
    )
    cup = organising.create(organiser, terms).pk
    for player in players:
        services.join(cup, player)
    while not read_tournament(cup).tournament.has_ended:
        organising.start(cup, organiser)
        tables = read_tournament(cup).rounds[-1].tables
        for match_id in (each.match_id for each in tables if each.match_id):
            play_out(match_id, players, rng)
            handlers.record_result(match_id=match_id, has_result=True)
    return f"Played a knock-out of {game.title}."
