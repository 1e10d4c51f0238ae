"""A large site, quickly. Its results are random, and its matches have no moves.

The boards and records add those results up. A rating only goes up with a win and down with a loss,
since working out a million real ones would take longer than all the rest.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from dataclasses import asdict
from datetime import UTC, datetime, timedelta
from itertools import accumulate
from random import Random
from typing import Any

from django.db import connection, models, transaction
from django.utils import timezone

from games.engine.skill import FIRST_POINTS, Skill
from games.models import Match, Player, Rating, Record, Round, Seat, Tally
from games.models.match import ID_ALPHABET, ID_LENGTH, Stakes, Status, new_match_id
from games.models.standing import Period
from games.ratings import skills, totals
from games.registry import GAMES
from games.rooms.models import Member, Room
from games.transactions import is_shared

SPAN = timedelta(days=365)
AGAINST_BOTS = 0.4
PRIVATE = 0.2
FRIENDS_MATCHES = 50
"""Two players share this many at any size, so that their pages are as full on a small site."""
MATCHES_A_ROOM = 100
ROWS_AT_ONCE = 20_000


class Rows:
    """Inserts rows without the ORM. A column that isn't given has its value in `usual`."""

    def __init__(self, usual: models.Model) -> None:
        self.table = usual._meta.db_table
        self.usual: dict[Any, str] = {}
        for field in usual._meta.fields:
            if field is not usual._meta.auto_field:
                value = field.get_db_prep_save(getattr(usual, field.attname), connection)
                self.usual[field.column] = _literal(value)
        self.waiting: defaultdict[tuple[str, ...], list[tuple[object, ...]]] = defaultdict(list)

    def add(self, **values: object) -> None:
        alike = self.waiting[tuple(values)]
        alike.append(tuple(values.values()))
        if len(alike) == ROWS_AT_ONCE:
            self.flush()

    def flush(self) -> None:
        for given, rows in self.waiting.items():
            row = dict.fromkeys(given, "%s" if is_shared() else "?") | {
                k: v for k, v in self.usual.items() if k not in given
            }
            columns, values = (
                ", ".join(map(connection.ops.quote_name, row)),
                ", ".join(row.values()),
            )
            statement = f"INSERT INTO {self.table} ({columns}) VALUES ({values})"
            connection.connection.cursor().executemany(statement, rows)
        self.waiting.clear()


