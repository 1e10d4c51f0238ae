from django.db import models
from django.utils.translation import pgettext_lazy

from games.hearts import state
from games.models import FactRow, MoveRow, Seat
from games.models.cards import CardField, CardSetField, card_set, real_card
from games.models.constraints import check, choices, one_of, unique


def _trick_number(field: str) -> models.CheckConstraint:
    within_deal = models.Q(**{f"{field}__range": (1, state.TRICKS)})
    return check(f"{field}_in_deal", within_deal, field=field, message="A deal has 13 tricks.")


class Hand(FactRow):
    fact = state.Dealt

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    cards = CardSetField()
    passing = models.CharField(max_length=6, choices=choices(state.Passing))
    total = models.IntegerField(help_text="The seat's points before this deal.")

    class Meta(FactRow.Meta):
        verbose_name = pgettext_lazy("fact", "hand")
        constraints = [
            *FactRow.Meta.constraints,
            card_set("cards", state.TRICKS, state.TRICKS, message="A hand is 13 different cards."),
            one_of("passing", state.Passing, message="Cards go left, right, across or nowhere."),
            unique("round", "seat", message="This seat already has a hand in this deal."),
        ]


class Pass(MoveRow):
    fact = state.Passed

    cards = CardSetField()

    class Meta(MoveRow.Meta):
        verbose_name = pgettext_lazy("fact", "pass")
        verbose_name_plural = "passes"
        constraints = [
            *MoveRow.Meta.constraints,
            card_set(
                "cards",
                state.PASS_SIZE,
                state.PASS_SIZE,
                message="A pass is three different cards.",
            ),
            unique("round", "seat", message="This seat has already passed in this deal."),
        ]


class PlayedCard(MoveRow):
    fact = state.Played
    is_public = True

    trick = models.PositiveSmallIntegerField()
    card = CardField()

    class Meta(MoveRow.Meta):
        verbose_name = pgettext_lazy("fact", "played card")
        constraints = [
            *MoveRow.Meta.constraints,
            real_card("card"),
            _trick_number("trick"),
            unique("round", "card", message="This card has already been played in this deal."),
            unique("round", "trick", "seat", message="This seat has already played to the trick."),
        ]


class Trick(FactRow):
    fact = state.Took
    is_public = True

    number = models.PositiveSmallIntegerField()
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+", verbose_name="winner")
    points = models.SmallIntegerField()

    class Meta(FactRow.Meta):
        verbose_name = pgettext_lazy("fact", "trick")
        constraints = [
            *FactRow.Meta.constraints,
            _trick_number("number"),
            unique("round", "number", message="This trick has already been taken."),
        ]


class DealScore(FactRow):
    fact = state.Scored
    is_public = True

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    points = models.SmallIntegerField()
    shot_moon = models.BooleanField(default=False)

    class Meta(FactRow.Meta):
        verbose_name = pgettext_lazy("fact", "deal score")
        constraints = [
            *FactRow.Meta.constraints,
            unique("round", "seat", message="This seat already has a score for this deal."),
        ]
