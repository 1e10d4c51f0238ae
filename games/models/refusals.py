"""Between the rules' refusals and the errors of Django's fields and forms."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.core.exceptions import ValidationError
from django.forms import BaseForm

from games.engine.errors import Refused


def validation_error(refusal: Refused) -> ValidationError:
    return ValidationError(str(refusal.message), code=refusal.code)


@contextmanager
def as_validation_error() -> Iterator[None]:
    """Let a form report what the rules refuse, in the rules' own words."""
    try:
        yield
    except Refused as refusal:
        raise validation_error(refusal) from None


@contextmanager
def refusals_on(form: BaseForm, field: str | None = None) -> Iterator[None]:
    """Put a refusal among the form's errors instead of raising it."""
    try:
        yield
    except Refused as refusal:
        form.add_error(field, validation_error(refusal))


def cleaned_or_refused(form: BaseForm) -> dict[str, Any]:
    """A form's values, or its first error as a refusal, for a page that shows only one line."""
    if not form.is_valid():
        error = next(iter(form.errors.as_data().values()))[0]
        raise Refused(error.messages[0], code=error.code or "")
    return form.cleaned_data
