"""Checks each practice match against what it is a copy of. `cardsite audit` runs it."""

from collections.abc import Iterator
from typing import Any

from games.models import Match
from games.models.match import Status
from games.models.sources import Source
from games.practice.models import Kind, Practice
from games.records.audit import audits
from games.records.rounds import read_round, state_at, up_to


@audits
def audit_practice() -> Iterator[str]:
    for practice in Practice.objects.select_related("match", "origin").iterator():
        try:
            yield from (f"{practice}: {fault}" for fault in _faults(practice))
        except Exception as error:  # Damaged rows can break anything that reads them.
            yield f"{practice}: it can't be read ({error!r})."


def _faults(practice: Practice) -> Iterator[str]:
    match, origin = practice.match, practice.origin
    if match.source != Source.PRACTICE or not match.private or not match.against_bots:
        yield "it isn't a private practice match against the bots."
    if origin is None:
        return
    if not origin.has_ended:
        yield f"it is a copy of {origin}, which hasn't ended."
    if practice.kind == Kind.UNDO and (origin.status != Status.ABANDONED or not origin.is_hinted):
        yield f"its undo didn't end {origin} with no result, and mark it."
    if _start(practice) != _moment(practice, origin):
        yield f"it doesn't start as {origin} stood in round {practice.round}, step {practice.step}."


def _start(practice: Practice) -> Any:
    """A spectator's view of the copy's start.

    Hidden cards can't be compared, as they may be redealt.
    """
    match = practice.match
    past = read_round(match, list(match.seats.all()), match.given_rounds)
    return match.game.rules.view(state_at(match, past, practice.step), None)


def _moment(practice: Practice, origin: Match) -> Any:
    rules, past = origin.game.rules, read_round(origin, list(origin.seats.all()), practice.round)
    if practice.kind == Kind.AGAIN and origin.game.round_alone:
        deal = up_to(past.facts, 0)
        options, facts = origin.game.round_alone(origin.options, deal)
        return rules.view(rules.after(rules.start(options, origin.seat_count), facts), None)
    return rules.view(state_at(origin, past, practice.step), None)
