"""What the admin's pages share: read-only rows, and rulings that ask for a reason."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime
from functools import reduce
from operator import or_
from typing import Any, TypeVar

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.utils import unquote
from django.core.exceptions import PermissionDenied
from django.db import models
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _

from games.admin.search import MINUTE_FORMAT
from games.engine.errors import Refused
from games.engine.translation import in_english
from games.forms.fields import MultilineField
from games.models import Match, Player, Ruling
from games.models.zone import on_site_clock
from games.records import visibility
from games.records.containers import placement
from games.shortcuts import posted

Row = TypeVar("Row", bound=models.Model)


@dataclass(frozen=True)
class Power:
    slug: str
    label: str
    effect: str
    rule: Callable[[Player, Any, str], None]
    applies_to: Callable[[Any], bool]


class ReasonForm(forms.ModelForm[Ruling]):
    class Meta:
        model = Ruling
        fields = ["reason"]
        field_classes = {"reason": MultilineField}
        widgets = {"reason": forms.Textarea({"rows": 4, "autofocus": True})}


def link(row: models.Model) -> str:
    """An HTML link to the row's page in the admin."""
    address = reverse(f"admin:{row._meta.app_label}_{row._meta.model_name}_change", args=[row.pk])
    return format_html('<a href="{}"><bdi>{}</bdi></a>', address, row)


def placement_link(match: Match) -> str:
    """An HTML link to the room, tournament or other whole that the match is part of, if any."""
    part = placement(match)
    return format_html("{}: {}", link(part.whole), part.label) if part else ""


def minute(moment: datetime) -> str:
    """Format a time to the minute, in the form that the admin's search accepts."""
    return on_site_clock(moment).strftime(MINUTE_FORMAT)


class ReadOnly:
    def has_add_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False


class Desk(admin.ModelAdmin[Row]):
    """A row's page has a button for each of `powers` that this admin may use on it."""

    powers: tuple[Power, ...] = ()
    change_form_template = "admin/desk.html"
    list_per_page = 20
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER

    def lookup_allowed(self, lookup: str, value: Any, request: HttpRequest | None = None) -> bool:
        """Allow only the lookups of the list's own filters.

        Django would run any lookup in the address.
        """
        filters = [each[0] if isinstance(each, tuple) else each for each in self.list_filter]
        names = [getattr(each, "parameter_name", each) for each in filters]
        name, _, test = lookup.partition("__")
        if test in ("gte", "lt"):
            return name in names and str(value).startswith(("19", "20", "21"))
        return name in names and test in ("", "exact")

    def may_rule(self, user: Player, row: Row) -> bool:
        return False

    def readings(self, user: Player, term: str) -> Iterable[Q]:
        """A condition for each thing that a search term may mean. See `games.admin.search`."""
        return ()

    def rulings_about(self, row: Row) -> Q | None:
        """Selects the rulings to list on this row's page."""
        return None

    def consequences(self, user: Player, power: Power, row: Row) -> dict[str, Any]:
        """Extra context for a ruling's form, about what the ruling would do to this particular
        row."""
        return {}

    def get_search_results(
        self, request: Any, queryset: QuerySet[Row], search_term: str
    ) -> tuple[QuerySet[Row], bool]:
        if term := search_term.strip():
            queryset = queryset.filter(reduce(or_, self.readings(request.user, term), Q(pk__in=[])))
        return queryset, False

    def get_urls(self) -> list[URLPattern]:
        name = f"{self.opts.app_label}_{self.opts.model_name}_rule"
        view = self.admin_site.admin_view(self.rule_view)
        return [path("<object_id>/rule/<slug:slug>/", view, name=name), *super().get_urls()]

    def render_change_form(self, request: Any, context: Any, *args: Any, **kwargs: Any) -> Any:
        row = context["original"]
        if row and self.may_rule(request.user, row):
            context["powers"] = [power for power in self.powers if power.applies_to(row)]
        if row and (about := self.rulings_about(row)):
            made = visibility.rulings_for(request.user).filter(about).order_by("pk")
            made = made.select_related("made_by", "match", "player", "report")
            context["rulings"] = [(each, each.subject and link(each.subject)) for each in made]
        return super().render_change_form(request, context, *args, **kwargs)

    def history_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        """The history is stored in English, so that each admin can read it in their language."""
        response = super().history_view(request, *args, **kwargs)
        for entry in getattr(response, "context_data", {}).get("action_list", ()):
            entry.change_message = _(entry.change_message)
        return response

    def rule_view(self, request: Any, object_id: str, slug: str) -> HttpResponse:
        row = self.get_object(request, unquote(object_id))
        power = next((each for each in self.powers if each.slug == slug), None)
        if row is None or power is None:
            raise Http404
        if not self.may_rule(request.user, row):
            raise PermissionDenied
        form = ReasonForm(posted(request))
        if form.is_valid():
            try:
                power.rule(request.user, row, form.cleaned_data["reason"])
                self.log_change(request, row, in_english(power.label))
                messages.success(request, _("%(action)s: done.") % {"action": power.label})
            except Refused as refusal:
                messages.error(request, str(refusal.message))
            return redirect(f"admin:{self.opts.app_label}_{self.opts.model_name}_change", object_id)
        context = {"title": power.label, "subtitle": str(row), "power": power, "form": form}
        context |= {"original": row, **self.consequences(request.user, power, row)}
        return self.page(request, "admin/rule.html", context)

    def page(self, request: HttpRequest, template: str, context: dict[str, Any]) -> HttpResponse:
        common = {"opts": self.opts, **self.admin_site.each_context(request)}
        return render(request, template, common | context)
