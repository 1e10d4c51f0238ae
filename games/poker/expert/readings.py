"""Follows a pot with two players left, from its first bet to the present.

Both ranges are followed through the hand, including the expert's own, as someone who knew its
strategy would see it. Each betting round is solved for those ranges. If the rival picks a size that
the tree doesn't have, the round is solved again from there with that size added.
"""

from functools import lru_cache
from random import Random
from typing import NamedTuple

import numpy as np

from games.engine.cards import Cards
from games.engine.effort import scaled
from games.poker.expert import charts
from games.poker.expert.briefing import Briefing
from games.poker.expert.charts import Solution, Source
from games.poker.expert.habits import USUAL_SIZE, Habits, Situation, Verb, habit_in
from games.poker.expert.hand_ladders import starting_ladder
from games.poker.expert.packed_cards import CARD_BITS, pack, scorer
from games.poker.expert.ranges import Range, after_draw
from games.poker.solver import book, hole_cards, payoffs
from games.poker.solver.arrays import Floats, heights
from games.poker.solver.groups import Groups, Showdowns, group
from games.poker.solver.regrets import solve
from games.poker.solver.spots import FOLD, Choice, Spot
from games.poker.solver.trees import Tree, full_menu
from games.poker.variants import VARIANTS

ITERATIONS = 50
"""The iterations of each solve. A move's time is nearly proportional to this."""
FEWEST_ITERATIONS = 12
"""With fewer iterations, the uniform strategy that a solve starts from would still show in its
moves."""
RUN_OUTS = 72
SURPRISES = 0.08
"""This share of a rival's range is kept whatever they do, in case the model of them is wrong."""
OFF_THE_BOOK = 0.02
"""The book has no sound answer to a move that it makes less often than this."""


class Drawn(NamedTuple):
    """The draw, as the expert saw it."""

    counts: tuple[int, int]
    """How many cards the expert took, and how many its rival took."""
    cards: Cards
    discarded: Cards


Step = Choice | Cards | Drawn
"""A bet, the whole board once it has grown, or the draw."""


class Terms(NamedTuple):
    variant: str
    start: Spot
    seat: int
    briefing: Briefing
    effort: float = 1.0
    """It is part of the cache key, so that a low-effort answer is never reused at full effort."""

    @property
    def worth(self) -> payoffs.Worth:
        """What to play for.

        With only two players, playing for places is the same as playing for chips.
        """
        for_places = self.briefing.plays_for_places and len(self.start.live) > 2
        return payoffs.places if for_places else payoffs.chips


class Reading(NamedTuple):
    spot: Spot
    groups: Groups
    ranges: dict[int, Floats]
    """The two seats' weights for each hand. After a draw, the expert's real hand is the last."""
    solution: Solution | None = None
    """The solution from the charts or from earlier in this round, if it still covers the bets."""


def from_the_charts(terms: Terms, steps: tuple[Step, ...]) -> Solution | None:
    """The charts' solution, unless the expert knows of habits or places that the book ignores."""
    choices = [step for step in steps if isinstance(step, int)]
    if len(choices) < len(steps):
        return None
    found = charts.look_up(terms.variant, terms.start, choices, terms.worth)
    if not found or found.source is Source.PUSH_OR_FOLD:
        return found
    spot, involved = terms.start, set()
    for choice in choices:
        involved |= {spot.seat} if choice != FOLD else set()
        spot = spot.after(choice)
    is_crowded = len(spot.live) > 2
    known = [
        situation
        for seat in {*(involved if is_crowded else spot.live), spot.seat} - {terms.seat}
        for situation, _ in terms.briefing.of(seat)
    ]
    if any(each.is_first_round and each.is_crowded >= is_crowded for each in known):
        return None
    return found if is_crowded or terms.worth is payoffs.chips else None


def solution(terms: Terms, rival: int, steps: tuple[Step, ...]) -> Solution:
    """The solution for whichever of the two players is on turn."""
    earlier = read(terms, rival, steps).solution
    return earlier or _solved(terms, rival, steps, None)


@lru_cache(maxsize=128)
def read(terms: Terms, rival: int, steps: tuple[Step, ...]) -> Reading:
    if not steps:
        groups = book.starting_groups(terms.variant)
        anything: Floats = np.ones(len(groups.of_hand))
        ranges = {terms.seat: anything, rival: anything}
        return Reading(terms.start, groups, ranges, from_the_charts(terms, ()))
    earlier, step = steps[:-1], steps[-1]
    if isinstance(step, int):
        return _after_bet(terms, rival, earlier, step)
    if isinstance(step, Drawn):
        return _after_draw(terms, rival, read(terms, rival, earlier), step)
    return _after_cards(read(terms, rival, earlier), step)


def _after_bet(terms: Terms, rival: int, earlier: tuple[Step, ...], choice: Choice) -> Reading:
    spot, groups, ranges, _ = read(terms, rival, earlier)
    following = None
    if spot.seat in ranges:
        chances, following = _chances(terms, rival, earlier, choice)
        before = ranges[spot.seat]
        weights = before * chances[groups.of_hand]
        # Keep a little of the expert's own range too, because a player who asks for a hint may hold
        # a hand that the expert wouldn't have played this way.
        kept = SURPRISES if spot.seat == rival else 1e-3
        weights += kept * max(1e-6, weights.sum() / before.sum()) * before
        ranges = ranges | {spot.seat: weights}
    if (spot := spot.after(choice)).queue and not following:
        following = from_the_charts(terms, (*earlier, choice))
    return Reading(spot, groups, ranges, following)


