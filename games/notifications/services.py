"""The one path that every notification takes, from `notify` to its channels."""

from collections.abc import Collection
from datetime import timedelta
from uuid import UUID

from django.utils import timezone

from games.jobs import task
from games.models import Attendance, Match, Player
from games.notifications.channels import CHANNELS
from games.notifications.channels.base import TryLater
from games.notifications.models import Kind, Notification, looked_at
from games.notifications.preferences import kinds_by_channel
from games.transactions import writing

ONE_CALL = timedelta(minutes=1)
"""A first turn that comes so soon after the table filled needs no push or mail of its own."""
GIVE_UP_AFTER = timedelta(days=1)


def notify(
    player: Player,
    kind: Kind,
    match: Match,
    *,
    turn: int | None = None,
    sender: Player | None = None,
) -> None:
    """Unless the player is looking at that table, or has blocked the sender."""
    is_looking = Attendance.objects.looking().filter(match=match, player=player).exists()
    is_blocked = sender is not None and player.muted.contains(sender)
    if player.is_bot or not player.is_active or is_looking or is_blocked:
        return
    wanted = kinds_by_channel(player)
    with writing():
        player.notifications.filter(match=match, kind=kind).delete()
        notification = player.notifications.create(
            kind=kind, match=match, turn=turn, sender=sender, created_at=timezone.now()
        )
        was_just_called = _follows_table_filled(notification)
        for key, channel in CHANNELS.items():
            for target in channel.targets(notification) if kind in wanted[key] else ():
                if channel.delay is None:
                    channel.send(notification, target)
                elif not (was_just_called and Kind.TABLE_FILLED in wanted[key]):
                    _deliver_after(channel.delay, notification, key, target)


@task()
def deliver(notification_id: str, channel: str, target: str) -> None:
    """Time has passed since `notify`, so this asks again whether there is anything to say."""
    due = Notification.objects.standing().unread().exclude(looked_at())
    recent = due.filter(created_at__gt=timezone.now() - GIVE_UP_AFTER, player__is_active=True)
    notification = recent.with_tables().filter(pk=notification_id).first()
    if notification and notification.kind in kinds_by_channel(notification.player)[channel]:
        try:
            CHANNELS[channel].send(notification, target)
        except TryLater as pause:
            _deliver_after(pause.wait, notification, channel, target)


def unread_count(player: Player) -> int:
    return Notification.objects.inbox(player).unread().count()


def mark_read(player: Player, ids: Collection[UUID] | None = None) -> None:
    """All of them, unless `ids` says which."""
    unread = Notification.objects.unread().filter(player=player)
    with writing():
        (unread if ids is None else unread.filter(pk__in=ids)).update(is_read=True)


def _follows_table_filled(notification: Notification) -> bool:
    filled = Notification.objects.unread().filter(
        player=notification.player,
        match=notification.match,
        kind=Kind.TABLE_FILLED,
        turn=notification.turn,
        created_at__gt=timezone.now() - ONE_CALL,
    )
    return notification.kind == Kind.YOUR_TURN and filled.exists()


def _deliver_after(wait: timedelta, notification: Notification, channel: str, target: str) -> None:
    deliver.enqueue_at(
        timezone.now() + wait, notification_id=str(notification.pk), channel=channel, target=target
    )
