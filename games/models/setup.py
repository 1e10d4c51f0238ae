"""The link that makes a site's first admin."""

from typing import Any

from django.db import models
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.urls import reverse

from games.models.codes import CODE_LENGTH, new_code
from games.models.constraints import one_row
from games.models.player import Player


class SetupLink(models.Model):
    """One row, while the site has no admin, so that every server prints the same link."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1)
    code = models.CharField(max_length=CODE_LENGTH, default=new_code)

    class Meta:
        default_permissions = ()
        constraints = [one_row()]

    def __str__(self) -> str:
        return "The setup link"

    def get_absolute_url(self) -> str:
        return reverse("setup", args=[self.code])


@receiver(post_save, sender=Player)
def end_setup(instance: Player, using: str, **kwargs: Any) -> None:
    """Delete the setup link as soon as there is an admin, however that admin was made.

    Otherwise an old link in a log would work again if that admin deleted their account.
    """
    if instance.is_superuser and instance.is_active:
        SetupLink.objects.using(using).delete()
