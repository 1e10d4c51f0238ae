"""Model fields that hold cards, and constraints that allow only valid cards in them."""

from typing import Any

from django.db import models
from django.db.models.functions import Length
from django.db.models.lookups import In
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.engine.cards import DECK, Card, Cards, read_card, read_cards, write_cards
from games.models.constraints import check, one_of
from games.models.refusals import as_validation_error


class CardField(models.Field[Card | str, Card]):
    """One card, stored as "Qs"."""

    def get_internal_type(self) -> str:
        return "TextField"

    def from_db_value(self, value: str | None, *args: Any) -> Any:
        return None if value is None else self.to_python(value)

    def to_python(self, value: Any) -> Any:
        with as_validation_error():
            return read_card(value) if isinstance(value, str) else value

    def get_prep_value(self, value: Any) -> Any:
        return str(value) if isinstance(value, Card) else value

    def value_from_object(self, obj: models.Model) -> Any:
        """The value as text, for forms and for `dumpdata`."""
        return self.get_prep_value(getattr(obj, self.attname))


class CardListField(CardField):
    """Cards in an order that matters, stored as "Qs 2c 9d"."""

    def to_python(self, value: Any) -> Cards | None:
        with as_validation_error():
            return read_cards(value) if isinstance(value, str) else value

    def get_prep_value(self, value: Any) -> Any:
        return write_cards(value) if isinstance(value, tuple) else value


class CardSetField(CardListField):
    """Distinct cards in ascending order, stored as "2c 9d Qs"."""

    def to_python(self, value: Any) -> Cards | None:
        cards = super().to_python(value)
        return cards and tuple(sorted(cards))


def real_card(field: str) -> models.CheckConstraint:
    return one_of(field, DECK, message=_("That is not a card."))


def real_cards(field: str) -> models.CheckConstraint:
    pattern = f"^(({'|'.join(map(str, DECK))})( |$))*$"
    condition = models.Q(**{f"{field}__regex": pattern})
    return check(f"{field}_are_cards", condition, field=field, message=_("Those aren't all cards."))


def card_set(
    field: str, fewest: int, most: int, *, message: StrOrPromise
) -> models.CheckConstraint:
    """Require a set of valid, distinct cards.

    The cards are stored in a fixed order, so one regular expression can check both.
    """
    pattern = "^" + "".join(f"({card}( |$))?" for card in DECK) + "$"
    lengths = [len(write_cards(DECK[:count])) for count in range(fewest, most + 1)]
    condition = models.Q(In(Length(field), lengths), **{f"{field}__regex": pattern})
    return check(f"{field}_are_a_set", condition, field=field, message=message)
