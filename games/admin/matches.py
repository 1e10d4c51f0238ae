"""Finding a match, and seeing what happened in it."""

from collections.abc import Iterator
from typing import Any

from django.contrib import admin
from django.core.paginator import Paginator
from django.db.models import F, Q, QuerySet
from django.http import HttpRequest

from games.admin import search
from games.admin.desk import Desk, Power, ReadOnly, minute, placement_link
from games.admin.paging import DatedChangeList
from games.engine.translation import gettext_lazy as _
from games.models import Match, Player
from games.models.match import FOUND_BY_SOURCE, Status
from games.models.sources import STANDS_ALONE
from games.moderation import rulings
from games.ratings.totals import BOARDS
from games.records import visibility
from games.records.log import match_log
from games.records.matches import with_seats
from games.records.rounds import all_rounds
from games.registry import GAMES

ROUNDS_A_PAGE = 20


class GameFilter(admin.SimpleListFilter):
    """A filter by game. Django's own would scan every match to find its choices."""

    title, parameter_name = _("game"), "game"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(game.key, game.title) for game in GAMES.values()]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Match]) -> QuerySet[Match]:
        return queryset.filter(game_key=self.value()) if self.value() else queryset


class SourceFilter(admin.ChoicesFieldListFilter):
    def choices(self, changelist: Any) -> Iterator[Any]:
        unfiltered, *others = super().choices(changelist)
        return iter([{**unfiltered, "display": _("All but single hands")}, *others])


def _what_a_void_undoes(match: Match) -> str:
    if match.policy.home:
        return _("The hand is only marked as void. No chips move, and no ledger or rating changes.")
    if match.is_rated:
        return _(
            "It leaves the boards and its players' records, and ratings are worked out again from "
            "the other rated matches. A match that was played unrated stays unrated, even if this "
            "one had used up the last of the day's rated matches."
        )
    if match.stakes in BOARDS:
        return _("It leaves the boards against bots and its player's record. No rating changes.")
    if match.policy.listed:
        return _("It leaves its players' records. It is unrated, so no rating or board changes.")
    return _("It is unrated and in nobody's record, so no rating, board or record changes.")


@admin.register(Match)
class MatchAdmin(ReadOnly, Desk[Match]):
    change_form_template = "admin/match.html"
    list_display = ["id", "variant", "players", "status", "rated", "opened"]
    list_filter = ["status", GameFilter, ("source", SourceFilter), "created_at"]
    search_fields = ["id"]
    search_help_text = _(
        "A player's whole name, a match's id or address, a report, a game, or a day such as "
        "2026-03-14."
    )
    ordering = ["-created_at"]
    sortable_by = ()
    fields = [
        ("variant", "source", "status", "counts", "private"),
        ("created_at", "started_at", "finished_at"),
        ("option_values", "clock"),
    ]
    readonly_fields = ["counts"]
    powers = (
        Power(
            "void",
            _("Void this match"),
            _("This can't be undone. Whoever can see the match will see the reason."),
            rulings.void,
            lambda match: match.is_finished,
        ),
        Power(
            "end",
            _("End this match"),
            _("It stops now, with no result. Whoever can see the match will see the reason."),
            rulings.end,
            lambda match: not match.has_ended,
        ),
    )

    def may_rule(self, user: Player, row: Match) -> bool:
        return rulings.may_rule_on(user, row)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Match]:
        return with_seats("position")

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[DatedChangeList]:
        return DatedChangeList

    def get_search_results(
        self, request: Any, queryset: QuerySet[Match], search_term: str
    ) -> tuple[QuerySet[Match], bool]:
        term = search_term.strip()
        if "source__exact" not in request.GET and not search.names_a_match(term):
            queryset = queryset.filter(STANDS_ALONE)
        elif not term and request.GET.get("status__exact") in (None, Status.FINISHED):
            queryset = queryset.filter(FOUND_BY_SOURCE)  # Any other status is rarer than a source.
        if term and not any(self._but_names(request.user, term)):
            player = search.player(term)
            seated = queryset.filter(seats__player=player) if player else queryset.none()
            return seated.annotate(listed_at=F("seats__opened_at")), False
        queryset = queryset.annotate(listed_at=F("created_at"))
        return super().get_search_results(request, queryset, term)

    def readings(self, user: Player, term: str) -> Iterator[Q]:
        yield from self._but_names(user, term)
        if player := search.player(term):
            yield Q(pk__in=player.seats.values("match"))

    def _but_names(self, user: Player, term: str) -> Iterator[Q]:
        """Everything that the term may mean, except the name of one account."""
        yield from search.matches(term)
        yield from search.reports(user, term, "pk", column="match")
        yield from search.labelled("status", Status.choices, term)
        yield from search.times("created_at", term)

    def rulings_about(self, row: Match) -> Q:
        return Q(match=row)

    def consequences(self, user: Player, power: Power, row: Match) -> dict[str, Any]:
        return {"warning": _what_a_void_undoes(row)} if power.rule is rulings.void else {}

    def render_change_form(self, request: Any, context: Any, *args: Any, **kwargs: Any) -> Any:
        match: Match = context["original"]
        is_hidden = not visibility.may_see_moves(request.user, match)
        page = Paginator(() if is_hidden else all_rounds(match), ROUNDS_A_PAGE).get_page(
            request.GET.get("page")
        )
        with_secrets = visibility.may_see_secrets(request.user, match)
        context |= {
            "page": page,
            "part_of": placement_link(match),
            "is_hidden": is_hidden,
            "with_secrets": with_secrets,
            "log": match_log(match, list(page), with_secrets),
            "is_closed_to_admin": not visibility.has_access(request.user, match),
        }
        if self.may_rule(request.user, match):
            context["reports"] = match.reports.select_related("reporter")
        return super().render_change_form(request, context, *args, **kwargs)

    @admin.display(description=_("variant"))
    def variant(self, match: Match) -> str:
        return match.variant.title

    @admin.display(description=_("stakes"))
    def counts(self, match: Match) -> str:
        return match.stakes_in_words or self.get_empty_value_display()

    @admin.display(boolean=True, description=_("rated"))
    def rated(self, match: Match) -> bool:
        return match.is_rated

    @admin.display(description=_("opened"))
    def opened(self, match: Match) -> str:
        return minute(match.created_at)

    @admin.display(description=_("players"))
    def players(self, match: Match) -> str:
        return ", ".join(map(str, match.seats.all()))
