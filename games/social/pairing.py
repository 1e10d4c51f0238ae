"""Quick pairing: a seat at the oldest open table that suits, or a new table."""

from contextlib import suppress
from dataclasses import asdict

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from games.engine.options import Options
from games.models import Match, Player, Seat
from games.models.match import Status
from games.models.sources import Source
from games.records.matches import is_blocked_at, open_tables
from games.registry import Game
from games.tables.changes import changing
from games.tables.create import MatchSpec, Person, create_match
from games.tables.errors import NotAllowed, TableFull
from games.tables.presence import mark_seen
from games.tables.seating import seat_player
from games.transactions import lock, writing


def pair(player: Player, game: Game, options: Options, will_add_value: bool = False) -> Match:
    """Seat the player and return the match. A player who is already waiting keeps their seat."""
    usual = _has_usual_settings(game, options)
    with writing():
        lock(f"pairing for {game.key}")
        for find_tables in (_own_tables, _suitable_tables):
            tables = find_tables(player).filter(usual).order_by("created_at")
            for match_id in tables.values_list("pk", flat=True):
                with suppress(TableFull, NotAllowed), changing(match_id) as table:
                    if not find_tables(player).filter(pk=match_id).exists():
                        # Raising releases this table's lock. Holding several could deadlock.
                        raise TableFull
                    if table.find_seat(player):
                        mark_seen(table, player)
                    else:
                        seat_player(table, player, will_add_value)
                    return table.match
        spec = MatchSpec(
            game=game, options=options, source=Source.QUICK, allows_bot_accounts=player.is_bot
        )
        free_seats = [None] * (game.rules.variant(options).default_seats - 1)
        return create_match(spec, [Person(player, will_add_value), *free_seats])


def _has_usual_settings(game: Game, options: Options) -> Q:
    """Quick pairing skips tables with unusual settings, which would surprise the newcomer."""
    return Q(
        game_key=game.key,
        option_values=asdict(options),
        source__in=[Source.QUICK, Source.LOBBY],
        private=False,
        casual=False,
        clock_is_default=True,
        checkable=game.deals_cards and not game.rules.keeps_secrets,
    )


def _own_tables(player: Player) -> QuerySet[Match]:
    return Match.objects.filter(status=Status.OPEN, seats__player=player)


def _suitable_tables(player: Player) -> QuerySet[Match]:
    """The open tables at which everyone is connected and nobody is blocked.

    People are paired only with people, and bot accounts only with bot accounts.
    """
    people = Seat.objects.filter(match=OuterRef("pk"), player__isnull=False)
    unsuitable = people.exclude(connected_until__gt=timezone.now(), player__is_bot=player.is_bot)
    return open_tables(player).exclude(Exists(unsuitable)).exclude(is_blocked_at(player))
