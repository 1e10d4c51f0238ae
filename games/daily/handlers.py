"""The daily deal's periodic task, and its responses to a new time zone and to a guest's claim."""

from collections.abc import Set
from datetime import timedelta
from typing import Any

from django.db.models.signals import post_save
from django.dispatch import receiver

from games.daily import days, services
from games.jobs import task
from games.models import Player, SiteSettings


@task(every=timedelta(minutes=10))
def deal_the_day() -> None:
    """Deal each day even if nobody visits, so that the archive has no gaps."""
    days.today()


@receiver(post_save, sender=SiteSettings)
def notice_zone(instance: SiteSettings, **kwargs: Any) -> None:
    days.start_afresh(instance.zone)


@receiver(post_save, sender=Player)
def notice_claim(instance: Player, update_fields: Set[str] | None, **kwargs: Any) -> None:
    """List a guest's tries when they claim their account, which is when they first set a
    password."""
    if "password" in (update_fields or ()) and not instance.is_guest:
        services.list_tries_of(instance)
