"""All 1,326 pairs of hole cards at once, as arrays.

A card is its place in `DECK`. A range is a weight for each pair, in the order of `HOLES`.
"""

from collections.abc import Iterable
from itertools import combinations
from random import Random

import numpy as np

from games.engine.cards import DECK, Card, Cards
from games.poker.solver.arrays import Floats, Integers
from games.poker.strength import Kind

HOLES = np.array(list(combinations(range(len(DECK)), 2)))
BOARD_CARDS = 5

_PLACES = {card: place for place, card in enumerate(DECK)}
_NUMBERS = {pair: number for number, pair in enumerate(combinations(DECK, 2))}
_HOLDS = (np.arange(len(DECK))[:, None, None] == HOLES).any(axis=2)
_RANK_PAIRS, _RANK_PAIR_OF = np.unique(HOLES // 4, axis=0, return_inverse=True)
_RANK_BITS = (1 << np.arange(len(DECK)) // 4).astype(np.int32)
_SUITED_BITS = _RANK_BITS * (np.arange(len(DECK)) % 4 == np.arange(4)[:, None])
_SUITED_HOLES = _SUITED_BITS[:, HOLES].sum(axis=2)


def _tables() -> tuple[list[Integers], Integers, Integers]:
    """Look-up tables for each set of ranks: its highest few, and its score as a straight and a
    flush.
    """
    ranks = np.arange(1 << 13, dtype=np.int32)
    highest = np.array([1 << each.bit_length() >> 1 for each in range(1 << 13)], np.int32)
    top: list[Integers] = [np.zeros_like(ranks)]
    for _ in range(5):
        top.append(top[-1] | highest[ranks ^ top[-1]])
    straight = np.zeros_like(ranks)
    for height, run in enumerate([0b1_0000_0000_1111, *(0b11111 << low for low in range(9))], 1):
        straight[ranks & run == run] = height
    flush = np.where(
        straight, _score(Kind.STRAIGHT_FLUSH, straight, 0), _score(Kind.FLUSH, top[5], 0)
    )
    return top, straight, flush * (top[5] != top[4])


def _score(kind: Kind, made: Integers, kickers: Integers | int) -> Integers:
    return int(kind) << 26 | made << 13 | kickers


_TOP, _STRAIGHT, _FLUSH = _tables()


def places(cards: Iterable[Card]) -> list[int]:
    return [_PLACES[card] for card in cards]


def hole_number(cards: Cards) -> int:
    return _NUMBERS[min(cards), max(cards)]


def possible(seen: Cards) -> Floats:
    """The range of every pair that holds none of these cards."""
    return np.where(_HOLDS[places(seen)].any(axis=0), 0.0, 1.0)


def run_outs(board: Cards, count: int, rng: Random, seen: Cards = ()) -> Integers:
    """Whole boards that begin with this one. Each unseen card comes about equally often."""
    shown, to_come = places(board), BOARD_CARDS - len(board)
    if not to_come:
        return np.array([shown])
    deck = sorted(set(range(len(DECK))) - {*shown, *places(seen)})
    count = len(deck) if to_come == 1 else count
    boards: list[list[int]] = []
    while len(boards) < count:
        rng.shuffle(deck)
        ends = range(to_come, len(deck) + 1, to_come)
        boards += [shown + deck[end - to_come : end] for end in ends]
    return np.array(boards[:count])


def scores(boards: Integers) -> Integers:
    """Each pair's strength on each whole board, or 0 if the board has one of its cards."""
    # Bit masks of the ranks that are held at least once, twice, and so on.
    one = two = three = four = np.zeros((len(boards), 1), np.int32)
    for rank in (*_RANK_BITS[boards.T, None], *_RANK_BITS[4 * _RANK_PAIRS.T]):
        one, two, three, four = (
            one | rank,
            two | one & rank,
            three | two & rank,
            four | three & rank,
        )
    trips, pairs = _TOP[1][three], _TOP[2][two]
    best_first = [
        (four > 0, _score(Kind.FOUR_OF_A_KIND, four, _TOP[1][one ^ four])),
        ((trips > 0) & (two != trips), _score(Kind.FULL_HOUSE, trips, _TOP[1][two ^ trips])),
        (_STRAIGHT[one] > 0, _score(Kind.STRAIGHT, _STRAIGHT[one], 0)),
        (trips > 0, _score(Kind.THREE_OF_A_KIND, trips, _TOP[2][one ^ trips])),
        (pairs != _TOP[1][two], _score(Kind.TWO_PAIRS, pairs, _TOP[1][one ^ pairs])),
        (pairs > 0, _score(Kind.PAIR, pairs, _TOP[3][one ^ pairs])),
    ]
    conditions, kinds = zip(*best_first, strict=True)
    found = np.select(conditions, kinds, _TOP[5][one])[:, _RANK_PAIR_OF.ravel()]
    suited = _SUITED_BITS[:, boards].sum(axis=2)
    suits, rows = np.nonzero(_TOP[3][suited] != _TOP[2][suited])
    flushes = _FLUSH[suited[suits, rows, None] | _SUITED_HOLES[suits]]
    found[rows] = np.maximum(found[rows], flushes)
    return np.where(_HOLDS[boards].any(axis=1), 0, found)
