"""The standard draw, which the easy and medium bots make and every bot expects of its rivals."""

from games.engine.cards import Cards, Rank, without
from games.poker.rankings import Ranking
from games.poker.strength import Kind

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
