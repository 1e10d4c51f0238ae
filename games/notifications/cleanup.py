"""Removing what is no longer needed, and all that is held about a deleted account."""

from datetime import timedelta
from typing import Any

from django.db.models import Q
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.utils import timezone

from games.jobs import task
from games.models import Player
from games.notifications import subscriptions
from games.notifications.models import Kind, MailAddress, Notification, PushSubscription
from games.transactions import writing

RESULTS_KEPT_FOR = timedelta(days=30)
ROWS_AT_ONCE = 500
"""Batches are small, because moves may have to wait for each one."""


@receiver(post_save, sender=Player)
def follow_account(instance: Player, created: bool, update_fields: Any, **kwargs: Any) -> None:
    if not created and (update_fields is None or "email" in update_fields):
        MailAddress.objects.filter(player=instance).exclude(email=instance.email).delete()
    if instance.deleted_at:
        Notification.objects.filter(Q(player=instance) | Q(sender=instance)).delete()
        instance.push_subscriptions.all().delete()
        instance.opt_outs.all().delete()


@task(every=timedelta(hours=1))
def clear_old_notifications() -> None:
    is_old = Q(kind=Kind.RESULT, created_at__lt=timezone.now() - RESULTS_KEPT_FOR)
    spent = Notification.objects.filter(is_old | ~Q(pk__in=Notification.objects.standing()))
    while ids := list(spent.values_list("pk", flat=True)[:ROWS_AT_ONCE]):
        with writing():
            Notification.objects.filter(pk__in=ids).delete()


@task(every=timedelta(days=1))
def clear_lapsed_subscriptions() -> None:
    for each in PushSubscription.objects.select_related("player"):
        if subscriptions.has_lapsed(each):
            subscriptions.unsubscribe(each.player, each.pk)
