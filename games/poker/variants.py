"""The five variants, which are only data to the betting engine, and a table's options."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from games.engine.options import Options, option
from games.engine.rules import Variant
from games.engine.translation import Text, pgettext_lazy
from games.engine.translation import gettext_lazy as _
from games.poker.rankings import FULL, PAIRS, SETS, TRIPS, Ranking


class Stage(StrEnum):
    """The stages of a hand. All but the draw are betting rounds."""

    FIRST_BETS = "first bets"
    DRAW = "draw"
    LAST_BETS = "last bets"
    FLOP = "flop"
    TURN = "turn"
    RIVER = "river"

    @property
    def board_cards(self) -> int:
        return {Stage.FLOP: 3, Stage.TURN: 1, Stage.RIVER: 1}.get(self, 0)

    @property
    def label(self) -> Text:
        return _STAGE_LABELS[self]


_STAGE_LABELS = {
    Stage.FIRST_BETS: pgettext_lazy("stage of a poker hand", "first bets"),
    Stage.DRAW: pgettext_lazy("stage of a poker hand", "draw"),
    Stage.LAST_BETS: pgettext_lazy("stage of a poker hand", "last bets"),
    Stage.FLOP: pgettext_lazy("stage of a poker hand", "flop"),
    Stage.TURN: pgettext_lazy("stage of a poker hand", "turn"),
    Stage.RIVER: pgettext_lazy("stage of a poker hand", "river"),
}

WITH_DRAW = (Stage.FIRST_BETS, Stage.DRAW, Stage.LAST_BETS)
WITH_BOARD = (Stage.FIRST_BETS, Stage.FLOP, Stage.TURN, Stage.RIVER)


@dataclass(frozen=True, kw_only=True)
class PokerVariant(Variant):
    cards: int
    ranking: Ranking
    course: tuple[Stage, ...]

    @cached_property
    def board_cards(self) -> int:
        return sum(stage.board_cards for stage in self.course)


_ROWS = [
    # key, title, cards, ranking, course, most seats, usual seats
    ("holdem", _("Texas Hold'em"), 2, FULL, WITH_BOARD, 9, 6),
    ("draw", _("Five-card draw"), 5, FULL, WITH_DRAW, 5, 4),
    ("pairs", _("Pairs"), 2, PAIRS, WITH_DRAW, 8, 4),
    ("trips", _("Trips"), 3, TRIPS, WITH_DRAW, 8, 4),
    ("sets", _("Sets"), 5, SETS, WITH_DRAW, 5, 4),
]
_SUMMARIES = {
    "holdem": _("Two cards each, and five shared."),
    "draw": _("Bet, swap any cards, and bet again."),
    "pairs": _("Two cards and a draw. Only a pair can win."),
    "trips": _("Three cards and a draw. Three alike is best."),
    "sets": _("Five-card draw without straights or flushes."),
}
VARIANTS = {
    key: PokerVariant(
        key=key,
        title=title,
        summary=_SUMMARIES[key],
        seats=range(2, most_seats + 1),
        usual_seats=usual_seats,
        featured=ranking is FULL,
        fixed={"variant": key},
        adjustable=("hands", "blinds_double_every"),
        brief={"hands": 10},
        cards=cards,
        ranking=ranking,
        course=course,
    )
    for key, title, cards, ranking, course, most_seats, usual_seats in _ROWS
}


@dataclass(frozen=True)
class PokerOptions(Options):
    variant: str = option(
        _("Variant"), "holdem", {key: each.title for key, each in VARIANTS.items()}
    )
    hands: int = option(
        _("Length"),
        1000,
        {1000: _("To the last chip"), 100: _("100 hands"), 30: _("30 hands"), 10: _("10 hands")},
    )
    blinds_double_every: int = option(
        _("Blinds double"),
        10,
        {10: _("Every 10 hands"), 20: _("Every 20 hands"), 50: _("Every 50 hands"), 0: _("Never")},
    )
