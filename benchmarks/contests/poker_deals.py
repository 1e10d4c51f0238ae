"""Deals, each played once with the expert in each seat, with the luck of later cards taken out.

Whenever cards come off the stock, the expert's share of the pot changes by luck alone. That change
averages zero whatever anyone's strategy is, so subtracting it narrows the error without moving
the mean. An all-in is thereby settled by equity.
"""

from collections import deque
from collections.abc import Callable, Iterable
from itertools import chain
from random import Random
from statistics import fmean
from time import process_time
from typing import NamedTuple

from games.engine.cards import shuffled, without
from games.engine.rules import Fact
from games.poker.dealer import FIRST_SMALL_BLIND, deal_hands, open_hand
from games.poker.expert import expert
from games.poker.expert.briefing import Briefing, briefed
from games.poker.expert.habits import HANDS_REMEMBERED, Noticed, noticed
from games.poker.expert.packed_cards import deal, pack, scorer
from games.poker.facts import Acted, Advanced, Drew, Move
from games.poker.rules import RULES
from games.poker.solver.spots import Spot
from games.poker.state import Hand, Player
from games.poker.variants import PokerOptions
from games.poker.view import View

BIG_BLIND = 2 * FIRST_SMALL_BLIND
BLINDS = FIRST_SMALL_BLIND, BIG_BLIND
STACK = 100 * BIG_BLIND
LUCK_SAMPLES = 300

Bot = Callable[[View, Random], Move]


class Table(NamedTuple):
    opponent: Bot
    """The bot in every seat but the expert's."""
    variant: str = "holdem"
    seats: int = 2


class Outcome(NamedTuple):
    bb_per_100: float
    with_luck: float
    """The result in the chips that really changed hands, with the luck left in."""
    seconds: float
    decisions: int


class Memory:
    """What the expert remembers through a sitting. It follows each rival as the seats change."""

    def __init__(self, seats: int) -> None:
        self._seats = seats
        self._hands: deque[list[Noticed]] = deque(maxlen=HANDS_REMEMBERED)

    def briefing(self, seat: int) -> Briefing:
        moves = self._moved_round(chain.from_iterable(self._hands), seat)
        return Briefing.recalling(moves, seat, self._seats, plays_for_places=False)

    def note(self, seat: int, facts: Iterable[Fact]) -> None:
        start = Spot.dealt([STACK] * self._seats, self._seats - 1, BLINDS)
        moves = noticed(start, (fact for fact in facts if isinstance(fact, Acted)))
        self._hands.append(self._moved_round(filter(None, moves), -seat))

    def _moved_round(self, moves: Iterable[Noticed], steps: int) -> list[Noticed]:
        return [move._replace(seat=(move.seat + steps) % self._seats) for move in moves]


PlayHand = Callable[[int, int, int, Memory], Outcome]
"""Plays a hand, given the deal's seed, the hand's number, the expert's seat and its memory."""


def play_sitting(play_hand: PlayHand, seats: int, seeds: range) -> Outcome:
    """Play these deals in order, once from each starting seat, each time with a fresh memory."""
    hands = []
    for first in range(seats):
        memory = Memory(seats)
        for number, seed in enumerate(seeds):
            hands.append(play_hand(seed, number + 1, (first + number) % seats, memory))
    skill, with_luck, seconds, decisions = map(sum, zip(*hands, strict=True))
    return Outcome(skill / len(hands), with_luck / len(hands), seconds, decisions)


def first_state(variant: str, seats: int, number: int, dealer: Random) -> Hand:
    hand = Hand(PokerOptions(variant=variant), (Player(STACK),) * seats, number - 1)
    cards, stock = deal_hands(shuffled(dealer), seats, hand.variant.cards)
    return RULES.after(hand, open_hand(hand, seats - 1, BLINDS, cards, stock))


def play_hand(table: Table, seed: int, number: int, expert_seat: int, memory: Memory) -> Outcome:
    hand = first_state(table.variant, table.seats, number, dealer := Random(seed))
    chances = [Random(f"{seed} {seat}") for seat in range(table.seats)]
    briefing, played = memory.briefing(expert_seat), []
    luck, seconds, decisions = 0.0, 0.0, 0
    while not hand.is_done:
        if waiting := RULES.waiting(hand):
            [seat] = waiting
            view, began = RULES.view(hand, seat), process_time()
            if seat == expert_seat:
                move = expert(briefed(view, briefing), chances[seat])
                seconds, decisions = seconds + process_time() - began, decisions + 1
            else:
                move = table.opponent(view, chances[seat])
            facts = RULES.play(hand, seat, move)
        else:
            facts = RULES.deal(hand, dealer)
        for fact in facts:
            luck += _luck(hand, fact, expert_seat, dealer)
            hand = RULES.apply(hand, fact)
            played.append(fact)
    memory.note(expert_seat, played)
    won = hand.players[expert_seat].stack - STACK
    return Outcome(100 * (won - luck) / BIG_BLIND, 100 * won / BIG_BLIND, seconds, decisions)


def _luck(hand: Hand, fact: Fact, seat: int, rng: Random) -> float:
    """How much better these cards were for the seat than random cards would have been."""
    if not hand.players[seat].is_in:
        return 0
    score, board = scorer(hand.variant.ranking), pack(hand.board)
    held = {each: pack(hand.players[each].cards) for each in hand.contenders()}
    gone = ~pack(hand.opened.stock[hand.cards_used :])

    def share(hands: dict[int, int], shared: int) -> float:
        scores = {each: score(cards + shared) for each, cards in hands.items()}
        best = max(scores.values())
        return (scores[seat] == best) / list(scores.values()).count(best)

    def with_board(shown: int, to_come: int) -> float:
        runs = (deal(to_come, gone | shown, rng) for _ in range(LUCK_SAMPLES if to_come else 1))
        return fmean(share(held, shown + run) for run in runs)

    if isinstance(fact, Advanced) and fact.cards:
        to_come = hand.variant.board_cards - len(hand.board)
        after = with_board(board + pack(fact.cards), to_come - len(fact.cards))
        change = after - with_board(board, to_come)
    elif isinstance(fact, Drew) and fact.drawn:
        kept = pack(without(hand.players[fact.seat].cards, fact.discarded))
        draws = [pack(fact.drawn), *(deal(len(fact.drawn), gone, rng) for _ in range(LUCK_SAMPLES))]
        real, *others = (share({**held, fact.seat: kept + draw}, board) for draw in draws)
        change = real - fmean(others)
    else:
        return 0
    return change * sum(player.paid for player in hand.players)
