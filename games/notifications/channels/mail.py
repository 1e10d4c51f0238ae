from datetime import timedelta

from django.utils import translation
from django.utils.translation import gettext_lazy as _

from games.notifications import addresses, wording
from games.notifications.channels.base import Channel, keeps_nobody_waiting
from games.notifications.models import Kind, Notification, is_live
from games.transactions import release_database


class Mail(Channel):
    key, label = "mail", _("E-mail")
    delay = timedelta(minutes=2)
    """A player who comes back to the table within this time gets no mail."""

    def targets(self, notification: Notification) -> list[str]:
        is_too_slow = is_live(notification.match) and notification.kind != Kind.CHALLENGE
        if is_too_slow or keeps_nobody_waiting(notification):
            return []
        return [str(notification.player_id)] if addresses.confirmed(notification.player) else []

    def send(self, notification: Notification, target: str) -> None:
        if not (address := addresses.confirmed(notification.player)):
            return
        unsubscribe = addresses.link(address, "unsubscribe", address.unsubscribe_key)
        with translation.override(notification.player.chosen_language or address.language):
            subject, name = wording.title(notification), notification.pk.hex
            context = {
                "title": subject,
                "text": wording.text(notification),
                "table": addresses.origin_of(address) + notification.get_absolute_url(),
                "preferences": addresses.link(address, "notification-preferences"),
                "unsubscribe": unsubscribe,
            }
            mail = addresses.compose(address, subject, "notifications/mail.txt", context, name)
        mail.extra_headers |= {  # RFC 8058
            "List-Unsubscribe": f"<{unsubscribe}>",
            "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        }
        release_database()
        mail.send()
