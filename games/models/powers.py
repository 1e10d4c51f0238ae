"""How a player's powers are withheld from a request that has shown no second factor.

The rule is in `games.second_factor.credentials`. It is applied here, on the player, so that every
check of `is_staff`, `is_superuser` or a permission obeys it, in Django's code as well as ours.
"""

from typing import Any

from django.db import models
from django.db.models.query_utils import DeferredAttribute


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
