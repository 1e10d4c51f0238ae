"""Constraints that are written once, and enforced by both the database and every model form."""

from collections.abc import Collection, Iterable
from enum import StrEnum
from typing import Any

from django.core.exceptions import NON_FIELD_ERRORS, ValidationError
from django.db import models
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise


def check(
    name: str, condition: models.Q, *, field: str, message: StrOrPromise
) -> models.CheckConstraint:
    return models.CheckConstraint(
        name=f"%(app_label)s_%(class)s_{name}",
        condition=condition,
        violation_error_code=field,
        violation_error_message=message,
    )


def one_of(field: str, values: Iterable[Any], *, message: StrOrPromise) -> models.CheckConstraint:
    """Limit a field to these values, as plain strings so that migrations don't need the enums."""
    allowed = models.Q(**{f"{field}__in": [str(value) for value in values]})
    return check(f"{field}_is_known", allowed, field=field, message=message)


def one_row() -> models.CheckConstraint:
    return check("one_row", models.Q(id=1), field="id", message=_("There is one row."))


def choices(kinds: type[StrEnum]) -> list[tuple[str, str]]:
    return [(kind.value, kind.capitalize()) for kind in kinds]


def unique(*fields: str, field: str = "", message: StrOrPromise) -> models.UniqueConstraint:
    """A unique constraint, whose error is reported on `field` or else on the last of `fields`."""
    return models.UniqueConstraint(
        name=f"%(app_label)s_%(class)s_unique_{'_'.join(fields)}",
        fields=fields,
        violation_error_code=field or fields[-1],
        violation_error_message=message,
    )


class Constrained(models.Model):
    """Reports a broken constraint on the field that its error code names.

    Django would report it on the form as a whole.
    """

    class Meta:
        abstract = True

    def validate_constraints(self, exclude: Collection[str] | None = None) -> None:
        try:
            super().validate_constraints(exclude)
        except ValidationError as broken:
            errors = broken.error_dict
            for error in errors.pop(NON_FIELD_ERRORS, []):
                errors.setdefault(error.code or NON_FIELD_ERRORS, []).append(error)
            raise ValidationError(errors) from None
