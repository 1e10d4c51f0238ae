"""The score sheet: what each finished deal scored."""

from itertools import groupby
from operator import attrgetter

from games.hearts.models import DealScore
from games.hearts.options import HeartsOptions
from games.hearts.scoring import as_shown
from games.models import Match


def score_sheet(match: Match) -> list[list[tuple[int, bool]]]:
    """For each deal and seat, the points as shown and whether it shot the moon."""
    options = HeartsOptions.read(match.option_values)
    rows = DealScore.objects.filter(round__match=match, sequence__lte=match.fact_count)
    return [
        [(as_shown(row.points, options), row.shot_moon) for row in deal]
        for _, deal in groupby(rows.order_by("sequence"), attrgetter("round_id"))
    ]
