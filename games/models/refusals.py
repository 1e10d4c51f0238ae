from collections.abc import Iterator
from contextlib import contextmanager

from django.core.exceptions import ValidationError

from games.engine.errors import Refused


@contextmanager
def as_validation_error() -> Iterator[None]:
    """Let a form report what the rules refuse, in the rules' own words."""
    try:
        yield
    except Refused as refusal:
        raise ValidationError(str(refusal.message), code=refusal.code) from None
