"""What shared pages, and the visibility module, know of the day that a match is a try at."""

from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from games.daily.models import Attempt, Day
from games.engine.translation import gettext_lazy as _
from games.models import Match, Player
from games.models.sources import Source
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
        return _matches_of_the_days(Attempt.objects.filter(player=player))

    def released_to(self, player: Player) -> QuerySet[Any, Any]:
        """A player may see the day's other matches once they have finished their own try.

        Leaving a try doesn't count, or one click would reveal all four deals.
        """
        still_open = Attempt.objects.filter(player=player, day__closes_at__gt=timezone.now())
        return _matches_of_the_days(still_open.counted())


def _matches_of_the_days(attempts: QuerySet[Attempt]) -> QuerySet[Any, Any]:
    return Attempt.objects.filter(day__in=attempts.values("day")).values("seat__match")
