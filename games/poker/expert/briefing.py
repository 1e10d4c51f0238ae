"""What the expert may be told besides the hand in play. A plain view has none of it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from typing import NamedTuple

from games.poker.expert.habits import Habit, Habits, Noticed, Situation, habits_from
from games.poker.view import View


class Briefing(NamedTuple):
    habits: tuple[Habits, ...] = ()
    """Each seat's habits."""
    plays_for_places: bool = False
    mixes: bool = True
    """Whether to mix its moves at random. If false, it makes its most frequent move, as a hint
    should."""

    @classmethod
    def recalling(
        cls, moves: Sequence[Noticed], seat: int, seats: int, plays_for_places: bool
    ) -> "Briefing":
        """The briefing for the expert in this seat, built from the moves of earlier hands."""
        habits = (
            habits_from(each for each in moves if each.seat == other != seat)
            for other in range(seats)
        )
        return cls(tuple(habits), plays_for_places)

    def of(self, seat: int) -> Habits:
        return self.habits[seat] if self.habits else ()

    def habit(self, seat: int, situation: Situation) -> Habit | None:
        return dict(self.of(seat)).get(situation)


@dataclass(frozen=True)
class BriefedView(View):
    briefing: Briefing = field(kw_only=True)


def briefed(view: View, briefing: Briefing) -> BriefedView:
    seen = {each.name: getattr(view, each.name) for each in fields(View)}
    return BriefedView(**seen, briefing=briefing)


def briefing_of(view: View) -> Briefing:
    return view.briefing if isinstance(view, BriefedView) else Briefing()