class Year:
    """The player of rank r plays in proportion to 1 / (r + 20), so a few play a great deal."""

    def __init__(self, players: int) -> None:
        made = Player.objects.bulk_create(Player(name=f"Player {n}") for n in range(players))
        self.people, self.rng = [each.pk for each in made], Random(0)
        self.weights = list(accumulate(1 / (rank + 20) for rank in range(players)))
        self.matches, self.seats = Rows(Match(status=Status.FINISHED)), Rows(Seat())
        as_stored = Match._meta.get_field("option_values").get_db_prep_save
        self.variants = {
            key: [
                (each, as_stored(asdict(game.rules.options.read(dict(each.fixed))), connection))
                for each in game.rules.variants
            ]
            for key, game in GAMES.items()
        }
        self.outcomes: Counter[tuple[int, str, str, str, str]] = Counter()
        """By the fields of `totals.Row`, and then the outcome."""
        self.ratings: dict[tuple[int, str], tuple[int, int, datetime]] = {}
        """By player and game: the points, the number of matches, and the time of the last."""

    def play(self, matches: int) -> None:
        start = timezone.now() - SPAN
        for number in range(1, matches + 1):
            at, drawn = start + SPAN * (number / matches), self.draw(9)
            if number % MATCHES_A_ROOM == 0:
                self.close_room(drawn[:6], at)
            if number % max(1, matches // FRIENDS_MATCHES) == 0:
                friends = self.people[0], self.people[len(self.people) // 10]
                drawn = list(dict.fromkeys([*friends, *drawn]))
            elif self.rng.random() < AGAINST_BOTS:
                drawn = drawn[:1]
            self.finish_match(number, drawn, at)
        self.matches.flush()
        self.seats.flush()

    def draw(self, most: int) -> list[int]:
        return list(dict.fromkeys(self.rng.choices(self.people, cum_weights=self.weights, k=most)))

    def finish_match(self, number: int, drawn: list[int], at: datetime) -> None:
        rng, stored_at = self.rng, str(at.replace(tzinfo=None))
        game_key = rng.choice(list(GAMES))
        variant, options = rng.choice(self.variants[game_key])
        count, match_id = variant.default_seats, "".join(rng.choices(ID_ALPHABET, k=ID_LENGTH))
        people = drawn[: rng.randint(2, count)]
        stakes = Stakes.RATED.value if len(people) > 1 else Stakes.AGAINST_BOTS.value
        self.matches.add(
            id=match_id,
            game_key=game_key,
            variant_key=variant.key,
            option_values=options,
            seat_count=count,
            private=rng.random() < PRIVATE,
            stakes=stakes,
            result_number=number,
            **dict.fromkeys(("created_at", "started_at", "finished_at"), stored_at),
        )
        boards = [(each.around(at, UTC), totals.BOARDS[stakes].value) for each in Period]
        for position, place in enumerate(rng.sample(range(1, count + 1), count)):
            outcome = "won" if place == 1 else "lost"
            seat: dict[str, Any] = {"position": position, "place": place, "score": count - place}
            if position < len(people):
                player = seat["player_id"] = people[position]
                for period, opponents in [("", ""), *boards]:
                    self.outcomes[player, game_key, period, opponents, outcome] += 1
                if len(people) > 1:
                    seat |= self.rate(player, game_key, 2 * (count + 1 - 2 * place), at)
            else:
                seat |= {"bot_level": "easy", "bot_name": f"Bot {position}"}
            seat |= {"outcome": outcome, "opened_at": stored_at, "finished_at": stored_at}
            self.seats.add(match_id=match_id, **seat)

    def rate(self, player: int, game_key: str, change: int, at: datetime) -> dict[str, int]:
        before, played, _ = self.ratings.get((player, game_key), (FIRST_POINTS, 0, at))
        self.ratings[player, game_key] = before + change, played + 1, at
        return {"rating_before": before, "rating_after": before + change}

    def close_room(self, people: list[int], at: datetime) -> None:
        """It has its line in history, but no hands."""
        room = Room.objects.create(
            variant_key="holdem",
            seat_count=6,
            buy_in=200,
            level_values=[[1, 2, 0]],
            private=self.rng.random() < PRIVATE,
            host_id=people[0],
            status="closed",
            hands_played=30,
            **dict.fromkeys(("created_at", "started_at", "active_at", "closed_at"), at),
        )
        Member.objects.bulk_create(
            Member(room=room, player_id=each, state="left", bought=200, taken=200)
            for each in people
        )

    def add_up(self) -> None:
        sums: totals.Totals = defaultdict(Counter)
        for key, number in self.outcomes.items():
            sums[totals.Row(*key[:4])][key[4]] = number
        tallies = Rows(Tally())
        for row, counted in sums.items():
            if row.period:
                tallies.add(**row._asdict(), wins=counted["won"], played=counted.total())
        tallies.flush()
        records = (totals.as_row(row, counted) for row, counted in sums.items() if not row.period)
        Record.objects.bulk_create(each for each in records if isinstance(each, Record))
        Rating.objects.bulk_create(
            Rating(
                player_id=player,
                game_key=game_key,
                points=points,
                **asdict(Skill(matches=played, last_played_at=at)),
            )
            for (player, game_key), (points, played, at) in self.ratings.items()
        )


def build(matches: int, players: int) -> None:
    with transaction.atomic() if is_shared() else _in_bulk():
        year = Year(players)
        year.play(matches)
        year.add_up()


def _literal(value: object) -> str:
    if is_shared():
        operations: Any = connection.ops
        return str(operations.compose_sql("%s", [value]))
    return str(connection.connection.execute("SELECT quote(?)", [value]).fetchone()[0])


@contextmanager
def _in_bulk() -> Iterator[None]:
    """On SQLite, with no checks, and with the indexes made afterwards."""
    with connection.constraint_checks_disabled(), connection.cursor() as cursor:
        cursor.execute("PRAGMA cache_size = -1000000")
        cursor.execute("PRAGMA ignore_check_constraints = ON")
        with transaction.atomic():
            cursor.execute("SELECT name, sql FROM sqlite_master WHERE sql LIKE 'CREATE INDEX %'")
            indexes = dict(cursor.fetchall())
            for name in indexes:
                cursor.execute(f'DROP INDEX "{name}"')
            yield
            for statement in indexes.values():
                cursor.execute(statement)
    connection.close()


@transaction.atomic
def copy_match(match_id: str, copies: int) -> None:
    """Copy a match with all of its facts. The copies aren't counted in ratings or totals."""
    match, last = Match.objects.get(pk=match_id), skills.last_result_number()
    ids = [new_match_id() for _ in range(copies)]
    Match.objects.bulk_create(
        _copy(match, id=new, seed=match.seed, result_number=number)
        for number, new in enumerate(ids, last + 1)
    )
    for model in (Seat, Round):
        rows = model.objects.filter(match=match)
        model.objects.bulk_create(_copy(row, id=None, match_id=new) for new in ids for row in rows)
    for table in match.game.fact_tables:
        columns = [str(field.column) for field in table._meta.fields if not field.primary_key]
        moved = {"round_id": "new_round.id", "seat_id": "new_seat.id"}
        values = [moved.get(column, f"fact.{column}") for column in columns]
        with connection.cursor() as cursor:
            cursor.execute(
                f"""
                INSERT INTO {table._meta.db_table} ({", ".join(columns)})
                SELECT {", ".join(values)} FROM {table._meta.db_table} fact
                JOIN games_round old_round ON old_round.id = fact.round_id
                JOIN games_match new ON new.result_number > %s
                JOIN games_round new_round
                    ON new_round.match_id = new.id AND new_round.number = old_round.number
                LEFT JOIN games_seat old_seat
                    ON old_seat.id = {"fact.seat_id" if "seat_id" in columns else "NULL"}
                LEFT JOIN games_seat new_seat
                    ON new_seat.match_id = new.id AND new_seat.position = old_seat.position
                WHERE old_round.match_id = %s ORDER BY new_round.id, fact.sequence
                """,
                [last, match_id],
            )


def _copy(row: Any, **changes: object) -> Any:
    twin = copy(row)
    vars(twin).update(changes)
    return twin
