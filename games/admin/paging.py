"""An admin's list that is paged as the site's own are, since Django's counts every row."""

from typing import Any

from django.contrib.admin.options import IncorrectLookupParameters
from django.contrib.admin.views.main import PAGE_VAR, ChangeList
from django.http import Http404, HttpRequest

from games.records.paging import NewestFirst
from games.shortcuts import page_or_404


class DatedChangeList(ChangeList):
    """Its queryset has the annotation `listed_at`."""

    def get_filters(self, request: HttpRequest) -> Any:
        """A cursor is no filter, and the links that change the filters must leave it behind."""
        self.params.pop("cursor", None)
        self.filter_params.pop("cursor", None)
        return super().get_filters(request)

    def get_results(self, request: HttpRequest) -> None:
        try:
            self.page = page_or_404(request, NewestFirst(self.queryset), PAGE_VAR)
        except Http404:
            raise IncorrectLookupParameters from None
        self.result_list, self.result_count = self.page.rows, len(self.page.rows)
        self.full_result_count = None
        self.show_full_result_count = self.show_admin_actions = False
