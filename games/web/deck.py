"""The faces of the 52 cards, as one SVG file that pages refer into."""

from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import cache_control

from games.engine.cards import DECK, Rank

LEFT, MIDDLE, RIGHT = 38, 50, 62
TOP, CENTRE, BOTTOM = 36, 70, 104


@dataclass(frozen=True)
class Pip:
    x: int
    y: int

    @property
    def is_upside_down(self) -> bool:
        return self.y > CENTRE


def _layout(sides: tuple[int, ...] = (), middle: tuple[int, ...] = ()) -> list[Pip]:
    return [*(Pip(x, y) for y in sides for x in (LEFT, RIGHT)), *(Pip(MIDDLE, y) for y in middle)]


PIPS = {
    Rank.TWO: _layout(middle=(TOP, BOTTOM)),
    Rank.THREE: _layout(middle=(TOP, CENTRE, BOTTOM)),
    Rank.FOUR: _layout((TOP, BOTTOM)),
    Rank.FIVE: _layout((TOP, BOTTOM), (CENTRE,)),
    Rank.SIX: _layout((TOP, CENTRE, BOTTOM)),
    Rank.SEVEN: _layout((TOP, CENTRE, BOTTOM), (53,)),
    Rank.EIGHT: _layout((TOP, CENTRE, BOTTOM), (53, 87)),
    Rank.NINE: _layout((26, 55, 85, 114), (CENTRE,)),
    Rank.TEN: _layout((26, 55, 85, 114), (40, 100)),
}


@cache_control(public=True, max_age=3600)
def sprite(request: HttpRequest) -> HttpResponse:
    faces = [(card, PIPS.get(card.rank, [])) for card in DECK]
    return render(request, "games/deck.svg", {"faces": faces}, content_type="image/svg+xml")
