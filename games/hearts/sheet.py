"""The score sheet: what each finished deal scored."""

from functools import lru_cache
from itertools import groupby
from operator import attrgetter

from games.hearts.models import DealScore
from games.hearts.options import HeartsOptions
from games.hearts.scoring import as_shown
from games.hearts.view import View
from games.models import Match

Sheet = list[list[tuple[int, bool]]]
"""For each deal and seat, the points as shown and whether it shot the moon."""


def score_sheet(match: Match, view: View) -> Sheet:
    deals = match.round_count if view.is_done or match.has_ended else match.round_count - 1
    return _sheet(match.pk, view.options, deals) if deals else []


@lru_cache(maxsize=2000)
def _sheet(match_id: str, options: HeartsOptions, deals: int) -> Sheet:
    """This is cached, because the sheet is drawn at every move and a finished deal never
    changes."""
    rows = DealScore.objects.filter(round__match=match_id, round__number__lte=deals)
    return [
        [(as_shown(row.points, options), row.shot_moon) for row in deal]
        for _, deal in groupby(rows.order_by("sequence"), attrgetter("round_id"))
    ]
