"""Brings stored results in line with two rules.

When a built-in bot comes first, the best of two or more people has won, or has tied if they are
all level. And a match that an admin ended is listed in its players' histories.
"""

from collections import Counter
from datetime import UTC
from typing import Any

from django.db import migrations
from django.db.models import Exists, F, OuterRef, Subquery

PERIODS = ("%G-W%V", "%Y-%m", "all")
UNLISTED_SOURCES = ("room", "practice")


def credit_the_best_people(apps: Any, schema_editor: Any) -> None:
    seats, records, tallies = _rows(apps, schema_editor, "Seat", "Record", "Tally")
    people = seats.filter(player__isnull=False)
    others = people.filter(match=OuterRef("match")).exclude(pk=OuterRef("pk"))
    best = people.filter(
        Exists(others), ~Exists(others.filter(place__lt=OuterRef("place"))), outcome="lost"
    )
    has_won = Exists(others.filter(place__gt=OuterRef("place")))

    outcomes: Counter[tuple[int, str, str]] = Counter()
    wins: Counter[tuple[int, str, str]] = Counter()
    in_totals = best.filter(match__status="finished").exclude(match__source__in=UNLISTED_SOURCES)
    for player, game, stakes, finished_at, won in in_totals.values_list(
        "player", "match__game_key", "match__stakes", "match__finished_at", has_won
    ):
        outcomes[player, game, "won" if won else "tied"] += 1
        if won and stakes == "rated":
            in_utc = finished_at.astimezone(UTC)
            wins.update((player, game, in_utc.strftime(period)) for period in PERIODS)

    for (player, game, outcome), count in outcomes.items():
        # A record that was damaged by hand is left for the audit to report.
        record = records.filter(player=player, game_key=game, lost__gte=count)
        record.update(lost=F("lost") - count, **{outcome: F(outcome) + count})
    for (player, game, period), count in wins.items():
        tally = tallies.filter(player=player, game_key=game, period=period, opponents="people")
        tally.update(wins=F("wins") + count)
    best.filter(has_won).update(outcome="won")
    best.update(outcome="tied")


def list_ended_matches(apps: Any, schema_editor: Any) -> None:
    matches, seats = _rows(apps, schema_editor, "Match", "Seat")
    matches.filter(rulings__kind="end").update(ended_by_admin=True)
    end = matches.filter(pk=OuterRef("match")).values("finished_at")
    seats.filter(match__ended_by_admin=True).update(finished_at=Subquery(end))


def _rows(apps: Any, schema_editor: Any, *models: str) -> list[Any]:
    alias = schema_editor.connection.alias
    return [apps.get_model("games", model).objects.using(alias) for model in models]


class Migration(migrations.Migration):
    dependencies = [("games", "0007_suspensions_and_ended_matches")]

    operations = [
        migrations.RunPython(credit_the_best_people, migrations.RunPython.noop),
        migrations.RunPython(list_ended_matches, migrations.RunPython.noop),
    ]
