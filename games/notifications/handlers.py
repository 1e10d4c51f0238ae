"""The notifications that follow from events. Turns are too frequent for that, so see `turns.py`."""

from django.db.models import QuerySet

from games.models import Match, Player, Reservation, Seat
from games.models.sources import Source
from games.notifications.models import Kind
from games.notifications.services import is_looking, notify
from games.notifications.turns import TIME_TO_ARRIVE
from games.prepared import prepared
from games.tables import attendance
from games.tables.events import MatchFinished, MatchStarted, SeatReserved, handles

WAITED_FOR = (Source.LOBBY, Source.QUICK, Source.CHALLENGE, Source.REMATCH)
"""The sources whose tables fill one seat at a time."""


def _someone_may_be_away(match: Match) -> bool:
    """Whether any player isn't looking, as far as this server knows.

    This saves a job for most matches.
    """
    return not all(attendance.register.is_looking(match.pk, each) for each in _people(match.pk))


@prepared
def _people(match_id: str) -> QuerySet[Seat, int]:
    seats = Seat.objects.filter(match=match_id, player__is_bot=False)
    return seats.values_list("player", flat=True)


def _sees_rematch_offer(player: Player, match: Match) -> bool:
    """Whether a rematch needs no notification, because the old table shows the offer.

    A live match's offer never gets one, since it would lapse before an absent player came back.
    """
    if not match.rematch_of or not match.rematch_of.has_player(player):
        return False
    return not match.is_slow or is_looking(player, match.rematch_of)


def _start_is_news(match: Match) -> bool:
    return match.source in WAITED_FOR and not match.against_bots and _someone_may_be_away(match)


def _result_is_news(match: Match) -> bool:
    return match.is_finished and match.policy.listed and _someone_may_be_away(match)


@handles(SeatReserved, atomic=True)
def tell_of_challenge(event: SeatReserved) -> None:
    invited = Reservation.objects.filter(player=event.player_id, invited_by=event.host_id)
    reservation = invited.filter(match=event.match_id).first()
    if reservation and not _sees_rematch_offer(reservation.player, reservation.match):
        notify(reservation.player, Kind.CHALLENGE, reservation.match, sender=reservation.invited_by)


@handles(MatchStarted, atomic=True, only_if=_start_is_news)
def tell_of_start(event: MatchStarted) -> None:
    for seat in _seats(event.match_id):
        if seat.player and seat.player_id != event.starter_id:
            notify(seat.player, Kind.TABLE_FILLED, seat.match, turn=0)


@handles(MatchStarted, source=Source.TOURNAMENT, atomic=True, delay=TIME_TO_ARRIVE)
def tell_of_round(event: MatchStarted) -> None:
    """This is delayed, so that players whom the tournament's page takes to the table aren't
    notified.
    """
    for seat in _seats(event.match_id):
        if seat.player:
            notify(seat.player, Kind.ROUND_STARTED, seat.match, turn=0)


@handles(MatchFinished, atomic=True, only_if=_result_is_news)
def tell_of_result(event: MatchFinished) -> None:
    for seat in _seats(event.match_id):
        if seat.player and not seat.has_left:
            notify(seat.player, Kind.RESULT, seat.match)


@prepared
def _seats(match_id: str) -> QuerySet[Seat]:
    return Seat.objects.filter(match=match_id).select_related("match", "player")
