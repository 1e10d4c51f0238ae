"""A profile's figures, from what everyone at the table saw."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from django.db.models import Count, QuerySet

from games.engine.translation import gettext_lazy as _
from games.engine.translation import intcomma
from games.models import Match
from games.poker.facts import Claim
from games.poker.models import Award, Hole, Showing


def count(match: Match) -> Iterator[tuple[int, str, int]]:
    tables: dict[str, QuerySet[Any]] = {
        "hands": Hole.objects.all(),
        "showdowns": Showing.objects.all(),
        "showdowns won": Award.objects.filter(claim=Claim.BEST_HAND),
    }
    for counter, rows in tables.items():
        hands = Count("round", distinct=True)
        for seat, amount in rows.filter(round__match=match).values_list("seat").annotate(n=hands):
            yield seat, counter, amount


def describe(counted: Counter[str]) -> dict[str, str]:
    return {
        _("Hands played"): intcomma(counted["hands"]),
        _("Showdowns"): intcomma(counted["showdowns"]),
        _("Won at showdown"): intcomma(counted["showdowns won"]),
    }
