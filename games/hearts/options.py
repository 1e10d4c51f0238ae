"""The two rule sets, and the house rules of the standard one."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Self

from games.engine.errors import Refused
from games.engine.options import Option, Options, option, optional_number
from games.engine.translation import gettext_lazy as _

HOUSE_RULES = ("queen_breaks_hearts", "first_trick_points", "jack_of_diamonds")
SINGLE_DEAL = 0
FIXED_DEALS = -1
"""The `target` of a match that ends after its number of `deals`."""
MOST_DEALS = 16


@dataclass(frozen=True)
class HeartsOptions(Options):
    rules: str = option(_("Rules"), "standard", {"standard": _("Standard"), "simple": _("Simple")})
    target: int = option(
        _("Length"),
        100,
        {100: _("To 100 points"), 50: _("To 50 points"), SINGLE_DEAL: _("A single deal")},
    )
    queen_breaks_hearts: bool = option(_("The queen of spades breaks hearts"), False)
    first_trick_points: bool = option(_("Points may fall on the first trick"), False)
    jack_of_diamonds: bool = option(_("The jack of diamonds takes off 10 points"), False)
    deals: int | None = optional_number(
        _("Deals, if their number is fixed"), range(1, MOST_DEALS + 1)
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.simple:
            self._check_simple()
        if self.deals:
            if self.target != HeartsOptions.target:
                self._check_no_target(self.target)
            object.__setattr__(self, "target", FIXED_DEALS)
        elif self.target == FIXED_DEALS:
            message = _("Say how many deals, from 1 to %(most)s.")
            raise Refused(message, code="invalid_option", most=MOST_DEALS)

    @classmethod
    def declared(cls) -> dict[str, Option]:
        """Add `FIXED_DEALS` to the choices for `target`.

        It can't go in the field's declaration, which is part of a released signature.
        """
        declared = super().declared()
        length = declared["target"]
        lengths = {value: length.describe(value) for value in length.values}
        lengths[FIXED_DEALS] = _("A fixed number of deals")
        return declared | {"target": replace(length, values=lengths)}

    @classmethod
    def read(cls, given: object) -> Self:
        """Also refuse `target` beside `deals`.

        Only here can an explicit 100 be told from the default.
        """
        options = super().read(given)
        if options.deals and isinstance(given, Mapping) and "target" in given:
            options._check_no_target(given["target"])
        return options

    def _check_no_target(self, target: int) -> None:
        if target == FIXED_DEALS or (target, self.deals) == (SINGLE_DEAL, 1):
            return
        raise Refused(
            _(
                "The length is “%(length)s”, but the number of deals is %(deals)s. Leave one of "
                "them out, or make the length “A fixed number of deals”."
            ),
            code="invalid_option",
            length=self.declared()["target"].describe(target),
            deals=self.deals,
        )

    def _check_simple(self) -> None:
        for name in HOUSE_RULES:
            if getattr(self, name):
                raise Refused(
                    _("The option %(option)s belongs to Standard Hearts, not Simple Hearts."),
                    code="invalid_option",
                    option=name,
                )
        if self.deals not in (None, 1):
            message = _("Simple Hearts is a single deal, not %(deals)s.")
            raise Refused(message, code="invalid_option", deals=self.deals)
        if self.target not in (SINGLE_DEAL, FIXED_DEALS, HeartsOptions.target):
            raise Refused(
                _("Simple Hearts is a single deal, so it has no target."), code="invalid_option"
            )

    @property
    def simple(self) -> bool:
        return self.rules == "simple"

    @property
    def single_deal(self) -> bool:
        return self.deal_count == 1

    @property
    def deal_count(self) -> int | None:
        """How many deals the match has. None if it is played to a target."""
        return 1 if self.simple or self.target == SINGLE_DEAL else self.deals
