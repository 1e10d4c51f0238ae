"""Tells a feature when something has changed that its pages show of an account, or depend on."""

from collections.abc import Set
from typing import Any

from django.db.models.signals import post_save
from django.dispatch import Signal, receiver

from games.models import Player

NOTICEABLE = frozenset({"name", "is_active", "is_guest", "password"})
"""A first password is what turns a guest into a full account."""

account_changed = Signal()
"""Sent with the `player`, who may have been renamed, claimed, suspended or deleted.

The sender may hold the locks of matches, so a receiver that needs another lock enqueues a job.
"""


@receiver(post_save, sender=Player)
def announce_change(
    instance: Player, created: bool, update_fields: Set[str] | None, **kwargs: Any
) -> None:
    if not created and NOTICEABLE & (update_fields or NOTICEABLE):
        account_changed.send(Player, player=instance)
