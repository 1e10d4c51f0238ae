"""The base of the admin's pages for a room, a tournament or any other whole made of matches."""

from collections.abc import Iterator
from typing import Any

from django.db.models import Q, QuerySet
from django.http import HttpRequest

from games.admin import search
from games.admin.desk import Desk, ReadOnly, Row
from games.models import Match, Player, Report, Ruling
from games.records import visibility


class WholeDesk(ReadOnly, Desk[Row]):
    lookup_from_match: str
    """The lookup that leads from a match to the whole that it is part of."""
    sortable_by = ()

    def has_view_permission(self, request: Any, obj: Row | None = None) -> bool:
        """A whole is made of matches, so it needs no permission of its own."""
        return bool(request.user.has_perm("games.view_match"))

    def has_module_permission(self, request: HttpRequest) -> bool:
        return self.has_view_permission(request)

    def matches_of(self, row: Row) -> QuerySet[Match]:
        return Match.objects.filter(**{self.lookup_from_match: row})

    def reports_about(self, user: Player, row: Row) -> QuerySet[Report]:
        reports = visibility.reports_for(user).filter(match__in=self.matches_of(row))
        return reports.select_related("reporter").order_by("pk")

    def rulings_about(self, row: Row) -> Q:
        return Ruling.about(row) | Q(match__in=self.matches_of(row))

    def readings(self, user: Player, term: str) -> Iterator[Q]:
        """A whole is found by the id of one of its matches, or by a report on one."""
        for named in (Q(pk__in=search.ids(term)), *search.reports(user, term, "pk", "match")):
            yield Q(pk__in=Match.objects.filter(named).values(self.lookup_from_match))
