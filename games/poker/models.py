from django.db import models
from django.db.models import F, Q
from django.db.models.functions import Length
from django.db.models.lookups import Exact
from django.utils.translation import pgettext_lazy

from games.models import FactRow, MoveRow, Seat
from games.models.cards import CardListField, CardSetField, card_set, real_cards
from games.models.constraints import check, choices, one_of, unique
from games.poker import facts
from games.poker.variants import Stage

ONCE_A_HAND = "This seat already has one of these in this hand."


class Deal(FactRow):
    fact = facts.Opened

    button = models.PositiveSmallIntegerField()
    small_seat = models.PositiveSmallIntegerField()
    big_seat = models.PositiveSmallIntegerField()
    small_blind = models.PositiveIntegerField()
    big_blind = models.PositiveIntegerField()
    stock = CardListField()
    is_button_drawn = models.BooleanField(default=False, help_text="From the seed.")
    ante = models.PositiveIntegerField(default=0)
    is_last = models.BooleanField(default=False, help_text="The match ends with this hand.")

    class Meta(FactRow.Meta):
        verbose_name = pgettext_lazy("fact", "deal")
        constraints = [
            unique("round", message="This hand has already been dealt."),
            real_cards("stock"),
            check(
                "blinds_rise",
                Q(small_blind__gt=0, big_blind__gte=F("small_blind")),
                field="big_blind",
                message="Both blinds are positive, and the big one is no smaller.",
            ),
            check(
                "two_seats_post",
                ~Q(big_seat=F("small_seat")),
                field="big_seat",
                message="One seat can't post both blinds.",
            ),
        ]


class Hole(FactRow):
    fact = facts.Dealt

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    cards = CardSetField()
    stack = models.PositiveIntegerField()
    blind = models.PositiveIntegerField()

    class Meta(FactRow.Meta):
        verbose_name = pgettext_lazy("fact", "hole")
        constraints = [
            *FactRow.Meta.constraints,
            unique("round", "seat", message=ONCE_A_HAND),
            card_set("cards", 2, 5, message="A seat is dealt two to five different cards."),
            check(
                "stack_covers_blind",
                Q(stack__gt=0, stack__gte=F("blind")),
                field="stack",
                message="A seat that is dealt in has chips, and posts no more than it has.",
            ),
        ]


class SatOut(FactRow):
    fact = facts.SatOut
    is_public = True

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    last_hand = models.PositiveIntegerField()
    first_stack = models.PositiveIntegerField(help_text="At the start of that hand.")

    class Meta(FactRow.Meta):
        verbose_name = pgettext_lazy("fact", "hand sat out")
        verbose_name_plural = "hands sat out"
        constraints = [*FactRow.Meta.constraints, unique("round", "seat", message=ONCE_A_HAND)]


class Action(MoveRow):
    fact = facts.Acted
    is_public = True

    kind = models.CharField(max_length=5, choices=choices(facts.Action))
    chips = models.PositiveIntegerField(help_text="Those that it put in.")

    class Meta(MoveRow.Meta):
        verbose_name = pgettext_lazy("fact", "action")
        constraints = [
            *MoveRow.Meta.constraints,
            one_of("kind", facts.Action, message="An action is a fold, check, call or raise."),
            check(
                "chips_fit_kind",
                Q(kind__in=["fold", "check"], chips=0) | Q(kind__in=["call", "raise"], chips__gt=0),
                field="chips",
                message="A call or raise puts chips in, and a fold or check doesn't.",
            ),
        ]


class Street(FactRow):
    fact = facts.Advanced
    is_public = True

    stage = models.CharField(max_length=10, choices=choices(Stage))
    cards = CardSetField(blank=True)

    class Meta(FactRow.Meta):
        verbose_name = pgettext_lazy("fact", "street")
        constraints = [
            *FactRow.Meta.constraints,
            one_of("stage", Stage, message="That is not a stage of a hand."),
            unique("round", "stage", message="The hand has already reached this stage."),
            card_set("cards", 0, 3, message="The board gets up to three different cards at once."),
        ]


class Draw(MoveRow):
    fact = facts.Drew

    discarded = CardSetField(blank=True)
    drawn = CardSetField(blank=True)

    class Meta(MoveRow.Meta):
        verbose_name = pgettext_lazy("fact", "draw")
        constraints = [
            *MoveRow.Meta.constraints,
            unique("round", "seat", message=ONCE_A_HAND),
            card_set("discarded", 0, 5, message="Up to five different cards are discarded."),
            card_set("drawn", 0, 5, message="Up to five different cards are drawn."),
            check(
                "one_for_one",
                Q(Exact(Length("drawn"), Length("discarded"))),
                field="drawn",
                message="As many cards are drawn as were discarded.",
            ),
        ]


class Showing(FactRow):
    fact = facts.Showed
    is_public = True

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    name = models.CharField(max_length=50)
    cards = CardSetField(blank=True)

    class Meta(FactRow.Meta):
        verbose_name = pgettext_lazy("fact", "showing")
        constraints = [
            *FactRow.Meta.constraints,
            unique("round", "seat", message=ONCE_A_HAND),
            card_set("cards", 0, 5, message="Up to five different cards make a hand."),
        ]


class Award(FactRow):
    fact = facts.Awarded
    is_public = True

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    claim = models.CharField(max_length=12, choices=choices(facts.Claim))
    amount = models.PositiveIntegerField()
    pot = models.PositiveSmallIntegerField(null=True, blank=True, help_text="0 is the main pot.")

    class Meta(FactRow.Meta):
        verbose_name = pgettext_lazy("fact", "award")
        constraints = [
            *FactRow.Meta.constraints,
            one_of("claim", facts.Claim, message="That is no reason to be given chips."),
            unique("round", "pot", "seat", message="This seat has already had its share."),
            check("some_chips", Q(amount__gt=0), field="amount", message="An award has chips."),
            check(
                "pot_fits_claim",
                Q(claim="uncalled", pot__isnull=True)
                | (~Q(claim="uncalled") & Q(pot__isnull=False)),
                field="pot",
                message="Every award names its pot, but for uncalled chips.",
            ),
        ]


class Reveal(FactRow):
    fact = facts.Revealed
    is_public = True

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    cards = CardSetField()

    class Meta(FactRow.Meta):
        verbose_name = pgettext_lazy("fact", "hand shown by choice")
        verbose_name_plural = "hands shown by choice"
        constraints = [
            *FactRow.Meta.constraints,
            unique("round", "seat", message=ONCE_A_HAND),
            card_set("cards", 2, 5, message="A seat shows two to five different cards."),
        ]
