"""The small picture that stands for a player: a figure on a coloured, patterned ground.

The figures are drawn in `static/games/emblems.svg`, and the grounds in `base.css`.
"""

from functools import lru_cache
from itertools import product
from typing import NamedTuple

from django.db import models
from django.utils.translation import pgettext_lazy


class Figure(models.TextChoices):
    OWL = "owl", pgettext_lazy("emblem", "Owl")
    FOX = "fox", pgettext_lazy("emblem", "Fox")
    CAT = "cat", pgettext_lazy("emblem", "Cat")
    HARE = "hare", pgettext_lazy("emblem", "Hare")
    BEAR = "bear", pgettext_lazy("emblem", "Bear")
    WREN = "wren", pgettext_lazy("emblem", "Wren")
    FISH = "fish", pgettext_lazy("emblem", "Fish")
    MOTH = "moth", pgettext_lazy("emblem", "Moth")
    SUN = "sun", pgettext_lazy("emblem", "Sun")
    MOON = "moon", pgettext_lazy("emblem", "Moon")
    STAR = "star", pgettext_lazy("emblem", "Star")
    BOLT = "bolt", pgettext_lazy("emblem", "Lightning")
    FLAME = "flame", pgettext_lazy("emblem", "Flame")
    PEAK = "peak", pgettext_lazy("emblem", "Mountain")
    BOAT = "boat", pgettext_lazy("emblem", "Boat")
    ANCHOR = "anchor", pgettext_lazy("emblem", "Anchor")
    KEY = "key", pgettext_lazy("emblem", "Key")
    TOWER = "tower", pgettext_lazy("emblem", "Tower")
    GEM = "gem", pgettext_lazy("emblem", "Gem")
    TOADSTOOL = "toadstool", pgettext_lazy("emblem", "Toadstool")


class Colour(models.TextChoices):
    RED = "red", pgettext_lazy("emblem", "Red")
    ORANGE = "orange", pgettext_lazy("emblem", "Orange")
    OCHRE = "ochre", pgettext_lazy("emblem", "Ochre")
    GREEN = "green", pgettext_lazy("emblem", "Green")
    TEAL = "teal", pgettext_lazy("emblem", "Teal")
    BLUE = "blue", pgettext_lazy("emblem", "Blue")
    VIOLET = "violet", pgettext_lazy("emblem", "Violet")
    PINK = "pink", pgettext_lazy("emblem", "Pink")
    SLATE = "slate", pgettext_lazy("emblem", "Slate")


class Pattern(models.TextChoices):
    PLAIN = "plain", pgettext_lazy("emblem", "Plain")
    HALVED = "halved", pgettext_lazy("emblem", "Halved")
    SLANTED = "slanted", pgettext_lazy("emblem", "Slanted")
    QUARTERED = "quartered", pgettext_lazy("emblem", "Quartered")
    STRIPED = "striped", pgettext_lazy("emblem", "Striped")
    RAYED = "rayed", pgettext_lazy("emblem", "Rayed")
    RINGED = "ringed", pgettext_lazy("emblem", "Ringed")


class Emblem(NamedTuple):
    figure: str
    colour: str
    pattern: str

    def __str__(self) -> str:
        """The form in which it is stored."""
        return " ".join(self)


EMBLEMS = {
    str(emblem): emblem
    for emblem in map(Emblem._make, product(Figure.values, Colour.values, Pattern.values))
}
NOBODY = Emblem("nobody", Colour.SLATE.value, Pattern.PLAIN.value)
"""For an account that was deleted."""

PLANTS = ("basil", "clover", "hazel", "fennel", "maple", "olive", "rowan", "sorrel", "juniper")
"""The figures of the built-in bots. No account can have one."""


@lru_cache(maxsize=10_000)
def generated(number: int) -> Emblem:
    """The default emblem for an account's id.

    The lengths of the three lists have no common factor, so every combination is used before any of
    them repeats.
    """
    figure, colour, pattern = (
        part.values[number * 11 % len(part)] for part in (Figure, Colour, Pattern)
    )
    return Emblem(figure, colour, pattern)


@lru_cache(maxsize=100)
def of_bot(name: str) -> Emblem:
    """The emblem of the plant that a bot is named after. A bot with another name gets the first."""
    plant = name.partition(" ")[0].lower()
    return Emblem(plant if plant in PLANTS else PLANTS[0], "bot", Pattern.PLAIN.value)
