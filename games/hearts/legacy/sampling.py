"""Ways that the hidden cards might lie."""

from random import Random

from games.engine.seats import clockwise
from games.hearts.expert.masks import EVERY_CARD, Mask, each_card, mask_of
from games.hearts.legacy.clues import clues
from games.hearts.state import SEATS, plays_of
from games.hearts.view import View

Hands = list[Mask]
Room = tuple[int, int, int]
"""How many more cards each of the other three seats needs."""


class Sampler:
    """Deals the hidden cards, each deal as often as the clues make it likely.

    It first weighs every way to finish from every part-dealt state, so it never hits a dead end.
    """

    def __init__(self, view: View, seat: int) -> None:
        plays = plays_of(view.tricks, view.trick)
        self.seat, self.hand = seat, mask_of(view.hand)
        self.hidden = EVERY_CARD ^ self.hand ^ mask_of(play.card for play in plays)
        self._cards = list(each_card(self.hidden))
        self._odds = {card: [1.0] * SEATS for card in self._cards}
        for clue in clues(view):
            for card in each_card(clue.cards & self.hidden):
                self._odds[card][(clue.seat - seat) % SEATS] *= clue.odds
        _, left, across, right = (view.cards_held[each] for each in clockwise(seat, SEATS))
        self._room = left, across, right
        self._weights: dict[Room, float] = {(0, 0, 0): 1.0}
        self._cuts: dict[Room, tuple[Mask, float, float]] = {}
        self._weigh(*self._room)

    def sample(self, rng: Random) -> Hands:
        left, across, right = self._room
        to_left = to_across = 0
        for _ in self._cards:
            card, first_cut, second_cut = self._cuts[left, across, right]
            draw = rng.random()
            if draw < first_cut:
                to_left, left = to_left | card, left - 1
            elif draw < second_cut:
                to_across, across = to_across | card, across - 1
            else:
                right -= 1
        hands = [self.hand, to_left, to_across, self.hidden ^ to_left ^ to_across]
        return hands[-self.seat :] + hands[: -self.seat]

    def _weigh(self, left: int, across: int, right: int) -> float:
        room = left, across, right
        if room not in self._weights:
            card = self._cards[left + across + right - 1]
            odds = self._odds[card]
            first = odds[1] * self._weigh(left - 1, across, right) if left else 0
            second = odds[2] * self._weigh(left, across - 1, right) if across else 0
            third = odds[3] * self._weigh(left, across, right - 1) if right else 0
            total = self._weights[room] = first + second + third
            if total:
                self._cuts[room] = card, first / total, (first + second) / total
        return self._weights[room]
