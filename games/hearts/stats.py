"""A profile's figures. The two rule sets score too differently to share an average."""

from collections import Counter
from collections.abc import Iterator

from django.db.models import Exists, OuterRef

from games.engine.translation import decimal, intcomma
from games.engine.translation import gettext_lazy as _
from games.hearts.models import DealScore, PlayedCard, Trick
from games.hearts.state import QUEEN_OF_SPADES
from games.models import Match


def count(match: Match) -> Iterator[tuple[int, str, int]]:
    for score in DealScore.objects.filter(round__match=match):
        yield score.seat_id, f"{match.variant_key} deals", 1
        yield score.seat_id, f"{match.variant_key} points", score.points
        yield score.seat_id, "moons", int(score.shot_moon)
    if match.variant_key == "standard":
        queen = PlayedCard.objects.filter(
            round=OuterRef("round"), trick=OuterRef("number"), card=QUEEN_OF_SPADES
        )
        for trick in Trick.objects.filter(Exists(queen), round__match=match):
            yield trick.seat_id, "queens", 1


def describe(counted: Counter[str]) -> dict[str, str]:
    figures: dict[str, str] = {}
    if deals := counted["standard deals"]:
        figures[_("Points a deal")] = decimal(counted["standard points"] / deals)
        figures[_("Queens taken")] = intcomma(counted["queens"])
        figures[_("Moons")] = intcomma(counted["moons"])
    if deals := counted["simple deals"]:
        figures[_("Hearts a simple deal")] = decimal(counted["simple points"] / deals)
    return figures
