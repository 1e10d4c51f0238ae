"""Poker for Python programs, on the code that the tables use.

Cards are strings such as "Th" or "10♥", and bad input raises `ValueError`.
"""

from collections.abc import Sequence
from random import Random, SystemRandom
from typing import TypeVar

from games.engine.cards import read_card, repeated, shuffled
from games.engine.errors import Refused
from games.engine.reading import read_word
from games.engine.translation import gettext_lazy as _
from games.poker.dealer import deal_hands
from games.poker.rankings import FULL, RANKINGS, winners
from games.poker.showdown import read_strength, read_strengths
from games.poker.strength import Strength

Hand = TypeVar("Hand", bound=Sequence[str])


def winning_hands(hands: Sequence[Hand], ranking: str = "full") -> list[Hand]:
    """All of the best hands under `pairs`, `trips`, `sets` or `full`; none if none can win."""
    strengths = read_strengths(hands, read_word(ranking, _("The ranking"), RANKINGS))
    return [hands[index] for index in winners(strengths)]


def winning_pair(first: Sequence[str], second: Sequence[str]) -> list[str]:
    """The two-card hand with the higher pair, the first of equals, or [] if neither is a pair."""
    return winning_pair_from_array([first, second])


def winning_pair_from_array(hands: Sequence[Sequence[str]]) -> list[str]:
    """As `winning_pair`, for any number of hands."""
    return _first(winning_hands(hands, "pairs"))


def winning_three_card_hand(hands: Sequence[Sequence[str]]) -> list[str]:
    """The best of any number of two- or three-card hands, the first of equals, or []."""
    return _first(winning_hands(hands, "trips"))


def shuffled_deck(rng: Random | None = None) -> list[str]:
    return [str(card) for card in shuffled(rng or SystemRandom())]


def deal(deck: Sequence[str], hands: int, cards: int = 5) -> tuple[list[list[str]], list[str]]:
    """That many hands from the top of the deck, a card at a time, and what is left of it."""
    read = tuple(map(read_card, deck))
    if twice := repeated(read):
        raise Refused(
            _("The %(card)s is in the deck twice."), code="repeated_card", card=twice.name
        )
    if min(hands, cards) < 1 or hands * cards > len(read):
        raise Refused(
            _("%(deck)s cards can't be dealt as %(hands)s hands of %(cards)s."),
            code="cannot_deal",
            deck=len(read),
            hands=hands,
            cards=cards,
        )
    dealt, rest = deal_hands(read, hands, cards)
    return [list(map(str, hand)) for hand in dealt], list(map(str, rest))


def rank_hand(cards: Sequence[str]) -> Strength:
    """The best five of five to seven cards. Results compare, and have a `kind` and a `name`."""
    strength = read_strength(cards, FULL)
    assert strength
    return strength


def _first(hands: Sequence[Sequence[str]]) -> list[str]:
    return list(hands[0]) if hands else []
