"""Briefing an expert at a table on how its rivals have bet in the last few hands.

No card is read. A hand that is over never changes, so a server reads each one only once.
"""

import threading
from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import cached_property
from typing import NamedTuple

from cachetools import LRUCache

from games.engine.rules import Level
from games.models import Maker, Seat
from games.poker import facts, models
from games.poker.expert.briefing import BriefedView, Briefing, briefed
from games.poker.expert.habits import HANDS_REMEMBERED, Noticed, noticed
from games.poker.solver.spots import Spot
from games.tables.bots import Question, asks_bots
from games.tables.table import Table


class PastHand(NamedTuple):
    match_id: str
    number: int


_known: LRUCache[PastHand, list[Noticed]] = LRUCache(200 * HANDS_REMEMBERED)
_lock = threading.Lock()


class BriefedQuestion(Question):
    """A question to the expert that includes its rivals' habits.

    It assumes that places are at stake.
    """

    def __init__(self, table: Table, seat: Seat) -> None:
        super().__init__(table, seat, Level.EXPERT)

    @cached_property
    def view(self) -> BriefedView:
        return briefed(self.table.view(self.seat), self.briefing())

    def briefing(self) -> Briefing:
        match = self.table.match
        numbers = range(1, match.round_count)[-HANDS_REMEMBERED:]
        hands = recall([PastHand(match.pk, number) for number in numbers])
        moves = [move for hand in hands.values() for move in hand]
        return Briefing.recalling(moves, self.seat.position, match.seat_count, True)


@asks_bots
def ask_with_memory(table: Table, seat: Seat) -> Question | None:
    """A hand that is a match of its own has no earlier rounds, so its home briefs the experts."""
    is_ours = table.match.game_key == "poker" and not table.match.policy.home
    return BriefedQuestion(table, seat) if is_ours and seat.bot_level == Level.EXPERT else None


def recall(hands: Collection[PastHand]) -> dict[PastHand, list[Noticed]]:
    """The bets of these finished hands. Moves by the clock or a stand-in are left out."""
    with _lock:
        found = {hand: _known[hand] for hand in hands if hand in _known}
    if missing := set(hands) - found.keys():
        read = {hand: moves for hand, moves in _read(missing) if hand in missing}
        with _lock:
            _known.update(read)
        found |= read
    return found


def _read(hands: Collection[PastHand]) -> Iterator[tuple[PastHand, list[Noticed]]]:
    key = "round__match", "round__number"
    among = {
        "round__match__in": {hand.match_id for hand in hands},
        "round__number__in": {hand.number for hand in hands},
    }
    stacks: dict[PastHand, dict[int, int]] = defaultdict(dict)
    holes = models.Hole.objects.filter(**among)
    for match, number, seat, stack in holes.values_list(*key, "seat__position", "stack"):
        stacks[PastHand(match, number)][seat] = stack
    acts: dict[PastHand, list[tuple[facts.Acted, str]]] = defaultdict(list)
    actions = models.Action.objects.filter(**among).order_by("sequence")
    columns = "seat__position", "kind", "chips", "made_by"
    for match, number, seat, kind, chips, maker in actions.values_list(*key, *columns):
        acts[PastHand(match, number)].append((facts.Acted(seat, facts.Action(kind), chips), maker))
    deals = models.Deal.objects.filter(**among)
    terms = "button", "small_blind", "big_blind", "ante"
    for match, number, button, small, big, ante in deals.values_list(*key, *terms):
        hand = PastHand(match, number)
        seats = range(max(button, *stacks[hand]) + 1)
        start = Spot.dealt([stacks[hand].get(n, 0) for n in seats], button, (small, big), ante)
        moves = zip(noticed(start, (act for act, _ in acts[hand])), acts[hand], strict=True)
        yield hand, [move for move, (_, maker) in moves if move and maker == Maker.PLAYER]
