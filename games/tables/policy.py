"""Whether a match is rated, from its source's policy, its settings and who sits at it."""

from collections.abc import Sequence

from django.db import connection

from games.models import Match, Seat
from games.models.match import Stakes, Status
from games.models.zone import on_site_clock, start_of
from games.ratings.suspensions import counted
from games.transactions import lock

RATED_MATCHES_A_DAY = 10

# Building this with the ORM would be a fifth of the cost of making a match.
_COUNT_RATED = """
    SELECT COUNT(*) FROM games_match
    WHERE rated_people = %s AND started_at >= %s AND game_key = %s AND status NOT IN (%s, %s)
"""


def fix_stakes(match: Match, people: Sequence[Seat]) -> None:
    group = " ".join(map(str, sorted(seat.player_id or 0 for seat in people)))
    if reason := unrated_because(match, people):
        match.stakes = reason
    elif _rated_today(match, group) >= RATED_MATCHES_A_DAY:
        match.stakes = Stakes.DAILY_LIMIT
    else:
        match.stakes, match.rated_people = Stakes.RATED, group


def settle_stakes(match: Match, people: Sequence[Seat]) -> None:
    """Make a finished match unrated if a suspension decided it.

    It then doesn't count towards the group's daily limit of rated matches.
    """
    if match.is_rated and is_decided_by_suspension(people):
        match.stakes, match.rated_people = Stakes.SUSPENSION, ""


def is_decided_by_suspension(people: Sequence[Seat]) -> bool:
    """Whether suspensions have left fewer than two people to rate against each other."""
    return len(counted(people)) < 2


def unrated_because(match: Match, people: Sequence[Seat]) -> Stakes | None:
    """Why the match's own settings and seats make it unrated, or None.

    It ignores the daily limit.
    """
    if not match.policy.rated or match.shares_seed or match.given_rounds:
        return Stakes.UNRATED
    if len(people) < 2:
        return Stakes.AGAINST_BOTS
    if len({seat.player.is_bot for seat in people if seat.player}) > 1:
        return Stakes.MIXED
    if any(seat.was_guest for seat in people):
        return Stakes.GUEST
    return Stakes.CASUAL if match.casual else None


def _rated_today(match: Match, group: str) -> int:
    """Count the group's rated matches today.

    Those still in play count too, or a group could avoid the limit by starting many at once.
    """
    assert match.started_at
    lock(f"group {group}")
    midnight = start_of(on_site_clock(match.started_at).date())
    since = connection.ops.adapt_datetimefield_value(midnight)
    with connection.cursor() as cursor:
        cursor.execute(_COUNT_RATED, [group, since, match.game_key, Status.ABANDONED, Status.VOID])
        return int(cursor.fetchone()[0])
