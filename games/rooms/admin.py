"""The admin's pages for rooms. They show no cards, since each hand's own page decides that."""

from collections.abc import Iterator
from typing import Any

from django.contrib import admin
from django.core.paginator import Paginator
from django.db.models import Prefetch, Q, QuerySet
from django.http import HttpRequest

from games.admin import search
from games.admin.desk import Power, minute
from games.admin.wholes import WholeDesk
from games.engine.translation import gettext_lazy as _
from games.models import Player
from games.poker.variants import VARIANTS
from games.rooms import rulings
from games.rooms.evening import Evening
from games.rooms.models import Kind, Member, Room, Status, Transfer
from games.rooms.records.container import whole_chat
from games.rooms.records.ledger import Ledger
from games.rooms.records.summary import played_hands

HANDS_A_PAGE = 50


@admin.register(Room)
class RoomAdmin(WholeDesk[Room]):
    lookup_from_match = "room_hand__room"
    change_form_template = "admin/rooms/room.html"
    list_display = ["id", "variant", "kind", "players", "status", "hands_played", "opened"]
    list_filter = ["status", "kind", "created_at"]
    search_fields = ["id"]
    search_help_text = _(
        "A player's whole name, the id or address of a room or of a hand, a report, a variant, or "
        "a day such as 2026-03-14."
    )
    ordering = ["-created_at"]
    fields = [
        ("variant", "kind", "status", "private", "host"),
        ("created_at", "started_at", "closed_at"),
        ("buy_in", "blinds", "clock"),
    ]
    readonly_fields = ["blinds"]
    powers = (
        Power(
            "close",
            _("Close this room"),
            _(
                "It closes now, for good. A hand in play is called off, and everyone takes back "
                "what they paid into it. Whoever can see the room will see the reason."
            ),
            rulings.close,
            lambda room: not room.is_closed,
        ),
    )

    def may_rule(self, user: Player, row: Room) -> bool:
        return rulings.may_rule_on(user, row)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Room]:
        members = Member.objects.select_related("player")
        return Room.objects.prefetch_related(Prefetch("members", members))

    def readings(self, user: Player, term: str) -> Iterator[Q]:
        yield Q(pk__in=search.ids(term))
        yield from super().readings(user, term)
        if player := search.player(term):
            yield Q(pk__in=player.memberships.values("room"))
        yield from search.labelled("variant_key", [(k, v.title) for k, v in VARIANTS.items()], term)
        yield from search.labelled("kind", Kind.choices, term)
        yield from search.labelled("status", Status.choices, term)
        yield from search.times("created_at", term)

    def render_change_form(self, request: Any, context: Any, *args: Any, **kwargs: Any) -> Any:
        evening = Evening(context["original"].pk)
        room = evening.room
        transfers = Transfer.objects.filter(member__room=room)
        reports = self.reports_about(request.user, room)
        context |= {
            "ledger": Ledger(evening),
            "transfers": transfers.select_related("member__player"),
            "in_play": evening.hand if evening.is_mid_hand else None,
            "page": Paginator(played_hands(room), HANDS_A_PAGE).get_page(request.GET.get("page")),
            "reports": reports,
            "lines": whole_chat(room) if reports.exists() else None,
        }
        return super().render_change_form(request, context, *args, **kwargs)

    @admin.display(description=_("variant"))
    def variant(self, room: Room) -> str:
        return room.variant.title

    @admin.display(description=_("blinds"))
    def blinds(self, room: Room) -> str:
        return "; ".join(str(level.label) for level in room.levels)

    @admin.display(description=_("opened"))
    def opened(self, room: Room) -> str:
        return minute(room.created_at)

    @admin.display(description=_("players"))
    def players(self, room: Room) -> str:
        return ", ".join(map(str, room.members.all()))
