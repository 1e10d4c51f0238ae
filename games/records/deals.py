"""Compares a match's stored deals with the deals that its seed produces."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from games.engine.cards import Cards, shuffled
from games.engine.chance import drawn_seat
from games.engine.reading import Json
from games.engine.rules import DealtFact
from games.models import Match, Seat
from games.records.rounds import PastRound, all_rounds, past_rounds, steps
from games.records.visibility import revealed_seed
from games.tables import dealing


@dataclass(frozen=True)
class CheckedDeal:
    number: int
    hands: list[DealtFact]
    stock: Cards
    has_stray_value: bool
    """Whether a built-in bot's seat has a shuffle value, which only the site could have added."""
    deck: Cards
    """The deck, shuffled again from the seed."""
    button: int | None = None
    """The button, drawn again from the seed, if this deal drew one. That seat is dealt to last."""

    @property
    def agrees(self) -> bool:
        turns, dealt = len(self.hands), sum(len(hand.cards) for hand in self.hands)
        due = [sorted(self.deck[first:dealt:turns]) for first in range(turns)]
        hands = [sorted(hand.cards) for hand in self.hands]
        seats = [hand.seat for hand in self.hands]
        is_clockwise = sum(a > b for a, b in pairwise([*seats, seats[0]])) == 1
        is_fair = is_clockwise and self.button in (None, seats[-1]) and not self.has_stray_value
        return is_fair and hands == due and self.stock == self.deck[dealt:][: len(self.stock)]


def check_deal(match: Match, seats: Sequence[Seat], past: PastRound, seed: str = "") -> CheckedDeal:
    """Check one deal. A caller with many to check passes `seed`, to save a query for each."""
    opening = steps(past.facts)[0]
    chance = dealing.chance(match, seats, past.number, seed)
    deck = shuffled(chance)
    is_button_drawn = any(getattr(fact, "is_button_drawn", False) for fact in opening)
    return CheckedDeal(
        number=past.number,
        hands=[fact for fact in opening if isinstance(fact, DealtFact)],
        stock=tuple(card for fact in opening for card in getattr(fact, "stock", ())),
        has_stray_value=any(seat.own_value for seat in seats if seat.is_built_in),
        deck=deck,
        button=drawn_seat(chance, range(len(seats))) if is_button_drawn else None,
    )


def check_deals(match: Match, seats: Sequence[Seat]) -> Iterator[CheckedDeal]:
    """Check every deal.

    Deals show every card, so this yields nothing until the seed is revealed.
    """
    if seed := revealed_seed(match):
        for past in past_rounds(match, seats, all_rounds(match)):
            yield check_deal(match, seats, past, seed)


def evidence(match: Match, seats: Sequence[Seat]) -> Json:
    """All that docs/check_deals.py needs."""
    return {
        "hash": match.seed_hash,
        "seed": revealed_seed(match),
        "game": match.game_key,
        "players": [None if seat.is_built_in else seat.name for seat in seats],
        "values": dealing.values(seats),
        "rounds": [
            {
                "number": deal.number,
                "seats": [hand.seat for hand in deal.hands],
                "hands": [list(map(str, hand.cards)) for hand in deal.hands],
                "stock": list(map(str, deal.stock)),
                "is_button_drawn": deal.button is not None,
            }
            for deal in check_deals(match, seats)
        ],
    }
