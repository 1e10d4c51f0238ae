from datetime import timedelta

from django_stubs_ext import StrOrPromise

from games.notifications.models import Notification


class TryLater(Exception):
    """The other side has asked for a pause."""

    def __init__(self, wait: timedelta) -> None:
        self.wait = wait


class Channel:
    key: str
    label: StrOrPromise
    delay: timedelta | None
    """A job sends it after this long. With None, it is sent in the transaction that made it."""

    def targets(self, notification: Notification) -> list[str]:
        """One id for each copy to send. They are stored in jobs, so they mustn't be secrets."""
        raise NotImplementedError

    def send(self, notification: Notification, target: str) -> None:
        """It may raise `TryLater`. After any other exception, the job's own back-off applies."""
        raise NotImplementedError


def keeps_nobody_waiting(notification: Notification) -> bool:
    """Bots with no clock wait for as long as it takes, so there is no need to call anyone."""
    return notification.match.against_bots and not notification.match.clock
