"""The hand played out many times against the rivals' ranges, and what it wins there."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from random import Random
from typing import NamedTuple

from games.poker.expert.drawing_model import usual_draw
from games.poker.expert.packed_cards import Packed, deal, pack, scorer
from games.poker.expert.ranges import read_ranges
from games.poker.stakes import pot_within_reach
from games.poker.variants import Stage
from games.poker.view import View


class Showdown(NamedTuple):
    own: int
    scores: tuple[int, ...]
    """The rivals' scores, in the order in which their seats were given."""
    heights: tuple[float, ...]
    """How good each rival's hand looks to them now."""


def sample_showdowns(view: View, seats: Sequence[int], samples: int, rng: Random) -> list[Showdown]:
    """Sample showdowns.

    Each rival's hand is sampled independently, so two may hold the same card.
    """
    variant, ranges = view.variant, read_ranges(view, seats, rng)
    score, own, board = scorer(variant.ranking), pack(view.own.cards), pack(view.board)
    hands, heights = [], []
    for each in ranges.values():
        picks = rng.choices(range(len(each.hands)), each.weights, k=samples)
        all_heights = each.heights()
        hands.append([each.hands[pick] for pick in picks])
        heights.append([all_heights[pick] for pick in picks])

    def drawn(hand: Packed) -> Packed:
        kept, count = usual_draw(hand, variant.key)
        return kept + deal(count, hand | own, rng)

    owns, boards = [own] * samples, [board] * samples
    if to_come := variant.board_cards - len(view.board):
        gone = [own + board] * samples
        for column in hands:
            gone = [cards | hand for cards, hand in zip(gone, column, strict=True)]
        boards = [board + deal(to_come, cards, rng) for cards in gone]
    elif not variant.board_cards:
        hands = [
            column if each.has_drawn else list(map(drawn, column))
            for column, each in zip(hands, ranges.values(), strict=True)
        ]
        if view.stage is Stage.FIRST_BETS:
            owns = list(map(drawn, owns))
    mine, *theirs = (
        [score(hand + cards) for hand, cards in zip(column, boards, strict=True)]
        for column in (owns, *hands)
    )
    return list(map(Showdown, mine, zip(*theirs, strict=True), zip(*heights, strict=True)))


def pot_shares(
    showdowns: Sequence[Showdown], rivals: Mapping[int, int], paid: Mapping[int, int], stake: int
) -> list[float]:
    """The share of the pot that is won in each showdown, including side pots.

    `rivals` maps an index in a showdown's scores to its seat, for each rival who contests the pot.
    """
    levels = sorted({0, stake, *(min(paid[seat], stake) for seat in rivals.values())})
    pot, won = pot_within_reach(paid, stake), [0.0] * len(showdowns)
    for low, high in pairwise(levels):
        part = (pot_within_reach(paid, high) - pot_within_reach(paid, low)) / pot
        places = [place for place, seat in rivals.items() if paid[seat] >= high]
        for index, (own, scores, _) in enumerate(showdowns):
            takers = 1
            for place in places:
                if scores[place] > own:
                    break
                takers += scores[place] == own
            else:
                won[index] += part / takers
    return won