def _chances(
    terms: Terms, rival: int, steps: tuple[Step, ...], choice: Choice
) -> tuple[Floats, Solution | None]:
    """The probability that each group of hands makes this choice, and the solution that follows
    it."""
    spot, groups, ranges, earlier = read(terms, rival, steps)
    weights, is_between_two = groups.weigh(ranges[spot.seat]), len(spot.live) == 2
    if earlier and earlier.source is not Source.TABLE:
        if (matched := earlier.matching(spot, choice)) is not None:
            chances = earlier.chances()[earlier.node.choices.index(matched)]
            if chances @ weights > OFF_THE_BOOK or spot.seat != rival:
                return chances, None
        earlier = None
    if not is_between_two:
        habit = habit_in(terms.briefing.of(spot.seat), Situation.of(spot))
        chances = habit.chances(heights(groups.strengths(), weights), _size_faced(spot))
        return chances[Verb.of(spot, choice)], None
    if not (earlier and choice in earlier.node.choices):
        earlier = _solved(terms, rival, steps, None if choice in full_menu(spot) else choice)
    row = earlier.node.choices.index(choice)
    every = earlier.strategy[earlier.node.rows] if spot.seat == rival else earlier.chances()
    return every[row], earlier.after(choice)


@lru_cache(maxsize=64)
def _solved(terms: Terms, rival: int, steps: tuple[Step, ...], extra: Choice | None) -> Solution:
    spot, groups, hands, _ = read(terms, rival, steps)
    tree, ranges = Tree(spot, full_menu, extra), {s: groups.weigh(w) for s, w in hands.items()}
    imposed = _by_habit(tree, groups, rival, ranges[rival], terms.briefing.of(rival), extra)
    iterations = max(FEWEST_ITERATIONS, scaled(ITERATIONS, terms.effort))
    return Solution(tree.root, solve(tree, groups, ranges, iterations, terms.worth, imposed))


def _by_habit(
    tree: Tree, groups: Groups, rival: int, weights: Floats, habits: Habits, seen: Choice | None
) -> Floats:
    """The part of the rival's strategy that is fixed by their habits, weighted by our trust in
    them.
    """
    imposed, strengths = np.zeros((tree.size, len(weights)), np.float32), groups.strengths()
    reach = {tree.seats.index(rival): weights}
    for node in tree.nodes:
        if (spot := node.spot).seat != rival:
            continue
        habit = habit_in(habits, Situation.of(spot))
        chances = habit.chances(heights(strengths, reach[node.previous]), _size_faced(spot))
        rows: dict[Verb, list[int]] = {}
        for choice, row in zip(node.choices, node.rows, strict=True):
            rows.setdefault(Verb.of(spot, choice), []).append(row)
        if node is tree.root and seen is not None:
            rows[Verb.of(spot, seen)] = [node.rows[node.choices.index(seen)]]
        for verb in Verb:
            instead = (verb, *((Verb.RAISE, Verb.OVERBET) if verb > Verb.STAY else ()), Verb.STAY)
            taken = next(rows[each] for each in instead if each in rows)
            imposed[taken] += chances[verb] / len(taken)
        reach |= {row: reach[node.previous] * (imposed[row] + SURPRISES) for row in node.rows}
        imposed[node.rows] *= habit.trust
    return imposed


def _size_faced(spot: Spot) -> float:
    """The last raise, as a share of the pot that it was made into."""
    return spot.call / max(spot.blind, spot.pot - spot.call) if spot.raises else USUAL_SIZE


@lru_cache(maxsize=8)
def _showdowns(board: Cards) -> Showdowns:
    return Showdowns(hole_cards.scores(hole_cards.run_outs(board, RUN_OUTS, Random(0))))


def _after_cards(before: Reading, board: Cards) -> Reading:
    left = hole_cards.possible(board)
    ranges: dict[int, Floats] = {seat: each * left for seat, each in before.ranges.items()}
    return _next_round(before, _showdowns(board), ranges, hole_cards.BOARD_CARDS - len(board))


def _after_draw(terms: Terms, rival: int, before: Reading, drawn: Drawn) -> Reading:
    """The rival can hold none of the cards that the expert has seen, its discards included."""
    variant, ladder, rng = VARIANTS[terms.variant], starting_ladder(terms.variant), Random(0)
    seen = pack(drawn.cards + drawn.discarded) & CARD_BITS
    hands: list[int] = []
    owners: list[int] = []
    for seat, count, gone in zip((terms.seat, rival), drawn.counts, (0, seen), strict=True):
        weights = before.ranges[seat] * [not hand & gone for hand in ladder.hands]
        found = after_draw(Range(*ladder, weights.tolist()), count, variant, gone, rng).hands
        hands, owners = [*hands, *found], owners + [seat] * len(found)
    scores = 1 + np.array([list(map(scorer(variant.ranking), [*hands, pack(drawn.cards)]))])
    owner = np.array([*owners, terms.seat])
    ranges: dict[int, Floats] = {seat: 1.0 * (owner == seat) for seat in before.ranges}
    return _next_round(before, Showdowns(scores), ranges, 0)


def _next_round(
    before: Reading, showdowns: Showdowns, ranges: dict[int, Floats], rounds_after: int
) -> Reading:
    first, second = (ranges[seat] for seat in before.spot.live if seat in ranges)
    groups = group(showdowns, first, second, book.later_edges(rounds_after))
    return Reading(before.spot.next_round(), groups, ranges)
