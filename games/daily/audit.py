"""Checks that each day's tries had the same cards and bots. `cardsite audit` runs it."""

from collections.abc import Iterator

from games.daily.answers import Position
from games.daily.expert import play_day
from games.daily.models import Attempt, Day
from games.daily.terms import GAME, LEVEL, OPPONENTS, OPTIONS, OWN_SEAT
from games.hearts.rules import RULES
from games.hearts.state import Move, Passed, Played
from games.hearts.view import View
from games.models import Match
from games.models.sources import Source
from games.records.audit import audits
from games.records.rounds import PastRound, all_rounds, past_rounds, steps


@audits
def audit_days() -> Iterator[str]:
    tried = Attempt.objects.values("seat__match")
    for match in Match.objects.filter(source=Source.DAILY).exclude(pk__in=tried).iterator():
        yield f"{match}: it is a daily match, but the try of no day."
    for day in Day.objects.order_by("date").iterator():
        try:
            yield from (f"The {day}: {fault}" for fault in _day_faults(day))
        except Exception as error:  # Damaged rows can break anything that reads them.
            yield f"The {day}: it can't be read ({type(error).__name__})."


def _day_faults(day: Day) -> Iterator[str]:
    """Check one day.

    The messages name no card or score, because the reader may not have played yet.
    """
    for attempt in day.attempts.select_related("seat__match").order_by("pk").iterator():
        yield from (f"{attempt.match} {fault}" for fault in _attempt_faults(day, attempt))
    if day.expert_deals is not None and day.expert_deals != play_day(day, _stored):
        yield "the expert's score isn't what the stored answers give."


def _attempt_faults(day: Day, attempt: Attempt) -> Iterator[str]:
    match = attempt.match
    seats = list(match.seats.all())
    if (match.source, match.game_key, match.options) != (Source.DAILY, GAME, OPTIONS):
        yield "isn't played on the daily deal's terms."
        return
    if (match.seed, match.embargo_until) != (day.seed, day.closes_at):
        yield "doesn't have the day's seed and embargo."
    due = [(attempt.player_id, ""), *[(None, LEVEL)] * len(OPPONENTS)]
    if [(seat.player_id, seat.bot_level) for seat in seats] != due or attempt.seat != seats[0]:
        yield "doesn't seat its player against the day's bots."
    if attempt.as_guest and not attempt.seat.was_guest:
        yield "is kept off the board as a guest's, but no guest played it."
    for past in past_rounds(match, seats, all_rounds(match)):
        if any(Position.seen(day, view).recall() != move for view, move in _bots_choices(past)):
            yield f"has a bot's move in deal {past.number} that isn't the day's answer."


def _bots_choices(past: PastRound) -> Iterator[tuple[View, Move]]:
    """The moves that bots chose. Once a deal's points are certain, no bot is asked."""
    state = past.before
    for facts in steps(past.facts):
        fact = facts[0]
        if isinstance(fact, Passed | Played) and fact.seat != OWN_SEAT:
            if RULES.is_settled(state):
                return
            yield RULES.view(state, fact.seat), RULES.recall(state, fact)
        state = RULES.after(state, facts)


def _stored(position: Position) -> Move:
    if move := position.recall():
        return move
    raise LookupError("An answer that the expert met isn't stored.")
