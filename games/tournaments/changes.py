"""The lock and the transaction around every change to a tournament, and the start of each round.

A tournament is locked before any of its matches. A match never waits for its tournament's lock,
because a job tells the tournament when the match has ended.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from random import Random

from django.db.models import Q
from django.utils import timezone

from games.engine.errors import Refused
from games.engine.translation import gettext_lazy as _
from games.jobs import task
from games.pipeline import pipelined
from games.tables import sql
from games.tables.signals import announce
from games.tournaments import seating
from games.tournaments.flow import IDLE_EXPIRY, keep_standings, proceed
from games.tournaments.formats import pairs, results
from games.tournaments.history import History, with_organiser
from games.tournaments.models import Entrant, Pairing, Status, Tournament
from games.tournaments.models.tournament import UNFINISHED
from games.tournaments.outcomes import record_outcome
from games.transactions import lock, snapshot, writing

chance = Random()
_advancing = threading.Lock()
"""One thread opens tables at a time. Two would take turns and leave no gaps for players' moves."""


def topic(tournament_id: str) -> str:
    """The topic that is announced when a round begins or ends. Pages poll for smaller changes."""
    return f"tournament {tournament_id}"


@contextmanager
def changing(tournament_id: str) -> Iterator[Tournament]:
    """Lock a tournament for a change, then carry out what follows from it, in one transaction."""
    with writing():
        lock(topic(tournament_id))
        tournament = with_organiser(tournament_id)
        if tournament.is_league and tournament.seat_count == 2 and not tournament.has_ended:
            pairs.load_ahead()
        phase, was_due_at = _phase(tournament), tournament.next_round_at
        yield tournament
        proceed(tournament)
        tournament.version += 1
        sql.save(tournament)
        if tournament.next_round_at and tournament.next_round_at != was_due_at:
            advance.enqueue_at(tournament.next_round_at, tournament_id=tournament_id)
        if _phase(tournament) != phase:
            announce(topic(tournament_id))


@contextmanager
def acting(tournament_id: str) -> Iterator[Tournament]:
    """Like `changing`, for a player's request. It is refused if the tournament has ended."""
    with changing(tournament_id) as tournament:
        if tournament.has_ended:
            raise Refused(_("This tournament has ended."), code="tournament_over")
        tournament.active_at = timezone.now()
        yield tournament


def hear_of(match_id: str) -> None:
    """Record a match's outcome. It reads the match afresh, so repeats and order don't matter."""
    pairings = Pairing.objects.filter(match=match_id)
    for tournament_id in pairings.values_list("round__tournament", flat=True):
        with changing(tournament_id) as tournament:
            record_outcome(pairings.get(), tournament.duplicate)
            if tournament.is_finished:
                keep_standings(tournament, History(tournament))


@task()
def advance(tournament_id: str) -> None:
    """Pair a round if one is due, and open its tables. Any number of servers may do so at once."""
    with _advancing:
        with changing(tournament_id) as tournament:
            pass
        if tournament.is_due:
            tournament = _begin_round(tournament)
        while seating.has_unopened(tournament):
            with changing(tournament_id) as tournament:
                seating.open_some_tables(tournament)


@task(every=timedelta(hours=1))
def sweep() -> None:
    """Advance the tournaments that have been idle too long, and any whose job was deleted."""
    now = timezone.now()
    is_idle = Q(next_round_at=None, is_mid_round=False, active_at__lte=now - IDLE_EXPIRY)
    in_play = Pairing.objects.filter(outcome=results.Outcome.PLAYING)
    is_opening = Q(pk__in=in_play.filter(match=None).values("round__tournament"))
    is_due = is_idle | is_opening | Q(next_round_at__lte=now)
    due = Tournament.objects.filter(is_due, status__in=UNFINISHED)
    for tournament_id in due.values_list("pk", flat=True):
        advance.enqueue_once(tournament_id=tournament_id)
    for match_id in list(in_play.exclude(match__finished_at=None).values_list("match", flat=True)):
        hear_of(match_id)


def _phase(tournament: Tournament) -> object:
    is_seated = tournament.is_mid_round and not seating.has_unopened(tournament)
    return tournament.has_ended, is_seated


def _begin_round(expected: Tournament) -> Tournament:
    """Pair and store a round.

    The pairing is done before the lock is taken, so it delays no move.
    """
    with snapshot():
        foreseen = History(expected).progress
    paired = _pair(expected, foreseen)
    with changing(expected.pk) as tournament:
        proceed(tournament)  # Someone may have withdrawn meanwhile, and left too few.
        if tournament.is_due:
            history = History(tournament)
            if history.progress != foreseen:
                paired = _pair(tournament, history.progress)
            assert paired
            if tournament.is_open:
                _start(tournament, history)
            seating.store_round(tournament, paired)
            tournament.next_round_at, tournament.is_mid_round = None, True
            seating.open_some_tables(tournament)
    return tournament


def _pair(tournament: Tournament, progress: results.Progress) -> results.Round | None:
    """The next round, or None if another server has just paired it or ended the tournament."""
    is_mid_round = not all(each.is_complete for each in progress.rounds)
    if is_mid_round or tournament.rules.is_over(progress):
        return None
    return tournament.rules.next_round(progress, chance)


def _start(tournament: Tournament, history: History) -> None:
    tournament.status, tournament.started_at = Status.PLAYING, timezone.now()
    seeded = [history.entrants[each] for each in history.progress.entrants]
    with pipelined():
        for number, entrant in enumerate(seeded, start=1):
            entrant.seed = number
            sql.update(entrant, {Entrant._meta.get_field("seed"): number})
