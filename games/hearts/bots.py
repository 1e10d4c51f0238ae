"""The built-in opponents. Whatever they choose, they choose it from the view's legal cards."""

from collections.abc import Iterable
from random import Random

from games.engine.cards import DECK, Card, Cards, Rank, Suit
from games.hearts.scoring import best_play, card_points, is_penalty, trick_points
from games.hearts.state import (
    PASS_SIZE,
    QUEEN_OF_SPADES,
    SEATS,
    Move,
    PassCards,
    PlayCard,
    plays_of,
)
from games.hearts.view import View

SPADES_TO_GUARD_THE_QUEEN = 5


def easy(view: View, rng: Random) -> Move:
    """Passes any three cards, and plays its lowest."""
    if view.is_passing:
        return PassCards(tuple(rng.sample(view.legal, PASS_SIZE)))
    return PlayCard(min(view.legal))


def medium(view: View, rng: Random) -> Move:
    """Ducks tricks, works towards empty suits, and unloads the queen at the first safe chance."""
    if view.is_passing:
        worst = sorted(view.hand, key=lambda card: _burden(view, card), reverse=True)
        return PassCards(tuple(worst[:PASS_SIZE]))
    if not view.trick:
        return PlayCard(min(view.legal, key=lambda card: _risk_of_leading(view, card)))
    if view.legal[0].suit is view.trick[0].card.suit:
        return PlayCard(_follow(view))
    return PlayCard(max(view.legal, key=lambda card: _worth_discarding(view, card)))


def _follow(view: View) -> Card:
    best = best_play(view.trick).card
    is_last = len(view.trick) == SEATS - 1
    ducks = [card for card in view.legal if card < best]
    takers = [card for card in view.legal if card > best and not is_penalty(card, view.options)]
    points = trick_points(view.trick, view.options)
    if QUEEN_OF_SPADES in ducks and not view.options.simple:
        return QUEEN_OF_SPADES
    if takers and points <= 0 and (is_last or not view.tricks or points < 0):
        # A trick with no points in it is a safe chance to get rid of a high card.
        return max(takers, key=lambda card: (-card_points(card, view.options), card))
    if ducks:
        return max(ducks, key=lambda card: (card_points(card, view.options), card))
    candidates = takers or list(view.legal)
    return max(candidates) if is_last else min(candidates)


def _risk_of_leading(view: View, card: Card) -> float:
    others = _of_suit(_unseen(view), card.suit)
    if not others:
        return 20  # Nobody else has this suit, so it would win a trick with three discards in it.
    risk = 10 * sum(other < card for other in others) / len(others)
    risk += 0.3 * len(_of_suit(view.hand, card.suit))
    if card.suit is Suit.SPADES and _queen_is_out(view):
        if card.rank >= Rank.QUEEN:
            return risk + 15
        is_exposed = any(each.rank >= Rank.QUEEN for each in _of_suit(view.hand, Suit.SPADES))
        return risk + 5 if is_exposed else risk - 5  # Low spades drive the queen out.
    return risk


def _worth_discarding(view: View, card: Card) -> float:
    if card == QUEEN_OF_SPADES and not view.options.simple:
        return 1000
    return _burden(view, card)


def _burden(view: View, card: Card) -> float:
    """How much better the hand is without this card."""
    if card_points(card, view.options) < 0:
        return -100
    length = len(_of_suit(view.hand, card.suit))
    if card.suit is Suit.SPADES and _queen_is_out(view):
        is_exposed = card.rank >= Rank.QUEEN and length < SPADES_TO_GUARD_THE_QUEEN
        return 100 + (card == QUEEN_OF_SPADES) if is_exposed else card.rank - 20
    return card.rank + (2 if card.suit is Suit.HEARTS else 0) + 8 / length


def _queen_is_out(view: View) -> bool:
    return not view.options.simple and QUEEN_OF_SPADES not in _played(view)


def _played(view: View) -> set[Card]:
    return {play.card for play in plays_of(view.tricks, view.trick)}


def _unseen(view: View) -> set[Card]:
    return set(DECK) - _played(view) - set(view.hand)


def _of_suit(cards: Iterable[Card], suit: Suit) -> Cards:
    return tuple(card for card in cards if card.suit is suit)
