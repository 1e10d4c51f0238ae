"""Blinds and antes, and how they rise in a tournament."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import ceil
from typing import NamedTuple

from games.engine.errors import Refused, quoted
from games.engine.reading import located
from games.engine.translation import Text, intcomma, pgettext_lazy
from games.engine.translation import gettext_lazy as _

LARGEST_BLIND = 100_000_000
MOST_LEVELS = 50


class Blinds(NamedTuple):
    small: int
    big: int
    ante: int = 0

    @property
    def label(self) -> Text:
        words = _("%(small)s/%(big)s, ante %(ante)s") if self.ante else _("%(small)s/%(big)s")
        return words % {name: intcomma(chips) for name, chips in self._asdict().items()}


DEFAULT_BLINDS = Blinds(10, 20)


@dataclass(frozen=True)
class Preset:
    label: str
    minutes: int
    steps: tuple[float, ...]
    """Each level, as a multiple of the first."""

    def levels(self, first: Blinds) -> list[Blinds]:
        scaled = (Blinds(*(ceil(chips * step) for chips in first)) for step in self.steps)
        return [level for level in dict.fromkeys(scaled) if level.big <= LARGEST_BLIND]


PRESETS = {
    "turbo": Preset(
        pgettext_lazy("speed of a tournament", "Turbo"),
        5,
        (1, 2, 3, 5, 10, 15, 25, 50, 100, 200, 500),
    ),
    "regular": Preset(
        pgettext_lazy("speed of a tournament", "Regular"),
        10,
        (1, 1.5, 2.5, 5, 7.5, 10, 15, 20, 30, 50, 75, 100, 150, 250, 500),
    ),
    "slow": Preset(
        pgettext_lazy("speed of a tournament", "Slow"),
        15,
        (1, 1.5, 2, 3, 4, 5, 7.5, 10, 15, 20, 30, 40, 50, 75, 100, 150, 200, 300, 500),
    ),
}
DEFAULT_PRESET = "regular"


def read_blinds(given: object, ante: int = 0) -> Blinds:
    """Read a small blind, a big blind and an optional ante, which overrides `ante`."""
    if not isinstance(given, list | tuple) or len(given) not in (2, 3):
        raise Refused(
            _("Give a small blind and a big blind, such as [10, 20]."), code="invalid_blinds"
        )
    for chips in given:
        if type(chips) is not int:
            raise Refused(
                _("Blinds and antes are whole numbers of chips, not %(given)s."),
                code="invalid_blinds",
                given=quoted(chips),
            )
    blinds = Blinds(*[*given, ante][:3])
    if not 1 <= blinds.small <= blinds.big <= LARGEST_BLIND:
        raise Refused(
            _("The small blind is at least 1, and the big blind is from that up to %(most)s."),
            code="invalid_blinds",
            most=intcomma(LARGEST_BLIND),
        )
    if not 0 <= blinds.ante <= blinds.big:
        raise Refused(
            _("The ante is from 0 up to the big blind, which is %(big)s."),
            code="invalid_ante",
            big=intcomma(blinds.big),
        )
    return blinds


def read_levels(given: Sequence[object], ante: int = 0) -> list[Blinds]:
    """A host's own list. A level that names no ante gets `ante`."""
    if not 1 <= len(given) <= MOST_LEVELS:
        raise Refused(
            _("A tournament has 1 to %(most)s levels."), code="level_count", most=MOST_LEVELS
        )
    levels = []
    for number, each in enumerate(given, 1):
        with located(_("Level %(number)s") % {"number": number}):
            levels.append(read_blinds(each, ante))
    for number, (before, level) in enumerate(pairwise(levels), 2):
        if level.small < before.small or level.big < before.big:
            raise Refused(
                _("Blinds may rise or stay, but level %(number)s goes from %(before)s to %(now)s."),
                code="blinds_fall",
                number=number,
                before=before.label,
                now=level.label,
            )
    return levels
