"""Reviews: asking for one, working through it a few moves at a time, and reading it."""

import logging
from collections.abc import Iterator
from datetime import timedelta
from itertools import islice

from django.utils import timezone

from games import workers
from games.engine.coach import Decision, Note, ReasoningCoach
from games.engine.errors import Refused
from games.engine.rules import MoveFact
from games.engine.translation import gettext_lazy as _
from games.models import Coaching, CoachNote, Maker, MoveRow, Player, Seat
from games.records.rounds import all_rounds, past_rounds, steps
from games.tables.table import Table
from games.transactions import writing

MOVES_AT_ONCE = 4
ROUNDS_AT_ONCE = 10
LONGEST_STUDY = timedelta(minutes=2)
"""The time limit for one batch. It is generous, because reviews run at the lowest priority."""

logger = logging.getLogger(__name__)


def coached_seat(match_id: str, player: Player) -> Seat:
    table = Table(match_id)
    seat = table.seat_of(player)
    if not table.match.game.coach:
        raise Refused(_("This game has no coach."), code="no_coach")
    if not table.match.has_ended:
        raise Refused(_("The coach will look at this match once it is over."), code="not_over")
    return seat


def ask(seat: Seat) -> Coaching:
    """Ask for a seat's review. Asking again returns the same one, and restarts it if it failed."""
    with writing():
        coaching, _ = Coaching.objects.get_or_create(seat=seat, defaults={"due_at": timezone.now()})
        if coaching.has_failed:
            coaching.due_at = timezone.now()
            coaching.save(update_fields=["due_at"])
    return coaching


def notes(coaching: Coaching) -> list[Note]:
    return [Note(*row) for row in coaching.notes.values_list(*Note._fields)]


def reason_for(note: CoachNote) -> str:
    coach = note.coaching.seat.match.game.coach
    return coach.explain(note.findings) if isinstance(coach, ReasoningCoach) else ""


def work() -> Iterator[None]:
    """Take up the review that has waited longest, if there is one. Yields after each batch."""
    due = Coaching.objects.filter(due_at__lte=timezone.now()).select_related("seat__match")
    coaching = due.order_by("due_at").first()
    if coaching is None or not _advance(coaching, 0, []):
        return
    coach = coaching.seat.match.game.coach
    assert coach
    try:
        rest = islice(decisions(coaching.seat), coaching.studied, None)
        while batch := list(islice(rest, MOVES_AT_ONCE)):
            own, seconds = [each for each in batch if each], LONGEST_STUDY.total_seconds()
            found = workers.COACHES.run(coach.study_all, own, seconds=seconds)
            if not _advance(coaching, len(batch), found):
                return
            yield
    except Exception:
        logger.exception("The review of %s failed.", coaching.seat.match)
    with writing():
        Coaching.objects.filter(pk=coaching.pk, due_at=coaching.due_at).update(due_at=None)


def decisions(seat: Seat) -> Iterator[Decision | None]:
    """Each of the seat's moves, with the view before it. None if it was made for the player."""
    match, makers = seat.match, iter(_makers(seat))
    rules, seats, numbers = match.game.rules, list(match.seats.all()), all_rounds(match)
    for first in range(0, len(numbers), ROUNDS_AT_ONCE):
        for past in past_rounds(match, seats, numbers[first : first + ROUNDS_AT_ONCE]):
            state = past.before
            for step, facts in enumerate(steps(past.facts)):
                if isinstance(fact := facts[0], MoveFact) and fact.seat == seat.position:
                    view, move = rules.view(state, seat.position), rules.recall(state, fact)
                    is_own = next(makers) == Maker.PLAYER
                    yield Decision(past.number, step - 1, view, move) if is_own else None
                state = rules.after(state, facts)


def _makers(seat: Seat) -> list[str]:
    tables = [table for table in seat.match.game.fact_tables if issubclass(table, MoveRow)]
    rows = [table.objects.filter(seat=seat).values_list("sequence", "made_by") for table in tables]
    return [maker for _, maker in sorted(row for each in rows for row in each)]


def _advance(coaching: Coaching, moves: int, found: list[Note]) -> bool:
    """Store a batch and renew this server's claim.

    Return False if another server has taken over.
    """
    mine = Coaching.objects.filter(pk=coaching.pk, due_at=coaching.due_at)
    studied, due_at = coaching.studied + moves, timezone.now() + LONGEST_STUDY
    with writing():
        if not mine.update(studied=studied, due_at=due_at):
            return False
        CoachNote.objects.bulk_create(CoachNote(coaching=coaching, **n._asdict()) for n in found)
    coaching.studied, coaching.due_at = studied, due_at
    return True
