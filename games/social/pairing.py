"""Quick pairing: a seat at the oldest open table that suits, or a new table."""

from contextlib import suppress
from dataclasses import asdict

from games.engine.options import Options
from games.models import Match, Player
from games.models.match import Status
from games.models.sources import Source
from games.records.matches import open_tables
from games.registry import Game
from games.tables.changes import changing
from games.tables.create import MatchSpec, Person, create_match
from games.tables.errors import NotAllowed, TableFull
from games.tables.presence import mark_seen
from games.tables.seating import seat_player
from games.tables.table import Table
from games.transactions import lock, writing


def pair(player: Player, game: Game, options: Options, will_add_value: bool = False) -> Match:
    """Someone who is already waiting for this game keeps that seat."""
    variant = game.rules.variant(options)
    # A table that was opened with other settings would spring them on the newcomer.
    usual = {
        "game_key": game.key,
        "option_values": asdict(options),
        "source__in": [Source.QUICK, Source.LOBBY],
        "private": False,
        "casual": False,
        "clock_is_default": True,
        "checkable": game.deals_cards and not game.rules.keeps_secrets,
    }
    with writing():
        lock(f"pairing for {game.key}")
        own = Match.objects.filter(status=Status.OPEN, seats__player=player, **usual)
        for match in own.order_by("created_at"):
            with changing(match.pk) as table:
                mark_seen(table, player)
            if table.find_seat(player) and not table.match.has_ended:
                return table.match
        for match in open_tables(player).filter(**usual).order_by("created_at"):
            with suppress(TableFull, NotAllowed), changing(match.pk) as table:
                if _suits(table, player):
                    seat_player(table, player, will_add_value)
            if table.find_seat(player):
                return table.match
        spec = MatchSpec(
            game=game, options=options, source=Source.QUICK, allows_bot_accounts=player.is_bot
        )
        free_seats = [None] * (variant.default_seats - 1)
        return create_match(spec, [Person(player, will_add_value), *free_seats])


def _suits(table: Table, player: Player) -> bool:
    """Nobody has gone or is blocked. People are paired with people, and programs with programs."""
    others = [seat.player for seat in table.people if seat.player]
    return (
        all(seat.is_connected for seat in table.people)
        and all(other.is_bot == player.is_bot for other in others)
        and not player.blocks_between(others).exists()
    )
