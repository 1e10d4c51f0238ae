"""How a player's powers are withheld from a request that has shown no second factor.

The rule is in `games.second_factor.credentials`. It is applied here, on the player, so that every
check of `is_staff`, `is_superuser` or a permission obeys it, in Django's code as well as ours.
"""

from typing import TYPE_CHECKING, Any

from django.contrib.auth.models import PermissionsMixin
from django.db import models
from django.db.models.query_utils import DeferredAttribute
from django.utils.translation import gettext_lazy as _

if TYPE_CHECKING:
    from games.second_factor.credentials import Credential


class WithheldFlag(DeferredAttribute):
    def __get__(self, instance: Any, cls: Any = None) -> Any:
        if instance is None:
            return self
        return super().__get__(instance, cls) and not instance.lacks_second_factor

    def __set__(self, instance: Any, value: bool) -> None:
        instance.__dict__[self.field.attname] = value


class PowerField(models.BooleanField[bool, bool]):
    """A flag that reads as false while the player lacks a second factor, but saves its real
    value."""

    descriptor_class = WithheldFlag

    def value_from_object(self, obj: models.Model) -> bool:
        return bool(DeferredAttribute(self).__get__(obj))

    def pre_save(self, model_instance: models.Model, add: bool) -> bool:
        return self.value_from_object(model_instance)

    def deconstruct(self) -> Any:
        """Appear in migrations as a plain `BooleanField`, because historical models lack the
        rule."""
        name, _, args, kwargs = super().deconstruct()
        return name, "django.db.models.BooleanField", args, kwargs


class HasPowers(PermissionsMixin):
    is_staff = PowerField(_("staff"), default=False, help_text=_("May enter the admin site."))
    is_superuser = PowerField(
        _("superuser status"),
        default=False,
        help_text=_(
            "Designates that this user has all permissions without explicitly assigning them."
        ),
    )

    credential: "Credential | None" = None
    """The login or token through which this instance was loaded. It decides whether the player's
    staff powers count: see `lacks_second_factor`."""

    class Meta:
        abstract = True

    def has_perm(self, perm: str, obj: Any = None) -> bool:
        return super().has_perm(perm, obj) and not self.lacks_second_factor

    def has_module_perms(self, app_label: str) -> bool:
        return super().has_module_perms(app_label) and not self.lacks_second_factor

    def get_all_permissions(self, obj: Any = None) -> set[str]:
        granted = super().get_all_permissions(obj)
        return set() if granted and self.lacks_second_factor else granted

    @property
    def lacks_second_factor(self) -> bool:
        """Whether this login or token has yet to give a second factor that it needs.

        While that is so, `is_staff`, `is_superuser` and every permission read as false.
        """
        return self.credential is not None and not self.credential.is_enough

    @property
    def is_on_staff(self) -> bool:
        """Whether the player is staff or a superuser, even without having given a second factor.

        Never use this to grant access.
        """
        flags: list[Any] = [type(self).is_staff, type(self).is_superuser]
        return any(flag.field.value_from_object(self) for flag in flags)

    @property
    def has_powers(self) -> bool:
        """Like `is_on_staff`, but also true for anyone with a permission. That takes queries."""
        return self.is_on_staff or bool(super().get_all_permissions())
