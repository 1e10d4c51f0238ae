"""What shared pages, and the visibility module, know of the day that a match is a try at."""

from collections.abc import Iterable
from datetime import date, datetime
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from games.daily.models import Attempt, Day
from games.engine.translation import gettext_lazy as _
from games.models import Match, Player
from games.models.sources import Source
from games.prepared import prepared
from games.records.containers import Container, Placement, contains


@contains(Source.DAILY)
class Days(Container):
    def placement(self, match: Match) -> Placement | None:
        day = Day.objects.filter(attempts__seat__match=match).first()
        if day is None:
            return None
        return Placement(
            whole=day,
            has_ended=day.is_closed,
            address=day.get_absolute_url(),
            title=_("The day's scores"),
            label=_("Daily deal of %(date)s") % {"date": day.date.isoformat()},
            heading=(_("Daily deal"),),
        )

    def matches_around(self, player: Player) -> QuerySet[Any, Any]:
        return _matches_of_the_days(Attempt.objects.filter(player=player).values("day"))

    def released_to(self, player: Player) -> QuerySet[Any, Any] | None:
        """A player may see the day's other matches once they have finished their own try.

        Leaving a try doesn't count, or one click would reveal all four deals.
        """
        days = _open_days_finished(player.pk, timezone.now())
        return _matches_of_the_days(days) if days else None


@prepared
def _open_days_finished(player_id: int, now: datetime) -> QuerySet[Attempt, date]:
    still_open = Attempt.objects.filter(player=player_id, day__closes_at__gt=now)
    return still_open.counted().values_list("day", flat=True)


def _matches_of_the_days(days: Iterable[Any]) -> QuerySet[Any, Any]:
    return Attempt.objects.filter(day__in=days).values("seat__match")
