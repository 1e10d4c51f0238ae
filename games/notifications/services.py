"""The one path that every notification takes, from `notify` to its channels."""

from collections.abc import Collection
from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from games.jobs import task
from games.models import Attendance, Match, Player, SiteSettings
from games.notifications.channels import CHANNELS
from games.notifications.channels.base import TryLater
from games.notifications.channels.mail import Mail
from games.notifications.channels.push import Push
from games.notifications.models import START_KINDS, TURN_KINDS, Kind, Notification, looked_at
from games.notifications.preferences import kinds_by_channel
from games.prepared import prepared
from games.transactions import lock, writing

ONE_CALL = timedelta(minutes=1)
"""A first turn within this time of a notification of the start gets no push or mail of its own."""
GIVE_UP_AFTER = timedelta(days=1)
STAGES_OF_A_TURN = (*START_KINDS, *TURN_KINDS)
"""The kinds that can be sent about one turn, from earliest to latest."""


def notify(
    player: Player,
    kind: Kind,
    match: Match,
    *,
    turn: int | None = None,
    sender: Player | None = None,
) -> None:
    """Notify a player, unless they are looking at the table, already know, or it no longer
    applies."""
    if player.is_bot or not player.is_active or is_looking(player, match):
        return
    with writing():
        lock(f"notifications of {match.pk}")
        earlier = list(player.notifications.filter(match=match))
        if _has_been_told(earlier, kind, turn):
            return
        for replaced in (each for each in earlier if each.kind == kind):
            replaced.delete()
        notification = player.notifications.create(
            kind=kind, match=match, turn=turn, sender=sender, created_at=timezone.now()
        )
        if not Notification.objects.standing([kind]).contains(notification):
            # It is out of date, and must not replace a newer notification.
            transaction.set_rollback(True)
            return
        wanted, just_called_by = kinds_by_channel(player), _recent_start(earlier, notification)
        for key, channel in CHANNELS.items():
            for target in channel.targets(notification) if kind in wanted[key] else ():
                if channel.delay is None:
                    channel.send(notification, target)
                elif just_called_by not in wanted[key]:
                    _deliver_after(channel.delay, notification, key, target)


def is_looking(player: Player, match: Match) -> bool:
    return Attendance.objects.looking().filter(match=match, player=player).exists()


@task()
def send_push(notification_id: str, target: str) -> None:
    _deliver(notification_id, Push.key, target)


@task()
def send_mail(notification_id: str, target: str) -> None:
    _deliver(notification_id, Mail.key, target)


SENDERS = {Push.key: send_push, Mail.key: send_mail}
"""Each channel has its own task, so that a slow one can't hold up the other. A server runs only a
few jobs of one task at a time."""


def _deliver(notification_id: str, channel: str, target: str) -> None:
    """Send by one channel.

    Time has passed since `notify`, so first check that it is still needed.
    """
    due = Notification.objects.standing().unread().exclude(looked_at())
    recent = due.filter(created_at__gt=timezone.now() - GIVE_UP_AFTER, player__is_active=True)
    notification = recent.with_tables().filter(pk=notification_id).first()
    if notification is None or not SiteSettings.current().lets_in(notification.player):
        return
    if notification.kind in kinds_by_channel(notification.player)[channel]:
        try:
            CHANNELS[channel].send(notification, target)
        except TryLater as pause:
            _deliver_after(pause.wait, notification, channel, target)


def unread_count(player: Player) -> int:
    """Every page asks. Most players have nothing unread, which is far cheaper to find out."""
    if not _any_unread(player.pk):
        return 0
    return Notification.objects.inbox(player).unread().count()


@prepared
def _any_unread(player_id: int) -> QuerySet[Notification, int]:
    unread = Notification.objects.unread().filter(player=player_id, is_listed=True)
    return unread.order_by().values_list("player", flat=True)[:1]


def mark_read(player: Player, ids: Collection[UUID] | None = None) -> None:
    """Mark these notifications as read, with any that they replaced.

    Without `ids`, mark them all.
    """
    unread = Notification.objects.unread().filter(player=player)
    if ids is not None:
        named = Notification.objects.filter(pk__in=ids, player=player, match=OuterRef("match"))
        unread = unread.filter(Exists(named.filter(created_at__gte=OuterRef("created_at"))))
    with writing():
        unread.update(is_read=True)


def _has_been_told(earlier: Collection[Notification], kind: Kind, turn: int | None) -> bool:
    """Whether the player has already been told of this stage of the turn, or of a later one."""
    if kind not in STAGES_OF_A_TURN:
        return False
    stages = STAGES_OF_A_TURN[STAGES_OF_A_TURN.index(kind) :]
    return any(each.turn == turn and each.kind in stages for each in earlier)


def _recent_start(earlier: Collection[Notification], notification: Notification) -> str | None:
    """If this is a first turn and the start was only just notified, the kind of that
    notification."""
    if notification.kind != Kind.YOUR_TURN:
        return None
    for each in earlier:
        is_recent = not each.is_read and each.created_at > timezone.now() - ONE_CALL
        if is_recent and each.kind in START_KINDS and each.turn == notification.turn:
            return each.kind
    return None


def _deliver_after(wait: timedelta, notification: Notification, channel: str, target: str) -> None:
    run_at = timezone.now() + wait
    SENDERS[channel].enqueue_at(run_at, notification_id=str(notification.pk), target=target)
