"""The notifications that follow from an event. Turns are too many for that: see `turns.py`."""

from operator import attrgetter

from games.models import Match, Player, Reservation, Seat
from games.models.match import Status
from games.models.sources import Source
from games.notifications.models import Kind
from games.notifications.services import notify
from games.tables import attendance
from games.tables.events import MatchFinished, MatchStarted, SeatReserved, handles

WAITED_FOR = (Source.LOBBY, Source.QUICK, Source.CHALLENGE, Source.REMATCH)
"""The sources whose tables fill one seat at a time."""


def _someone_may_be_away(match: Match) -> bool:
    """By this server's own memory, which spares a job for most matches."""
    people = match.seats.filter(player__is_bot=False).values_list("player", flat=True)
    return not all(attendance.register.is_looking(match.pk, each) for each in people)


def _is_invitation(match: Match) -> bool:
    """A rematch is offered at the table that its players are already at."""
    return match.source != Source.REMATCH


def _start_is_news(match: Match) -> bool:
    return match.source in WAITED_FOR and not match.against_bots and _someone_may_be_away(match)


def _result_is_news(match: Match) -> bool:
    return match.is_finished and match.policy.listed and _someone_may_be_away(match)


@handles(SeatReserved, atomic=True, only_if=_is_invitation)
def tell_of_challenge(event: SeatReserved) -> None:
    held = Reservation.objects.filter(match__status=Status.OPEN, is_declined=False)
    if reservation := held.filter(match=event.match_id, player=event.player_id).first():
        host = Player.objects.get(pk=event.host_id)
        notify(reservation.player, Kind.CHALLENGE, reservation.match, sender=host)


@handles(MatchStarted, atomic=True, only_if=_start_is_news)
def tell_of_start(event: MatchStarted) -> None:
    """Not to whoever filled the table: the last to sit down, or the host who called the bots."""
    seats = _seats(event.match_id)
    last = max(seats, key=attrgetter("pk"))
    filler = seats[0] if last.is_built_in else last
    for seat in seats:
        if seat.player and seat != filler and seat.match.is_playing and seat.turn == 0:
            told = seat.player.notifications.filter(match=seat.match).exclude(kind=Kind.CHALLENGE)
            if not told.exists():  # A late job mustn't take the place of newer news.
                notify(seat.player, Kind.TABLE_FILLED, seat.match, turn=seat.turn)


@handles(MatchFinished, atomic=True, only_if=_result_is_news)
def tell_of_result(event: MatchFinished) -> None:
    for seat in _seats(event.match_id):
        if seat.player and not seat.has_left:
            notify(seat.player, Kind.RESULT, seat.match)


def _seats(match_id: str) -> list[Seat]:
    return list(Seat.objects.filter(match=match_id).select_related("match", "player"))
