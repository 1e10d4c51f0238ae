from datetime import timedelta

from django_stubs_ext import StrOrPromise

from games.notifications.models import Notification


class TryLater(Exception):
    """The receiving service has asked us to wait before sending again."""

    def __init__(self, wait: timedelta) -> None:
        self.wait = wait


class Channel:
    key: str
    label: StrOrPromise
    delay: timedelta | None
    """How long a job waits before sending. If None, it is sent in the transaction that made it."""

    def targets(self, notification: Notification) -> list[str]:
        """One id for each copy to send. They are stored in jobs, so they mustn't be secrets."""
        raise NotImplementedError

    def send(self, notification: Notification, target: str) -> None:
        """It may raise `TryLater`. After any other exception, the job's own back-off applies."""
        raise NotImplementedError


def keeps_nobody_waiting(notification: Notification) -> bool:
    """Whether the match is against bots with no clock, so that nobody needs calling back to it."""
    return notification.match.against_bots and not notification.match.clock
