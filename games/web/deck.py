"""The faces of the 52 cards, as one SVG sprite."""

from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import cache_control

from games.engine.cards import DECK, Card, Rank, Suit
from games.languages import same_for_every_player

LEFT, MIDDLE, RIGHT = 35, 50, 65
TOP, CENTRE, BOTTOM = 33, 70, 107


@dataclass(frozen=True)
class Pip:
    x: int
    y: int
    size: int = 18
    """In hundredths of the card's width."""

    @property
    def is_upside_down(self) -> bool:
        return self.y > CENTRE

    @property
    def transform(self) -> str:
        scale = self.size / (-100 if self.is_upside_down else 100)
        return f"translate({self.x} {self.y}) scale({scale})"


def _layout(size: int, sides: tuple[int, ...] = (), middle: tuple[int, ...] = ()) -> list[Pip]:
    places = [*((x, y) for y in sides for x in (LEFT, RIGHT)), *((MIDDLE, y) for y in middle)]
    return [Pip(x, y, size) for x, y in places]


# The more pips a card has, the smaller they are, so that each keeps room around it.
PIPS = {
    Rank.ACE: _layout(42, middle=(CENTRE,)),
    Rank.TWO: _layout(26, middle=(TOP, BOTTOM)),
    Rank.THREE: _layout(26, middle=(TOP, CENTRE, BOTTOM)),
    Rank.FOUR: _layout(20, (TOP, BOTTOM)),
    Rank.FIVE: _layout(20, (TOP, BOTTOM), (CENTRE,)),
    Rank.SIX: _layout(20, (TOP, CENTRE, BOTTOM)),
    Rank.SEVEN: _layout(19, (TOP, CENTRE, BOTTOM), (51,)),
    Rank.EIGHT: _layout(19, (TOP, CENTRE, BOTTOM), (51, 89)),
    Rank.NINE: _layout(17, (23, 54, 86, 117), (CENTRE,)),
    Rank.TEN: _layout(16, (23, 54, 86, 117), (38, 102)),
}
HAIR = {
    Suit.CLUBS: "#9a6034",
    Suit.DIAMONDS: "#d9803a",
    Suit.HEARTS: "#efcf7e",
    Suit.SPADES: "#c4c8d2",
}


@same_for_every_player
@cache_control(public=True, max_age=3600)
def sprite(request: HttpRequest) -> HttpResponse:
    faces = [_face(card) for card in DECK]
    return render(request, "games/deck.svg", {"faces": faces}, content_type="image/svg+xml")


def _face(card: Card) -> tuple[Card, list[Pip], str]:
    """The card with its pips, or else with the colour of its figure's hair."""
    pips = PIPS.get(card.rank, [])
    return card, pips, "" if pips else HAIR[card.suit]
