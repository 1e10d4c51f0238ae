"""What a suspension would do to the matches that a player is in."""

from typing import NamedTuple

from games.engine.errors import Refused
from games.engine.translation import gettext_lazy as _
from games.models import Match, Player, Seat
from games.models.match import UNFINISHED
from games.models.seat import Absence
from games.records.containers import commitments
from games.tables.table import Table


class Disruption(NamedTuple):
    match: Match
    seats: list[Seat]
    effect: str


def disruptions(player: Player) -> list[Disruption]:
    """The effect on each of the player's unfinished matches, unless they have left it or are
    out."""
    seats = player.seats.filter(finished_at=None, match__status__in=UNFINISHED).order_by("pk")
    found = []
    for match_id in seats.exclude(absence=Absence.LEFT).values_list("match", flat=True):
        table = Table(match_id)
        if effect := _effect(table, table.find_seat(player)):
            found.append(Disruption(table.match, table.seats, effect))
    return found


def check_impartial(admin: Player, player: Player) -> None:
    """Nobody may change the result of their own match by a suspension."""
    in_play = [each for each in disruptions(player) if each.match.is_playing]
    own = [seat for each in in_play for seat in each.seats if seat.player == admin]
    if not own and not any(admin in each.rivals for each in commitments(player)):
        return
    if own and all(seat.has_left for seat in own):
        message = _(
            "This player is still in a match that you left, and a suspension could change its "
            "result. Wait until it ends, or ask another admin."
        )
    else:
        message = _("You are in a match with this player, which a suspension would decide.")
    raise Refused(message, code="shares_a_match")


def _effect(table: Table, seat: Seat | None) -> str | None:
    if seat is None or table.match.has_ended:
        return None
    if table.match.is_open:
        return _("It hasn't started. They lose their seat.")
    if table.is_out(seat):
        return None
    if not table.match.policy.stand_ins and not table.rules.forfeits:
        return _("No bot stands in. They give up when it is their turn.")
    if seat.absence == Absence.TIMED_OUT:
        return _("They had already timed out. Unless they come back, it counts as usual.")
    if table.rules.forfeits:
        return _("It ends at once, and nobody's rating changes.")
    return _("A bot stands in. Unless they come back, it costs them no rating.")
