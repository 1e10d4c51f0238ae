"""Ranking hands that were typed in, which need not come from one deck."""

from collections import Counter

from games.engine.cards import read_card, read_rank, repeated
from games.engine.errors import Refused
from games.engine.reading import located, read_list
from games.poker.rankings import Ranking
from games.poker.strength import Strength

SUITS = 4


def read_strength(hand: object, ranking: Ranking) -> Strength | None:
    given = read_list(hand, "A hand")
    if len(given) not in ranking.sizes:
        sizes = " to ".join(map(str, sorted({ranking.sizes[0], ranking.sizes[-1]})))
        raise Refused(f"A hand has {sizes} cards in the {ranking.key} ranking, not {len(given)}.")
    bare = [rank for rank in map(read_rank, given) if rank]
    cards = [read_card(text) for text in given if not read_rank(text)]
    if bare and ranking.uses_suits:
        raise Refused(f"Suits count in the {ranking.key} ranking, so {bare[0].index} needs one.")
    if twice := repeated(cards):
        raise Refused(f"The {twice.name} is in the hand twice.")
    ranks = bare + [card.rank for card in cards]
    [(commonest, count)] = Counter(ranks).most_common(1)
    if count > SUITS:
        raise Refused(f"No hand holds {count} cards of rank {commonest.index}.")
    return ranking.of_ranks(ranks) if bare else ranking.of(cards)


def read_strengths(hands: object, ranking: Ranking) -> list[Strength | None]:
    strengths = []
    for number, hand in enumerate(read_list(hands, "hands"), 1):
        with located(f"Hand {number}"):
            strengths.append(read_strength(hand, ranking))
    if not strengths:
        raise Refused("There must be at least one hand to judge.")
    return strengths
