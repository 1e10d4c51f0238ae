"""Notifications in a player's export, without the keys to their devices or their mail."""

from collections.abc import Iterator

from django.db.models import F

from games.accounts.export import exports
from games.engine.reading import Json
from games.models import Player
from games.notifications.models import MailAddress, Notification, OptOut, PushSubscription
from games.notifications.preferences import kinds_by_channel


@exports("notifications", Notification)
def notifications(player: Player) -> Iterator[object]:
    """Those that the player caused are left out, since a missing one would show who has blocked
    them.
    """
    own = player.notifications.exclude(sender__in=player.muted.all()).order_by("created_at", "pk")
    return iter(own.values("kind", "match", "is_read", "created_at", sent_by=F("sender__name")))


@exports("notification_settings", OptOut, MailAddress)
def notification_settings(player: Player) -> Json:
    address = MailAddress.objects.filter(player=player)
    return {
        "kinds": kinds_by_channel(player),
        "mail_address": address.values("email", "is_confirmed", "language", "asked_at").first(),
    }


@exports("devices", PushSubscription)
def devices(player: Player) -> Iterator[Json]:
    shown = ("id", "service", "browser", "language", "created_at", "pushed_at")
    for device in player.push_subscriptions.all():
        yield {name: getattr(device, name) for name in shown}
