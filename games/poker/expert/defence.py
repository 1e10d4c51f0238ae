"""Calling often enough, in a pot of three or more, that a bet with any cards doesn't pay."""

from dataclasses import replace
from random import Random

from games.engine.seats import put
from games.poker.expert.briefing import briefing_of
from games.poker.expert.deeds import deeds
from games.poker.expert.drawing_model import scores_after_draw
from games.poker.expert.habits import Situation
from games.poker.expert.hand_ladders import board_ladder, standing
from games.poker.expert.packed_cards import pack, scorer
from games.poker.expert.ranges import read_ranges
from games.poker.stakes import committed
from games.poker.variants import Stage
from games.poker.view import View


def must_defend(view: View, rng: Random) -> bool:
    """Whether this hand must call, so that the table meets its minimum defence frequency.

    The players who face a bet share that duty, and each does their part with their best hands. It
    ends once somebody has called, and doesn't apply if the bettor's habits show how often they
    bluff.
    """
    assert view.seat is not None
    if view.stage is Stage.FIRST_BETS or view.raises_made != 1 or len(committed(view)) > 1:
        return False
    bet = next(each for each in deeds(view) if each.stage is view.stage and each.verb == "bet")
    if briefing_of(view).habit(bet.seat, Situation.at(False, bet.others + 1, 0, has_call=False)):
        return False
    breaks_even = bet.size / (1 + bet.size)
    return bool(_height(view, view.seat, rng) > breaks_even ** (1 / bet.others))


def _height(view: View, seat: int, rng: Random) -> float:
    """The share of this seat's apparent range that is worse than its real hand."""
    own, variant = pack(view.own.cards), view.variant
    if view.board:
        hands, standings = board_ladder(view.board)
        strength = standings[hands.index(own)]
    else:
        strength = standing(scorer(variant.ranking)(own), scores_after_draw(variant.key))
    players = put(view.players, seat, replace(view.own, cards=()))
    seen = read_ranges(replace(view, players=players, discarded=()), [seat], rng)[seat]
    pairs = zip(seen.weights, seen.standings, strict=True)
    return sum(weight for weight, each in pairs if each < strength) / sum(seen.weights)
