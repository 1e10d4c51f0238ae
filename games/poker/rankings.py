"""The four ways of ranking hands."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache

from games.engine.cards import Card, Rank, Suit
from games.poker.strength import Kind, Strength

COUNTING_CARDS = 5

_FALLING = (*reversed(Rank), Rank.ACE)
_STRAIGHTS = [_FALLING[top : top + COUNTING_CARDS] for top in range(10)]
_TALLIES = {rank: 8**step for step, rank in enumerate(Rank)}
"""A sum of these has a digit in base eight for each rank, which counts its cards."""
_SUIT_TALLIES = {suit: 16**step for step, suit in enumerate(Suit)}

Ranks = tuple[Rank, ...]


@dataclass(frozen=True)
class Ranking:
    key: str
    sizes: range
    weakest_winner: Kind = Kind.HIGH_CARD
    uses_suits: bool = False
    """Whether straights and flushes count."""

    def of_ranks(self, ranks: Sequence[Rank]) -> Strength | None:
        """The strength of these ranks, ignoring flushes, or None if the hand can't win."""
        return self._of_tally(sum([_TALLIES[rank] for rank in ranks]))

    def of(self, cards: Sequence[Card]) -> Strength | None:
        ranks = suits = 0
        for card in cards:
            ranks += _TALLIES[card.rank]
            suits += _SUIT_TALLIES[card.suit]
        # A flush is returned at once, since seven cards can't also hold a full house or four of a
        # kind.
        if self.uses_suits and (suit := _flush_suit(suits)):
            return _flush([card.rank for card in cards if card.suit is suit])
        return self._of_tally(ranks)

    def _of_tally(self, tally: int) -> Strength | None:
        best = _BEST_BY_TALLY[self.uses_suits](tally)
        return best if best.kind >= self.weakest_winner else None


PAIRS = Ranking("pairs", range(2, 3), weakest_winner=Kind.PAIR)
TRIPS = Ranking("trips", range(2, 4), weakest_winner=Kind.PAIR)
SETS = Ranking("sets", range(5, 6))
FULL = Ranking("full", range(5, 8), uses_suits=True)
RANKINGS = {ranking.key: ranking for ranking in (PAIRS, TRIPS, SETS, FULL)}


def winners(strengths: Sequence[Strength | None]) -> list[int]:
    """The indexes of the best hands: all of them in a tie, and none if none can win."""
    best = max(filter(None, strengths), default=None)
    return [index for index, strength in enumerate(strengths) if best and strength == best]


@cache
def _flush_suit(tally: int) -> Suit | None:
    counts = ((suit, tally // unit % 16) for suit, unit in _SUIT_TALLIES.items())
    return next((suit for suit, count in counts if count >= COUNTING_CARDS), None)


def _flush(suited: Sequence[Rank]) -> Strength:
    ranks = tuple(sorted(suited, reverse=True))
    if straight := _straight(ranks):
        return Strength(Kind.STRAIGHT_FLUSH, straight)
    return Strength(Kind.FLUSH, ranks[:COUNTING_CARDS])


def _straight(ranks: Ranks) -> Ranks | None:
    return next(filter(set(ranks).issuperset, _STRAIGHTS), None)


def _remembered(with_straights: bool) -> Callable[[int], Strength]:
    """There are under 80,000 sets of ranks, so all can be cached.

    A set is given as the sum of its ranks' `_TALLIES`, and equal strengths are one object. That
    keeps the cache to a few megabytes.
    """
    strengths: dict[Strength, Strength] = {}

    @cache
    def best(tally: int) -> Strength:
        ranks = tuple(rank for rank in _FALLING[:-1] for _ in range(tally // _TALLIES[rank] % 8))
        found = _best(ranks, with_straights)
        return strengths.setdefault(found, found)

    return best


_BEST_BY_TALLY = {each: _remembered(each) for each in (False, True)}


def _best(ranks: Ranks, with_straights: bool) -> Strength:
    """The best hand from ranks in descending order."""
    (first, most), (second, next_most), *_ = [*Counter(ranks).most_common(), (ranks[0], 0)]
    made: Ranks = (first,) * most
    if most == 4:
        kind = Kind.FOUR_OF_A_KIND
    elif most == 3 and next_most >= 2:
        kind, made = Kind.FULL_HOUSE, (*made, second, second)
    elif with_straights and (straight := _straight(ranks)):
        kind, made = Kind.STRAIGHT, straight
    elif most == 3:
        kind = Kind.THREE_OF_A_KIND
    elif next_most == 2:
        kind, made = Kind.TWO_PAIRS, (*made, second, second)
    else:
        kind = Kind.PAIR if most == 2 else Kind.HIGH_CARD
    kickers = tuple(rank for rank in ranks if rank not in made)
    return Strength(kind, (made + kickers)[:COUNTING_CARDS])
