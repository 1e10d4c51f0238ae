"""What a bot can work out from its view: which cards to swap, and how often it will win."""

from collections.abc import Iterator
from itertools import islice
from random import Random

from games.engine.cards import DECK, Card, Cards, Rank, without
from games.poker.rankings import Ranking, winners
from games.poker.strength import Kind
from games.poker.variants import Stage
from games.poker.view import View

WORTH_KEEPING_ALONE = Rank.NINE


def discards(cards: Cards, ranking: Ranking) -> Cards:
    """Keep a made hand, matched cards, four to a flush or an open straight, or one high card."""
    strength = ranking.of(cards)
    if strength and strength.kind >= Kind.STRAIGHT:
        return ()
    ranks = [card.rank for card in cards]
    if strength and strength.kind >= Kind.PAIR:
        return tuple(card for card in cards if ranks.count(card.rank) == 1)
    if ranking.uses_suits:
        for odd in cards:
            if len({card.suit for card in cards if card is not odd}) == 1:
                return (odd,)
        for odd in cards:
            rest = [rank for rank in ranks if rank is not odd.rank]
            if max(rest) - min(rest) == len(rest) - 1 and Rank.ACE not in rest:
                return (odd,)
    best = max(cards)
    return without(cards, (best,)) if best.rank >= WORTH_KEEPING_ALONE else cards


def rivals(view: View) -> int:
    """How many opponents to expect at a showdown. Most who have yet to answer a bet will fold."""
    others = [each for each in view.players if each.is_in and each is not view.own]
    if not view.raises_made:
        return len(others)
    return max(1, sum(each.bet == view.current_bet or not each.stack for each in others))


def equity(view: View, rng: Random, samples: int) -> float:
    """The share of the pot that this hand takes on average, if its rivals hold random hands."""
    variant, own = view.variant, view.own.cards
    opponents = rivals(view)
    has_draw = Stage.DRAW in variant.course
    to_come = variant.board_cards - len(view.board)
    needed = to_come + variant.cards * (2 * opponents + 1 if has_draw else opponents)
    unseen = without(DECK, own + view.board)
    total = 0.0
    for _ in range(samples):
        deck = iter(rng.sample(unseen, needed))
        board = view.board + tuple(islice(deck, to_come))
        mine = own
        theirs = [tuple(islice(deck, variant.cards)) for _ in range(opponents)]
        if has_draw:
            theirs = [_after_draw(hand, variant.ranking, deck) for hand in theirs]
            if view.stage is Stage.FIRST_BETS:
                mine = _after_draw(own, variant.ranking, deck)
        strengths = [variant.ranking.of(hand + board) for hand in (mine, *theirs)]
        takers = winners(strengths) or range(len(strengths))
        total += (0 in takers) / len(takers)
    return total / samples


def _after_draw(cards: Cards, ranking: Ranking, deck: Iterator[Card]) -> Cards:
    gone = discards(cards, ranking)
    return without(cards, gone) + tuple(islice(deck, len(gone)))
