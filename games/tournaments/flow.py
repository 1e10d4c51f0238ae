"""What follows from a change: ending a round, scheduling the next, and ending the tournament."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from games.prepared import prepared
from games.tournaments.formats.results import Outcome
from games.tournaments.history import History
from games.tournaments.models import (
    Cancellation,
    Entrant,
    Sitting,
    State,
    Status,
    Tournament,
)
from games.tournaments.seating import call_off_unstarted, has_in_play
from games.tournaments.terms import DEFAULT_BREAK

MOST_MISSED = 2
IDLE_EXPIRY = timedelta(days=30)
TIME_TO_GATHER = timedelta(minutes=1)
"""A round that is later than this was due while the site was down. It is put off by this long."""


def proceed(tournament: Tournament) -> None:
    if tournament.has_ended:
        return
    _withdraw_closed_accounts(tournament)
    if tournament.is_mid_round and not has_in_play(tournament):
        _end_round(tournament)
    if not tournament.is_mid_round and not tournament.has_ended:
        _schedule(tournament)
        _end_if_over(tournament)


def cancel(tournament: Tournament, reason: Cancellation) -> None:
    call_off_unstarted(tournament)
    tournament.cancellation = reason
    _end(tournament, Status.CANCELLED)


def keep_standings(tournament: Tournament, history: History) -> None:
    """Store a finished tournament's standings. Only voiding a match changes them afterwards."""
    winners, changed = tournament.rules.winners(history.progress), []
    for standing in tournament.rules.standings(history.progress):
        entrant = history.entrants[standing.entrant]
        entrant.rank, entrant.points = standing.rank, standing.points
        entrant.has_won = standing.entrant in winners
        changed.append(entrant)
    Entrant.objects.bulk_update(changed, ["rank", "points", "has_won"])


def _withdraw_closed_accounts(tournament: Tournament) -> None:
    if not (closed := _entries_of_closed_accounts(tournament.pk)):
        return
    gone = tournament.entrants.filter(pk__in=closed)
    if tournament.is_open:
        gone.delete()
    else:
        gone.update(state=State.WITHDRAWN)


@prepared
def _entries_of_closed_accounts(tournament_id: str) -> QuerySet[Entrant, int]:
    entered = Entrant.objects.filter(tournament=tournament_id, state=State.ENTERED)
    return entered.filter(player__is_active=False).values_list("pk", flat=True)


def _end_round(tournament: Tournament) -> None:
    tournament.is_mid_round, tournament.active_at = False, timezone.now()
    sittings = Sitting.objects.filter(round__tournament=tournament)
    missing = sittings.filter(round__number=tournament.round_number, missed=True).values("player")
    for entrant in tournament.entrants.filter(state=State.ENTERED, player__in=missing):
        own = sittings.filter(player=entrant.player_id, round__number__gte=entrant.since_round)
        latest = own.exclude(pairing__outcome=Outcome.BYE).order_by("-round__number")
        if sum(latest.values_list("missed", flat=True)[:MOST_MISSED]) == MOST_MISSED:
            entrant.state = State.ABSENT
            entrant.save(update_fields=["state"])
    if tournament.rules.is_over(History(tournament).progress):
        _finish(tournament)


def _schedule(tournament: Tournament) -> None:
    now, pause = timezone.now(), tournament.break_seconds
    if not tournament.organiser.is_active:  # Nobody is left to start the rounds by hand.
        tournament.is_paused, pause = False, DEFAULT_BREAK if pause is None else pause
    if tournament.is_paused:
        tournament.next_round_at = None
    elif tournament.next_round_at is None:
        if tournament.is_playing and pause is not None:
            tournament.next_round_at = now + timedelta(seconds=pause)
    elif tournament.next_round_at < now - TIME_TO_GATHER:
        tournament.next_round_at = now + TIME_TO_GATHER


def _end_if_over(tournament: Tournament) -> None:
    active = tournament.entrants.filter(state=State.ENTERED).count()
    is_awaited = tournament.next_round_at is None
    if is_awaited and tournament.active_at + IDLE_EXPIRY <= timezone.now():
        cancel(tournament, Cancellation.IDLE)
    elif tournament.is_open:
        if is_awaited and not tournament.organiser.is_active:
            cancel(tournament, Cancellation.NO_ORGANISER)
        elif tournament.is_due and active < tournament.fewest_entrants:
            cancel(tournament, Cancellation.TOO_FEW)
    elif tournament.is_league:
        # A lone player may wait until the round is due, in case an opponent comes back.
        if active < (2 if tournament.is_due else 1):
            _finish(tournament)
    elif tournament.rules.is_over(History(tournament).progress):
        _finish(tournament)


def _finish(tournament: Tournament) -> None:
    keep_standings(tournament, History(tournament))
    _end(tournament, Status.FINISHED)


def _end(tournament: Tournament, status: Status) -> None:
    tournament.status, tournament.ended_at = status, timezone.now()
    tournament.next_round_at, tournament.is_paused, tournament.is_mid_round = None, False, False
