"""Playing the same people again, at a table whose seats are reserved for them."""

from games.engine.errors import Refused
from games.engine.rules import Level
from games.engine.translation import gettext_lazy as _
from games.models import Match, Player
from games.models.match import Status
from games.models.sources import Source
from games.tables import lobby
from games.tables.changes import changing
from games.tables.create import Bot, MatchSpec, Person, create_match
from games.tables.errors import NotAllowed
from games.tables.presence import drop_lapsed_seats
from games.tables.table import Table


def rematch(match_id: str, player: Player, will_add_value: bool = False) -> Match:
    """Offer or accept a rematch: a new match with the same settings and bots.

    Everyone who asks is seated at the same table.
    """
    with changing(match_id) as table:
        table.seat_of(player)
        if not table.match.has_ended:
            raise Refused(_("The match isn't over yet."), code="not_over")
        if not table.match.policy.rematch:
            raise NotAllowed(_("This kind of match has no rematch."), code="no_rematch")
        playing = table.match.rematches.filter(status=Status.PLAYING, seats__player=player)
        if again := _standing_offer(table.match) or playing.first():
            lobby.join(again.pk, player, will_add_value)
        else:
            again = _offer(table, Person(player, will_add_value))
        table.mark_changed()  # So that a page which was disconnected learns that it is out of date.
    return again


def decline(match_id: str, player: Player) -> None:
    """Turn down a reserved seat. At a match that has ended, that is the seat at its rematch."""
    if not Match.objects.get(pk=match_id).has_ended:
        lobby.decline(match_id, player)
        return
    with changing(match_id) as table:
        if offer := _standing_offer(table.match):
            lobby.decline(offer.pk, player)
            table.mark_changed()


def _standing_offer(match: Match) -> Match | None:
    offer = match.rematches.filter(status=Status.OPEN).first()
    if offer is None:
        return None
    with changing(offer.pk) as table:
        drop_lapsed_seats(table)
    return offer if table.match.is_open else None


def _offer(table: Table, maker: Person) -> Match:
    people = [seat.player for seat in table.people if seat.player and seat.player != maker.player]
    spec = MatchSpec.like(
        table.match,
        Source.REMATCH,
        rematch_of=table.match,
        reserved=tuple(player for player in people if player.is_active),
        removed=tuple(table.match.removed.all()),
    )
    bots = [Bot(Level(seat.bot_level), seat.bot_name) for seat in table.seats if seat.is_built_in]
    free_seats = table.match.seat_count - len(bots) - 1
    return create_match(spec, [maker, *[None] * free_seats, *bots])
