"""The part of a tournament's page that is the same for everyone, with the tables' live scores."""

import threading
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from cachetools import LRUCache, TTLCache, cached

from games.models import Match, Player
from games.tables.table import Table
from games.tournaments.formats import Knockout
from games.tournaments.overview import Overview, Shared, TableView
from games.tournaments.reading import read_tournament

Scores = dict[str, tuple[int, ...]]
"""Each seat's score, by the id of the match."""


class Stage(NamedTuple):
    title: str
    tables: list[TableView | None]
    """None stands for a place in the bracket that nobody has reached."""
    ahead: int
    """How many stages it comes after the latest one that has been paired."""


@dataclass(frozen=True)
class Board(Shared):
    overview: Overview
    scores: Scores

    @property
    def is_final(self) -> bool:
        """Whether nothing can change any more.

        A cancelled tournament's tables may still be in play.
        """
        latest = self.overview.latest
        return self.overview.tournament.has_ended and not (latest and latest.in_play)

    def is_later_than(self, other: "Board") -> bool:
        version, others = self.overview.tournament.version, other.overview.tournament.version
        return version > others or (version == others and self.scores != other.scores)

    @cached_property
    def stages(self) -> list[Stage]:
        """The stages of a knock-out. A table that was played again replaces the first."""
        overview, rules = self.overview, self.overview.tournament.rules
        found: dict[int, dict[int, TableView]] = {}
        for round_ in overview.rounds:
            found.setdefault(round_.stage, {}).update({each.slot: each for each in round_.pairings})
        latest = max(found, default=0)
        if not (found and isinstance(rules, Knockout) and rules.seats == 2):
            return [
                Stage(overview.stage_title(stage), [*tables.values()], stage - latest)
                for stage, tables in found.items()
            ]
        count = rules.stage_count(overview.progress)
        return [
            Stage(
                overview.stage_title(stage),
                [found.get(stage, {}).get(slot) for slot in range(2 ** (count - stage))],
                stage - latest,
            )
            for stage in range(1, count + 1)
        ]

    def through_to(self, slot: int) -> list[Player]:
        """Those who have already reached this slot of a bracket's next stage."""
        [stage] = (each for each in self.stages if each.ahead == 0)
        tables = [each for each in stage.tables[2 * slot : 2 * slot + 2] if each]
        people = (p for each in tables if each.is_bye or each.is_decisive for p in each.people)
        return [p for p in people if (row := self.overview.row_of(p)) and not row.standing.is_out]


def read_board(tournament_id: str) -> Board:
    overview = read_tournament(tournament_id)
    in_play = overview.latest.in_play if overview.latest else []
    shown = tuple(table.match_id for table in in_play if table.match_id and not table.is_hidden)
    board = Board(overview, _scores(shown) if shown else {})
    latest = overview.remembered("board", lambda: [board])
    if latest[0] != board:  # If nothing has changed, keep the old board and its cached HTML.
        latest[0] = board
    return latest[0]


@cached(TTLCache(maxsize=64, ttl=0.5), lock=threading.Lock())
def recent_board(tournament_id: str) -> Board:
    """`read_board`, cached for half a second so that many pages share one read."""
    return read_board(tournament_id)


def _scores(match_ids: tuple[str, ...]) -> Scores:
    rows = Match.objects.filter(pk__in=match_ids, round_count__gt=0)
    return {key: _score(key, facts) for key, facts in rows.values_list("pk", "fact_count")}


@cached(LRUCache(maxsize=1000), lock=threading.Lock())
def _score(match_id: str, fact_count: int) -> tuple[int, ...]:
    """A match's scores as a spectator sees them, cached until the match has more facts."""
    table = Table(match_id)
    return table.rules.scores(table.state)
