"""The two rule sets, and the house rules of the standard one."""

from dataclasses import dataclass

from games.engine.errors import Refused
from games.engine.options import Options, option
from games.engine.translation import gettext_lazy as _

HOUSE_RULES = ("queen_breaks_hearts", "first_trick_points", "jack_of_diamonds")
SINGLE_DEAL = 0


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

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.simple:
            return
        for name in HOUSE_RULES:
            if getattr(self, name):
                raise Refused(
                    _("The option %(option)s belongs to Standard Hearts, not Simple Hearts."),
                    code="invalid_option",
                    option=name,
                )
        if self.target not in (SINGLE_DEAL, HeartsOptions.target):
            raise Refused(
                _("Simple Hearts is a single deal, so it has no target."), code="invalid_option"
            )

    @property
    def simple(self) -> bool:
        return self.rules == "simple"

    @property
    def single_deal(self) -> bool:
        return self.simple or self.target == SINGLE_DEAL
