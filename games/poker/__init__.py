"""Poker, from a pair of cards to no-limit Hold'em. These functions work without Django."""

from games.poker.public import (
    deal,
    rank_hand,
    shuffled_deck,
    winning_hands,
    winning_pair,
    winning_pair_from_array,
    winning_three_card_hand,
)

__all__ = [
    "deal",
    "rank_hand",
    "shuffled_deck",
    "winning_hands",
    "winning_pair",
    "winning_pair_from_array",
    "winning_three_card_hand",
]
