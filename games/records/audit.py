"""Works out again everything that is stored but derivable, and says where the two differ."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from math import isclose
from random import Random
from typing import Any

from django.db.models import QuerySet

from games.engine.errors import Refused
from games.engine.rules import AnyRules, AsideFact, Fact, MoveFact
from games.engine.skill import Skill
from games.models import FactRow, Filing, Match, Rating, Record, Seat, Tally
from games.models.match import Stakes
from games.prepared import prepared
from games.ratings import skills, suspensions, totals
from games.records.deals import check_deal
from games.records.matches import with_seats
from games.records.rounds import PastRound, all_rounds, past_rounds, steps
from games.registry import GAMES
from games.tables.policy import is_decided_by_suspension, unrated_because
from games.tables.results import Result, judge
from games.transactions import snapshot

Check = Callable[[], Iterable[str]]
CHECKS: list[Check] = []


def audits(check: Check) -> Check:
    """Register a feature's own check, from a module that its app's `ready` imports.

    The check yields a sentence for each mismatch. It reads the same snapshot as the rest of the
    audit.
    """
    CHECKS.append(check)
    return check


def audit() -> Iterator[str]:
    """One sentence for each mismatch. It takes no lock, so it can run beside a live site."""
    with snapshot():
        expected: totals.Totals = defaultdict(Counter)
        filing = Filing.stored()
        for match in with_seats("position").order_by("created_at").iterator(chunk_size=200):
            seats = list(match.seats.all())
            try:
                yield from (f"{match}: {fault}" for fault in _match_faults(match, seats))
                if match.is_finished:
                    totals.add_share(expected, match, seats, filing)
            except Exception as error:  # Damaged rows can break anything that reads them.
                yield f"{match}: it can't be read ({error!r})."
        yield from _total_faults(expected)
        for game_key in GAMES:
            try:
                yield from _rating_faults(game_key)
            except (TypeError, ValueError) as error:
                yield f"The {game_key} ratings can't be derived ({error!r})."
        for check in CHECKS:
            yield from check()


def _match_faults(match: Match, seats: Sequence[Seat]) -> Iterator[str]:
    rules = match.game.rules
    if match.variant_key != match.variant.key:
        yield f"it is filed under {match.variant_key!r}, but its options say {match.variant.key!r}."
    if match.has_result != (match.result_number is not None):
        yield "its place in the order of results doesn't fit its status."
    people = [seat for seat in seats if not seat.is_built_in]
    if match.started_at:
        yield from _stakes_faults(match, people)
    numbers = [each for table in match.game.fact_tables for each in _numbers(table, match.pk)]
    if sorted(numbers) != list(range(1, match.fact_count + 1)):
        yield f"its {len(numbers)} facts aren't numbered from 1 to {match.fact_count}."
    state, seed = None, match.seed
    for past in past_rounds(match, seats, all_rounds(match)):
        state = past.after
        is_given = past.number <= match.given_rounds
        is_from_seed = match.game.deals_cards and not is_given
        if is_from_seed and not check_deal(match, seats, past, seed).agrees:
            yield f"{match.game.round_name} {past.number} isn't dealt as the seed has it."
        if fault := _round_fault(rules, past, is_given):
            yield f"in {match.game.round_name} {past.number}, {fault}"
    results = (
        judge(rules, state, seats) if match.has_result else [Result(None, None, "")] * len(seats)
    )
    is_in_history = match.has_result or match.ended_by_admin
    rated = suspensions.counted(people) if match.is_rated and match.is_finished else []
    for seat, result in zip(seats, results, strict=True):
        stored = Result(seat.score, seat.place, seat.outcome)
        if stored != result:
            yield f"seat {seat.position} has {stored}, but the facts give {result}."
        if seat.finished_at != (match.finished_at if is_in_history else None):
            yield f"seat {seat.position} has another finish time than the match."
        has_rating = (seat.rating_before, seat.rating_after) != (None, None)
        if has_rating and seat not in rated:
            yield f"seat {seat.position} has a rating change that it shouldn't."


@prepared
def _numbers(table: type[FactRow], match_id: str) -> QuerySet[FactRow, int]:
    return table.objects.filter(round__match=match_id).values_list("sequence", flat=True)


def _stakes_faults(match: Match, people: Sequence[Seat]) -> Iterator[str]:
    if match.against_bots != (len(people) == 1):
        yield "whether it is stored as against the bots doesn't fit its seats."
    reason = unrated_because(match, people)
    is_spoilt = match.has_result and is_decided_by_suspension(people)
    usual = Stakes.SUSPENSION if is_spoilt else Stakes.RATED
    fitting = [reason] if reason else [usual, Stakes.DAILY_LIMIT]
    if match.stakes not in fitting and not (match.is_hinted and match.allows_hints):
        yield f"it is stored as {match.stakes!r}, which doesn't fit its seats and settings."


def _round_fault(rules: AnyRules, past: PastRound, is_given: bool) -> str | None:
    """Replay a round's moves by today's rules, and describe the first difference.

    A round that came from a starting position (`is_given`) may open with any totals.
    """
    opening = steps(past.facts)[0]
    state = rules.after(past.before, opening)
    if not is_given and rules.scores(state) != rules.scores(past.before):
        return f"the totals start at {rules.scores(state)}, not {rules.scores(past.before)}."
    stored = past.facts[len(opening) :]
    while stored:
        try:
            judged = list(_next_facts(rules, state, stored[0]))
        except Refused as refusal:
            return f"{stored[0]} is illegal: {refusal}"
        if stored[: len(judged)] != judged:
            return f"{stored[: len(judged)]} is stored, but the rules give {judged}."
        state, stored = rules.after(state, judged), stored[len(judged) :]
    return None


def _next_facts(rules: AnyRules, state: Any, first: Fact) -> Sequence[Fact]:
    if isinstance(first, MoveFact | AsideFact):
        return rules.play(state, first.seat, rules.recall(state, first))
    return rules.deal(state, Random())  # Within a round, the dealer needs no randomness.


def _total_faults(expected: totals.Totals) -> Iterator[str]:
    stored: totals.Totals = defaultdict(Counter)
    for tally in Tally.objects.iterator():
        row = totals.Row(tally.player_id, tally.game_key, tally.period, tally.opponents)
        stored[row] = totals.counters(tally)
    for record in Record.objects.iterator():
        stored[totals.Row(record.player_id, record.game_key)] = totals.counters(record)
    for row in sorted({*stored, *expected}):
        if stored[row] != expected[row]:
            name = f"{row.period} board against {row.opponents}" if row.period else "record"
            yield (
                f"Player {row.player_id}'s {row.game_key} {name} has {dict(stored[row])}, "
                f"but the matches give {dict(expected[row])}."
            )


def _rating_faults(game_key: str) -> Iterator[str]:
    derived: dict[int, Skill] = {}
    for change in skills.wrong_seats(game_key, derived, range(skills.last_result_number() + 1)):
        seat = Seat.objects.get(pk=change.seat)
        yield (
            f"{seat.match}: seat {seat.position} is rated from {seat.rating_before} to "
            f"{seat.rating_after}, but the results give {change.before} to {change.after}."
        )
    rows = Rating.objects.filter(game_key=game_key)
    stored, points = skills.stored_skills(rows), dict(rows.values_list("player", "points"))
    for player in sorted({*stored, *derived}):
        has, due = stored.get(player), derived.get(player)
        if not (has and due and _is_same(has, due) and points[player] == due.points):
            yield (
                f"Player {player}'s {game_key} rating is {points.get(player)} ({has}), "
                f"but the results give {due and due.points} ({due})."
            )


def _is_same(first: Skill, second: Skill) -> bool:
    """Compare approximately, because `exp` may differ in the last bit on another machine."""
    is_close = isclose(first.mu, second.mu) and isclose(first.sigma, second.sigma)
    return is_close and (first.matches, first.last_played_at) == (
        second.matches,
        second.last_played_at,
    )
