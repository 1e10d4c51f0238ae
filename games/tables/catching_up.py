"""Brings cached tables up to date after another server has changed them.

Facts are only ever added, so a table needs just those that it hasn't seen. The rows of its match
and seats are read whole, so it doesn't matter what kind of change was made to them. On PostgreSQL,
any number of tables take one round trip.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import fields
from functools import cache
from itertools import chain
from operator import attrgetter, itemgetter
from typing import TYPE_CHECKING, Any

from games import pipeline
from games.engine.rules import Fact, NewRound
from games.models import FactRow, Match, Player, Seat
from games.tables import sql
from games.tables.ledger import Entry, as_fact

if TYPE_CHECKING:
    from games.tables.table import Table

PLAYER_COLUMNS = (
    "name",
    "pace",
    "password",
    "login_epoch",
    "is_active",
    "is_guest",
    "chosen_emblem",
    "plays_forced_cards",
)
"""What a table uses of its players, whose rows have no version."""
player_columns = attrgetter(*PLAYER_COLUMNS)

_MATCH = sql.Columns(Match, [each.name for each in Match._meta.fields if each.name != "seed"])
_SEAT = sql.Columns(Seat, [each.name for each in Seat._meta.fields])
_PLAYER = sql.Columns(Player, PLAYER_COLUMNS)

# Each row begins with the id of its match. The matches are read first, so that no fact is missed.
_MATCHES = f"""
    SELECT id, (
        SELECT id FROM games_round WHERE match_id = games_match.id AND number = round_count
    ), {_MATCH}
    FROM games_match WHERE id IN ({{marks}})
"""
_SEATS = f"""
    SELECT match_id, version, {_SEAT}, {_PLAYER}
    FROM games_seat
    JOIN games_match ON match_id = games_match.id
    LEFT JOIN games_player ON player_id = games_player.id
    WHERE match_id IN ({{marks}}) ORDER BY position
"""
_FACTS = """
    SELECT games_round.match_id, games_round.number, {table}.sequence, {columns}
    FROM (VALUES {marks}) AS seen
    JOIN games_round ON games_round.match_id = column1
        AND games_round.number BETWEEN column2 AND column2 + 1
    JOIN {table} ON {table}.round_id = games_round.id AND {table}.sequence > column3
"""

Rows = dict[Any, list[Sequence[Any]]]
"""Those of one match, by their model."""


def caught_up(tables: Collection["Table"]) -> dict[str, "Table"]:
    """Each as it is stored now, by its match's id. One that hasn't changed is given back as it is.

    Any is left out that has to be read afresh, as when one of its players has changed.
    """
    queries = dict(_queries(tables))
    stored: defaultdict[str, Rows] = defaultdict(lambda: defaultdict(list))
    for model, rows in zip(queries, pipeline.read(list(queries.values())), strict=True):
        for match_id, *row in rows:
            stored[match_id][model].append(row)
    found = {}
    for table in tables:
        with suppress(Exception):  # A broken match fails again when it is read, and then alone.
            if later := _later(table, stored[table.match.pk]):
                found[table.match.pk] = later
    return found


def _queries(tables: Collection["Table"]) -> Iterator[tuple[Any, pipeline.Statement]]:
    matches = [table.match for table in tables]
    if not matches:
        return
    ids, marks = [match.pk for match in matches], ", ".join(["%s"] * len(matches))
    yield Match, (_MATCHES.format(marks=marks), ids)
    yield Seat, (_SEATS.format(marks=marks), ids)
    for key, game in {match.game_key: match.game for match in matches}.items():
        seen = [(m.pk, m.round_count, m.fact_count) for m in matches if m.game_key == key]
        marks, values = ", ".join(["(%s, %s, %s)"] * len(seen)), list(chain(*seen))
        for model in game.fact_tables:
            columns = _fact_columns(model)
            yield model, (_FACTS.format(table=columns.table, columns=columns, marks=marks), values)


def _later(known: "Table", rows: Rows) -> "Table | None":
    if not rows[Match] or len(rows[Seat]) != len(known.seats):
        return None
    [(round_id, *values)] = rows[Match]
    match = _MATCH.put_in(sql.twin(known.match), values)
    seats = []
    for before, (version, *values) in zip(known.seats, rows[Seat], strict=True):
        seat = _SEAT.put_in(sql.twin(before), values[: len(_SEAT)])
        player = tuple(_PLAYER.read(values[len(_SEAT) :]).values())
        if version != match.version or (seat.pk, seat.player_id) != (before.pk, before.player_id):
            return None
        if before.player and player != player_columns(before.player):
            return None
        seats.append(seat)
    if match.version == known.match.version:
        return known
    facts = _facts_since(known, match, rows)
    return None if facts is None else known.moved_on(match, seats, facts, round_id)


def _facts_since(known: "Table", match: Match, rows: Rows) -> list[Fact] | None:
    """None unless every one of them has been read."""
    positions, entries = {seat.pk: seat.position for seat in known.seats}, list[Entry]()
    for model in match.game.fact_tables:
        for number, sequence, *values in rows[model]:
            if sequence <= match.fact_count:
                stored = _fact_columns(model).read(values).values()
                entries.append(((number, sequence), as_fact(model, stored, positions)))
    new_rounds = match.round_count - known.match.round_count
    if new_rounds not in (0, 1) or len(entries) != match.fact_count - known.match.fact_count:
        return None
    if new_rounds:
        entries.append(((match.round_count, 0), NewRound(match.round_count)))
    return [fact for _, fact in sorted(entries, key=itemgetter(0))]


@cache
def _fact_columns(model: type[FactRow]) -> sql.Columns:
    return sql.Columns(model, [each.name for each in fields(model.fact)])
