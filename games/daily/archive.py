"""The list of days, with how each went."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Count, Min

from games.daily.models import Attempt, Day, Progress
from games.models import Player


class Entry(NamedTuple):
    day: Day
    players: int
    best: int | None
    attempt: Attempt | None
    """The viewer's own try, if any."""

    @property
    def points(self) -> int | None:
        attempt = self.attempt
        return attempt.seat.score if attempt and attempt.progress == Progress.FINISHED else None


def entries(viewer: Player | None, days: Sequence[Day]) -> list[Entry]:
    """`players` and `best` are of the people's board."""
    attempts = Attempt.objects.filter(day__in=days)
    listed = attempts.listed().filter(player__is_bot=False).values_list("day")
    figures = {
        day: (players, best)
        for day, players, best in listed.annotate(Count("pk"), Min("seat__score")).order_by()
    }
    own = attempts.filter(player=viewer).with_progress().select_related("seat")
    by_day = {attempt.day_id: attempt for attempt in own}
    return [Entry(day, *figures.get(day.date, (0, None)), by_day.get(day.date)) for day in days]
