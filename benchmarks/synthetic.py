"""A large site, quickly. Its results are random, and its matches have no moves.

Ratings and totals are then derived from those results by the site's own code.
"""

from collections import Counter, defaultdict
from copy import copy
from dataclasses import asdict, replace
from datetime import timedelta
from itertools import accumulate
from random import Random
from typing import Any

from django.db import connection, transaction
from django.utils import timezone

from games.models import Filing, Match, Player, Record, Round, Seat, Tally
from games.models.match import Stakes, Status, new_match_id
from games.ratings import skills, totals
from games.registry import GAMES, register

SPAN = timedelta(days=365)
AGAINST_BOTS = 0.4
PRIVATE = 0.2
FRIENDS_MATCHES = 50
"""Two players share this many at any size, so that their pages are as full on a small site."""


def build(matches: int, players: int) -> None:
    """The player of rank r plays in proportion to 1 / (r + 20), so a few play a great deal."""
    rng = Random(0)
    for game in GAMES.values():
        register(replace(game, count_figures=lambda match: []))  # There are no moves to count.
    with transaction.atomic():
        people = Player.objects.bulk_create(Player(name=f"Player {n}") for n in range(players))
        weights = list(accumulate(1 / (rank + 20) for rank in range(players)))
        sums: totals.Totals = defaultdict(Counter)
        rows: list[Match] = []
        seats: list[Seat] = []
        for number in range(1, matches + 1):
            drawn = list(dict.fromkeys(rng.choices(people, cum_weights=weights, k=9)))
            if number % max(1, matches // FRIENDS_MATCHES) == 0:
                drawn = list(dict.fromkeys([people[0], people[players // 10], *drawn]))
            elif rng.random() < AGAINST_BOTS:
                drawn = drawn[:1]
            match, its_seats = _match(number, matches, drawn, rng)
            totals.add_share(sums, match, its_seats, Filing())
            rows.append(match)
            seats += its_seats
        Match.objects.bulk_create(rows)
        Seat.objects.bulk_create(seats)
        made = [totals.as_row(row, counted) for row, counted in sums.items()]
        Tally.objects.bulk_create(each for each in made if isinstance(each, Tally))
        Record.objects.bulk_create(each for each in made if isinstance(each, Record))
        for key in GAMES:
            skills.rerate(key)


def _match(number: int, of: int, drawn: list[Player], rng: Random) -> tuple[Match, list[Seat]]:
    game = rng.choice(list(GAMES.values()))
    variant = rng.choice(game.rules.variants)
    count = variant.default_seats
    people = drawn[: rng.randint(2, count)]
    at = timezone.now() - SPAN * (1 - number / of)
    match = Match(
        game_key=game.key,
        variant_key=variant.key,
        option_values=asdict(game.rules.options.read(dict(variant.fixed))),
        seat_count=count,
        private=rng.random() < PRIVATE,
        status=Status.FINISHED,
        stakes=Stakes.RATED if len(people) > 1 else Stakes.AGAINST_BOTS,
        result_number=number,
        created_at=at,
        started_at=at,
        finished_at=at,
    )
    seats = []
    for position, place in enumerate(rng.sample(range(1, count + 1), count)):
        seat = Seat(
            match=match, position=position, place=place, score=count - place, finished_at=at
        )
        seat.outcome = "won" if place == 1 else "lost"
        if position < len(people):
            seat.player = people[position]
        else:
            seat.bot_level, seat.bot_name = "easy", f"Bot {position}"
        seats.append(seat)
    return match, seats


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
