"""Keeping the stored ratings equal to what `derive` makes of the results."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, fields
from itertools import groupby, islice
from operator import attrgetter
from typing import Any

from django.db.models import QuerySet

from games.engine.skill import Change, Entry, Skill, derive
from games.models import Match, Rating, Seat
from games.models.match import Stakes, Status
from games.prepared import prepared
from games.ratings.suspensions import counted
from games.transactions import RESULTS, alone, lock, writing

BATCH = 200
"""The most seats to rewrite in one transaction, because a move may have to wait for it."""

_SKILL_FIELDS = [each.name for each in fields(Skill)]


def rate(match: Match, people: Sequence[Seat]) -> None:
    """Rate a match as it finishes, from the players' current ratings, not those at its start."""
    people = counted(people)
    entries = [
        Entry(seat.pk, seat.player_id, seat.place, seat.finished_at)
        for seat in people
        if seat.player_id and seat.place and seat.finished_at
    ]
    players = [entry.player for entry in entries]
    skills = stored_skills(Rating.objects.filter(game_key=match.game_key, player__in=players))
    for seat, change in zip(people, derive([entries], skills), strict=True):
        seat.rating_before, seat.rating_after = change.before, change.after
    _store(match.game_key, skills)


def rerate(game_key: str) -> None:
    """Recalculate all of a game's ratings while play goes on.

    The lock on the results is held only for those that arrived during the recalculation.
    """
    with alone("rerating"):
        pending = Match.objects.filter(status=Status.VOID, game_key=game_key, needs_rerating=True)
        voided = list(pending.values_list("pk", flat=True))
        skills: dict[int, Skill] = {}
        done = 0
        for _ in range(2):  # The second pass takes in what finished during the first.
            done = _rewrite_seats(game_key, skills, after=done)
        with writing():
            lock(RESULTS)
            _rewrite_seats(game_key, skills, after=done)
            ratings = Rating.objects.filter(game_key=game_key)
            stored = stored_skills(ratings)
            ratings.filter(player__in=stored.keys() - skills.keys()).delete()
            _store(game_key, {id_: new for id_, new in skills.items() if stored.get(id_) != new})
            # A rerating that was already running when the match was voided may have written these
            # values back.
            Seat.objects.filter(match__in=voided).update(rating_before=None, rating_after=None)
            Match.objects.filter(pk__in=voided).update(needs_rerating=False)


def resume_rerating() -> None:
    """Finish any rerating that was interrupted when a server stopped."""
    pending = Match.objects.filter(status=Status.VOID, needs_rerating=True)
    for game_key in set(pending.values_list("game_key", flat=True)):
        rerate(game_key)


def last_result_number() -> int:
    return next(iter(_last_number()), 0)


@prepared
def _last_number() -> QuerySet[Match, Any]:
    numbered = Match.objects.filter(result_number__isnull=False).order_by("-result_number")
    return numbered.values_list("result_number", flat=True)[:1]


def stored_skills(ratings: QuerySet[Rating]) -> dict[int, Skill]:
    return {id_: Skill(*values) for id_, *values in ratings.values_list("player", *_SKILL_FIELDS)}


def wrong_seats(game_key: str, skills: dict[int, Skill], numbers: range) -> Iterator[Change]:
    """Apply these results to `skills`, and yield each rating change that differs from the stored
    one.
    """
    seats = Seat.objects.filter(
        match__result_number__range=(numbers.start, numbers.stop - 1),
        match__game_key=game_key,
        match__status=Status.FINISHED,
        match__stakes=Stakes.RATED,
        player__isnull=False,
    )
    rows: list[Any] = list(
        seats.order_by("match__result_number", "position").values_list(
            *("id", "match", "player", "place", "absence"),
            *("rating_before", "rating_after", "match__finished_at"),
            named=True,
        )
    )
    for _, run in groupby(rows, attrgetter("match")):
        people = counted(list(run))
        entries = [Entry(row.id, row.player, row.place, row.match__finished_at) for row in people]
        for row, change in zip(people, derive([entries], skills), strict=True):
            if (row.rating_before, row.rating_after) != (change.before, change.after):
                yield change


def _rewrite_seats(game_key: str, skills: dict[int, Skill], after: int) -> int:
    last = last_result_number()
    changes = wrong_seats(game_key, skills, range(after + 1, last + 1))
    while batch := list(islice(changes, BATCH)):
        seats = [Seat(pk=id_, rating_before=old, rating_after=new) for id_, old, new in batch]
        with writing():
            Seat.objects.bulk_update(seats, ["rating_before", "rating_after"])
    return last


def _store(game_key: str, skills: Mapping[int, Skill]) -> None:
    ratings = [
        Rating(player_id=player, game_key=game_key, points=skill.points, **asdict(skill))
        for player, skill in skills.items()
    ]
    Rating.objects.bulk_create(
        ratings,
        update_conflicts=True,
        unique_fields=["player", "game_key"],
        update_fields=["points", *_SKILL_FIELDS],
    )
