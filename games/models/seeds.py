"""The column that holds a match's seed, from which every one of its cards can be worked out.

A `Match` that was read from the database doesn't carry its seed, so no template's context, cache
or debug page does. Code that asks for `match.seed` gets it from the database each time.
"""

from typing import Any

from django.db import models
from django.db.models.query_utils import DeferredAttribute


class Secret(str):
    """A string that renders as nothing in a template."""

    def __html__(self) -> str:
        return ""


class _ReadEachTime(DeferredAttribute):
    def __get__(self, instance: Any, cls: Any = None) -> Any:
        if instance is None:
            return self
        rows = type(instance)._base_manager.using(instance._state.db)
        return Secret(rows.values_list(self.field.attname, flat=True).get(pk=instance.pk))


class SeedField(models.CharField[str, str]):
    descriptor_class = _ReadEachTime
