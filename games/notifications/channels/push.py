import json
from datetime import timedelta
from http import HTTPStatus

from django.utils import timezone, translation
from django.utils.crypto import salted_hmac
from django.utils.http import parse_http_date_safe
from django.utils.translation import gettext_lazy as _

from games.notifications import subscriptions, wording
from games.notifications.channels.base import (
    Channel,
    TryLater,
    keeps_nobody_waiting,
)
from games.notifications.models import Kind, Notification, PushSubscription, is_live
from games.transactions import release_database, writing

KEPT_FOR = timedelta(days=1)
"""How long the push service keeps a message for an offline device. If the player's clock is
running, its remaining time is used instead."""
USUAL_PAUSE, SHORTEST_PAUSE, LONGEST_PAUSE = 60, 5, 60 * 60
"""The seconds to wait after an answer of 429."""


class Push(Channel):
    key, label, delay = "push", _("Push"), timedelta()

    def targets(self, notification: Notification) -> list[str]:
        if keeps_nobody_waiting(notification):
            return []
        devices = [str(each.pk) for each in notification.player.push_subscriptions.all()]
        return [] if devices and _has_walked_away(notification) else devices

    def send(self, notification: Notification, target: str) -> None:
        from games.notifications import webpush  # Its libraries are slow to load.

        row = notification.player.push_subscriptions.filter(pk=target)
        if not (subscription := row.first()):
            return
        if subscriptions.has_lapsed(subscription):
            subscriptions.unsubscribe(notification.player, subscription.pk)
            return
        key, payload = subscriptions.vapid_key(), _payload(notification, subscription)
        headers, ttl = _headers(notification), notification.time_left or KEPT_FOR
        release_database()
        status, retry_after = webpush.post(subscription, key, payload, ttl, headers)
        with writing():
            if status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
                row.delete()
            elif status < HTTPStatus.MULTIPLE_CHOICES:
                row.update(pushed_at=timezone.now(), error="")
            else:
                row.update(error=f"HTTP {status}")
        if status == HTTPStatus.TOO_MANY_REQUESTS:
            raise TryLater(_pause(retry_after))
        if status >= HTTPStatus.INTERNAL_SERVER_ERROR:
            raise webpush.PushFailed(f"{subscription.service} answered {status}.")


def _has_walked_away(notification: Notification) -> bool:
    """Whether the player timed out on their last turn of a live match.

    More pushes would annoy them.
    """
    seat, is_turn = notification.seat, notification.kind == Kind.YOUR_TURN
    return bool(is_turn and is_live(notification.match) and seat and seat.timeouts)


def _payload(notification: Notification, subscription: PushSubscription) -> str:
    language = notification.player.chosen_language or subscription.language
    with translation.override(language):
        message = {
            "kind": notification.kind,
            "title": wording.title(notification),
            "text": wording.text(notification),
            "url": notification.get_absolute_url(),
            "language": language,
        }
    return json.dumps(message, ensure_ascii=False)


def _headers(notification: Notification) -> dict[str, str]:
    """The push's headers. A later push with the same topic replaces one that is still undelivered.

    The topic is a hash, because the service can read it and a private table's id is a secret.
    """
    subject = f"{notification.match_id} {notification.player_id}"
    return {
        "Topic": salted_hmac(__name__, subject, algorithm="sha256").hexdigest()[:32],
        "Urgency": "normal" if notification.kind == Kind.RESULT else "high",
    }


def _pause(retry_after: str) -> timedelta:
    """The header holds either seconds or a date."""
    seconds: float = USUAL_PAUSE
    if retry_after.isdecimal():
        seconds = float(retry_after)
    elif date := parse_http_date_safe(retry_after):
        seconds = date - timezone.now().timestamp()
    return timedelta(seconds=min(max(seconds, SHORTEST_PAUSE), LONGEST_PAUSE))
