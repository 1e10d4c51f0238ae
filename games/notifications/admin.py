"""What an admin needs to tell why a player wasn't notified. No endpoint or key is shown."""

from collections.abc import Iterator

from django.contrib import admin
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from games.admin.desk import Desk, ReadOnly
from games.models import Player
from games.notifications.models import Notification, PushSubscription


@admin.register(Notification)
class NotificationAdmin(ReadOnly, Desk[Notification]):
    fields = ("kind", "player", "created_at", "is_listed", "is_read")
    list_display = fields
    list_filter = ["kind"]
    search_fields = ["player__name"]
    ordering = ["-created_at"]
    view_on_site = False

    def readings(self, user: Player, term: str) -> Iterator[Q]:
        yield Q(player__in=Player.objects.named(term))


@admin.register(PushSubscription)
class PushSubscriptionAdmin(ReadOnly, Desk[PushSubscription]):
    fields = ("service", "player", "language", "created_at", "pushed_at", "error")
    list_display = fields
    search_fields = ["player__name"]

    @admin.display(description=_("push service"))
    def service(self, subscription: PushSubscription) -> str:
        return subscription.service

    def readings(self, user: Player, term: str) -> Iterator[Q]:
        yield Q(player__in=Player.objects.named(term))
