"""How often a hand wins against random hands, which is all that the easy and medium bots use."""

from collections.abc import Iterator
from itertools import islice
from random import Random

from games.engine.cards import DECK, Card, Cards, without
from games.poker.discards import discards
from games.poker.rankings import Ranking, winners
from games.poker.stakes import committed, opponents
from games.poker.variants import Stage
from games.poker.view import View


def rivals(view: View) -> int:
    """How many opponents to expect at a showdown. Most who have yet to answer a bet will fold."""
    return len(committed(view) if view.raises_made else opponents(view))


def equity(view: View, rng: Random, samples: int) -> float:
    """The share of the pot that this hand takes on average, if its rivals hold random hands."""
    variant, own = view.variant, view.own.cards
    others = rivals(view)
    has_draw = Stage.DRAW in variant.course
    to_come = variant.board_cards - len(view.board)
    needed = to_come + variant.cards * (2 * others + 1 if has_draw else others)
    unseen = without(DECK, own + view.board)
    ranking = variant.ranking
    to_swap = discards(own, ranking) if has_draw and view.stage is Stage.FIRST_BETS else ()
    kept, total = without(own, to_swap), 0.0
    for _ in range(samples):
        deck = iter(rng.sample(unseen, needed))
        board = view.board + tuple(islice(deck, to_come))
        theirs = [tuple(islice(deck, variant.cards)) for _ in range(others)]
        if has_draw:
            theirs = [_after_draw(hand, ranking, deck) for hand in theirs]
        mine = kept + tuple(islice(deck, len(to_swap)))
        strengths = [ranking.of(hand + board) for hand in (mine, *theirs)]
        takers = winners(strengths) or range(len(strengths))
        total += (0 in takers) / len(takers)
    return total / samples


def _after_draw(cards: Cards, ranking: Ranking, deck: Iterator[Card]) -> Cards:
    gone = discards(cards, ranking)
    return without(cards, gone) + tuple(islice(deck, len(gone)))
