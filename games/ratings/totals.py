"""What a finished match adds to the wins boards and to its players' records."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from datetime import tzinfo
from typing import Any, NamedTuple

from django.db.models import QuerySet

from games.models import Filing, Match, Record, Seat, Tally
from games.models.match import Stakes
from games.models.seat import Outcome
from games.models.standing import Opponents, Period
from games.prepared import prepared
from games.ratings import suspensions

BOARDS = {Stakes.RATED.value: Opponents.PEOPLE, Stakes.AGAINST_BOTS.value: Opponents.BOTS}
"""The leaderboard for each kind of stakes. Hinted matches, and unrated ones among people, have
none."""

_COLUMNS = {
    Tally: (["player", "game_key", "period", "opponents"], ["wins", "played"]),
    Record: (["player", "game_key"], [*Outcome.values, "counters"]),
}
"""Those that name a row, and those that hold its figures."""


class Row(NamedTuple):
    """The key of a `Tally` or, if it has no period, of a `Record`."""

    player_id: int
    game_key: str
    period: str = ""
    opponents: str = ""


Totals = defaultdict[Row, Counter[str]]


def add_share(
    totals: Totals, match: Match, seats: Sequence[Seat], filing: Filing | None = None
) -> None:
    """Add one match to `totals`.

    A caller with many matches passes `filing`, to save a query each.
    """
    if not match.policy.listed:
        return
    players = {seat.pk: seat.player_id for seat in seats if seat.player_id}
    # On a profile, figures such as moons would hint at cards that others are still to play.
    figures = () if match.shares_seed else match.game.count_figures(match)
    for seat_id, counter, amount in figures:
        if seat_id in players:
            totals[Row(players[seat_id], match.game_key)][counter] += amount
    for seat in seats:
        if seat.player_id:
            totals[Row(seat.player_id, match.game_key)][seat.outcome] += 1
    if match.stakes in BOARDS:
        assert match.result_number
        add_tallies(totals, match, seats, (filing or Filing.stored()).zone_of(match.result_number))


def add_tallies(
    totals: Totals, match: Match, seats: Sequence[Seat], zone: tzinfo, sign: int = 1
) -> None:
    """Add a match to its leaderboards, under the week and month that it falls in for this zone."""
    assert match.finished_at
    for seat in suspensions.counted([seat for seat in seats if not seat.is_built_in]):
        assert seat.player_id
        for period in Period:
            name = period.around(match.finished_at, zone)
            row = Row(seat.player_id, match.game_key, name, BOARDS[match.stakes])
            totals[row].update(played=sign, wins=sign * (seat.outcome == Outcome.WON))


def counters(row: Tally | Record) -> Counter[str]:
    if isinstance(row, Tally):
        return Counter(played=row.played, wins=row.wins)
    return Counter({**row.counters, **{name: getattr(row, name) for name in Outcome.values}})


def as_row(row: Row, counted: Counter[str]) -> Tally | Record:
    if row.period:
        return Tally(**row._asdict(), wins=counted["wins"], played=counted["played"])
    outcomes = {name: counted[name] for name in Outcome.values}
    own = {name: amount for name, amount in counted.items() if amount and name not in outcomes}
    return Record(player_id=row.player_id, game_key=row.game_key, counters=own, **outcomes)


def count(match: Match, seats: Sequence[Seat], sign: int = 1) -> None:
    """Add a match to the stored totals, or with a sign of -1, take it out again."""
    share: Totals = defaultdict(Counter)
    add_share(share, match, seats)
    store(share, sign)


def store(share: Mapping[Row, Counter[str]], sign: int = 1) -> None:
    """Add to the stored totals. The caller holds the lock on the results."""
    kept: defaultdict[Any, list[Tally | Record]] = defaultdict(list)
    for row, added in share.items():
        found: Sequence[Tally | Record] = _tally(*row) if row.period else _record(*row[:2])
        stored = found[0] if found else None
        counted = counters(stored) if stored else Counter()
        counted.update({name: sign * amount for name, amount in added.items()})
        if (updated := as_row(row, counted)).played:
            kept[type(updated)].append(updated)
        elif stored:
            stored.delete()
    for model, rows in kept.items():
        key, figures = _COLUMNS[model]
        model.objects.bulk_create(
            rows, update_conflicts=True, unique_fields=key, update_fields=figures
        )


@prepared
def _tally(player_id: int, game_key: str, period: str, opponents: str) -> QuerySet[Tally]:
    own = Tally.objects.filter(player=player_id, game_key=game_key)
    return own.filter(period=period, opponents=opponents)


@prepared
def _record(player_id: int, game_key: str) -> QuerySet[Record]:
    return Record.objects.filter(player=player_id, game_key=game_key)
