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
SUITS = {
    Suit.CLUBS: (
        "M-21 -26a21 21 0 0 1 42 0a21 21 0 0 1-42 0M-47 11a21 21 0 0 1 42 0a21 21 0 0 1-42 0"
        "M5 11a21 21 0 0 1 42 0a21 21 0 0 1-42 0M-5-8H5L9 6 3 14c1 14 5 25 13 33h-32"
        "c8-8 12-19 13-33L-9 6Z"
    ),
    Suit.DIAMONDS: "M0-49Q17-22 39 0 17 22 0 49-17 22-39 0-17-22 0-49Z",
    Suit.HEARTS: (
        "M0 44C-27 19-46 3-46-19"
        "c0-15 11-24 24-24 10 0 18 6 22 16 4-10 12-16 22-16 13 0 24 9 24 24C46 3 27 19 0 44Z"
    ),
    Suit.SPADES: (
        "M0-48C21-24 44-10 44 9c0 13-10 20-20 20-8 0-15-4-20-11 1 12 5 21 13 29h-34"
        "c8-8 12-17 13-29-5 7-12 11-20 11-10 0-20-7-20-20C-44-10-21-24 0-48Z"
    ),
}
"""Paths to fill, 100 wide and centred on the origin."""
INDICES = {
    Rank.ACE: "M-7 21 0 0 7 21M-4.5 15h9",
    Rank.TWO: "M-6 5.5C-6-1.5 6-2 6 5.5 6 11-4 15-6 21H6.5",
    Rank.THREE: "M-5.5 0H5.5L-1 8C9 7.5 8 21.5-.5 21.3Q-4.5 21-6.2 18",
    Rank.FOUR: "M3.5 21V0L-7 15.5H7",
    Rank.FIVE: "M5.5 0H-4L-5 9.5C0 6 6.5 8 6.5 14.2 6.5 22-3.5 23-6 18",
    Rank.SIX: "M3.5 0C-3 1-6.3 7-6.3 14.7a6.3 6.5 0 1 0 0-.1",
    Rank.SEVEN: "M-6.5 0H6.5Q0 9-2 21",
    Rank.EIGHT: "M0 9.4a5.2 4.8 0 1 0-.1 0ZM0 9.4a6.3 5.9 0 1 0 .1 0Z",
    Rank.NINE: "M-3.5 21C3 20 6.3 14 6.3 6.3a6.3 6.5 0 1 0 0 .1",
    Rank.TEN: "m-8.5 2.5 2.7-2.5v21M.4 6c0-8 8.6-8 8.6 0v9c0 8-8.6 8-8.6 0Z",
    Rank.JACK: "M-.5 0h5v15c0 8-10 8-10 .5",
    Rank.QUEEN: "M-6.8 8c0-11 13.6-11 13.6 0v5c0 11-13.6 11-13.6 0ZM1 15.5l6.5 7",
    Rank.KING: "M-5.5 0V21M6 0-5.5 13M-1 9 6.5 21",
}
"""Paths to stroke, 21 high and centred on x = 0, so that they need no font."""
HAIR = {
    Suit.CLUBS: "#9a6034",
    Suit.DIAMONDS: "#d9803a",
    Suit.HEARTS: "#efcf7e",
    Suit.SPADES: "#c4c8d2",
}


@same_for_every_player
@cache_control(public=True, max_age=3600)
def sprite(request: HttpRequest) -> HttpResponse:
    drawings = {"suits": SUITS, "faces": [_face(card) for card in DECK]}
    return render(request, "games/deck.svg", drawings, content_type="image/svg+xml")


def _face(card: Card) -> tuple[Card, str, str, list[Pip], str]:
    """The card with its index, its suit and its pips, or else the colour of its figure's hair."""
    pips = PIPS.get(card.rank, [])
    return card, INDICES[card.rank], SUITS[card.suit], pips, "" if pips else HAIR[card.suit]
