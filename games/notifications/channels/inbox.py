from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from games.notifications.channels.base import Channel
from games.notifications.models import Notification


class Inbox(Channel):
    key, label, delay = "inbox", _("Inbox"), None

    def targets(self, notification: Notification) -> list[str]:
        return [str(notification.player_id)]

    def send(self, notification: Notification, target: str) -> None:
        """List it in the inbox, in place of any other notification about the same match."""
        about_match = notification.player.notifications.filter(match=notification.match)
        about_match.update(is_listed=Q(pk=notification.pk))
