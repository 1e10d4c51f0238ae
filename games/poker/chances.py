"""Each hand's chance of winning once all are face up.

It uses only a view, so it can leak nothing.
"""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from itertools import combinations
from random import Random

from games.engine.cards import DECK, Cards, without
from games.poker.expert.packed_cards import Packed, deal, pack, scorer
from games.poker.odds import Chance
from games.poker.state import Hand
from games.poker.variants import VARIANTS
from games.poker.view import View, view

MOST_CARDS_COUNTED = 2
"""With more cards to come than this, there are too many boards to try, so they are sampled."""
SAMPLES = 3000


def view_with_chances(hand: Hand, seat: int | None) -> View:
    seen = view(hand, seat)
    return _with_chances(seen) if seen.is_face_up else seen


def _with_chances(view: View) -> View:
    # Add the chances. A viewer who folded knows two more cards, but everyone gets the same figures.
    hands = tuple(player.cards for player in view.players if player.is_in)
    found = iter(chances(view.options.variant, hands, view.board))
    players = (replace(each, chance=next(found)) if each.is_in else each for each in view.players)
    return replace(view, players=tuple(players))


@lru_cache(maxsize=1024)
def chances(variant_key: str, hands: tuple[Cards, ...], board: Cards) -> tuple[Chance, ...]:
    variant = VARIANTS[variant_key]
    score, to_come = scorer(variant.ranking), variant.board_cards - len(board)
    held = [pack(hand + board) for hand in hands]
    wins, splits, boards = [0] * len(hands), [0] * len(hands), 0
    for rest in _rests_of_the_board(sum(hands, board), to_come):
        scores = [score(hand + rest) for hand in held]
        best = max(scores)
        tally = wins if scores.count(best) == 1 else splits
        for index, each in enumerate(scores):
            tally[index] += each == best
        boards += 1
    is_exact = to_come <= MOST_CARDS_COUNTED
    return tuple(Chance(*counts, boards, is_exact) for counts in zip(wins, splits, strict=True))


def _rests_of_the_board(seen: Cards, to_come: int) -> Iterable[Packed]:
    if to_come <= MOST_CARDS_COUNTED:
        return map(sum, combinations([pack([card]) for card in without(DECK, seen)], to_come))
    gone, rng = pack(seen), Random(0)
    return (deal(to_come, gone, rng) for _ in range(SAMPLES))
