"""A tournament as everyone may see it. Pages, the API, files and the admin are all built on it.

Until a duplicate round's last table has ended, it holds no score or place from that round.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, TypeVar

from games.engine.translation import gettext_lazy as _
from games.engine.translation import pgettext_lazy
from games.models import Player, Ruling
from games.tournaments.formats import Knockout
from games.tournaments.formats.results import Outcome, Standing
from games.tournaments.history import History
from games.tournaments.models import Entrant, Pairing, Round, Tournament

T = TypeVar("T")

PODIUM_RANKS = 3
MOST_ON_PODIUM = 8
_OUTCOMES = {
    Outcome.PLAYING: _("in play"),
    Outcome.PLAYED: pgettext_lazy("a table", "ended"),
    Outcome.UNPLAYED: _("nobody moved"),
    Outcome.ANNULLED: _("no result"),
    Outcome.BYE: _("bye"),
}


class SeatView(NamedTuple):
    player: Player | None
    place: int | None = None
    score: int | None = None
    points: float | None = None
    missed: bool = False


@dataclass(frozen=True)
class TableView:
    slot: int
    match_id: str | None
    outcome: Outcome
    seats: list[SeatView]
    is_hidden: bool
    """Whether its results are under embargo."""

    @property
    def people(self) -> list[Player]:
        return [seat.player for seat in self.seats if seat.player]

    @property
    def is_bye(self) -> bool:
        return self.outcome is Outcome.BYE

    @property
    def is_playing(self) -> bool:
        return self.outcome is Outcome.PLAYING

    @property
    def is_decisive(self) -> bool:
        """Whether the table has a result that isn't a tie all round."""
        return len({seat.place for seat in self.seats}) > 1

    @property
    def outcome_label(self) -> str:
        return _OUTCOMES[self.outcome]


@dataclass(frozen=True)
class RoundView:
    number: int
    stage: int
    title: str
    pairings: list[TableView]

    @property
    def tables(self) -> list[TableView]:
        return [each for each in self.pairings if not each.is_bye]

    @property
    def byes(self) -> list[Player]:
        return [each.people[0] for each in self.pairings if each.is_bye]

    @property
    def in_play(self) -> list[TableView]:
        return [each for each in self.pairings if each.is_playing]

    @cached_property
    def seats(self) -> dict[int, tuple[TableView, SeatView]]:
        """Each player's table and seat, by the player's id."""
        return {s.player.pk: (each, s) for each in self.pairings for s in each.seats if s.player}


class Row(NamedTuple):
    entrant: Entrant
    standing: Standing
    has_won: bool


class Shared:
    """A base for objects that never change, and so can be shared by many readers."""

    def remembered(self, key: object, make: Callable[[], T]) -> T:
        """Cache a value on this object, such as HTML that is the same for every reader."""
        made: dict[object, T] = vars(self).setdefault("_remembered", {})
        if key not in made:
            made[key] = make()
        return made[key]


class Overview(Shared):
    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament
        self._history = History(tournament)
        self.entrants, self.progress = self._history.entrants, self._history.progress

    @cached_property
    def rounds(self) -> list[RoundView]:
        """A round appears once all of its tables have been opened."""
        views = [self._round(each) for each in self._history.rounds]
        return [each for each in views if all(table.match_id for table in each.in_play)]

    @property
    def latest(self) -> RoundView | None:
        return self.rounds[-1] if self.rounds else None

    @cached_property
    def rows(self) -> list[Row]:
        """The standings."""
        rules, is_finished = self.tournament.rules, self.tournament.is_finished
        winners = rules.winners(self.progress) if is_finished else set()
        return [
            Row(self.entrants[each.entrant], each, each.entrant in winners)
            for each in rules.standings(self.progress)
        ]

    @property
    def winners(self) -> list[Player]:
        return [row.entrant.player for row in self.rows if row.has_won]

    @property
    def podium(self) -> list[Row]:
        """The top three ranks, without absentees or a rank that too many share.

        Empty if nobody won.
        """
        sittings = (seat for table in self.progress.tables for seat in table.seats if seat.place)
        played = {seat.entrant for seat in sittings if not seat.missed} - self.progress.removed
        rows = [row for row in self.rows if row.has_won or row.standing.entrant in played]
        for rank in range(PODIUM_RANKS, 0, -1) if self.winners else ():
            top = [row for row in rows if row.standing.rank <= rank]
            if len(top) <= MOST_ON_PODIUM:
                return top
        return []

    @cached_property
    def ruling(self) -> Ruling | None:
        """The admin's ruling, if an admin cancelled the tournament."""
        return Ruling.objects.filter(Ruling.about(self.tournament)).first()

    def row_of(self, player: Player | None) -> Row | None:
        return self._rows_by_player.get(player.pk) if player else None

    def table_of(self, player: Player | None) -> TableView | None:
        """The player's table in the latest round. It may be a bye."""
        found = self.latest.seats.get(player.pk) if self.latest and player else None
        return found[0] if found else None

    def match_of(self, player: Player | None) -> str | None:
        """The match that is waiting for the player, or that they are playing."""
        table, row = self.table_of(player), self.row_of(player)
        is_due = table and table.is_playing and row and row.entrant.plays_in(len(self.rounds))
        return table.match_id if table and is_due else None

    def stage_title(self, stage: int) -> str:
        rules = self.tournament.rules
        if isinstance(rules, Knockout) and rules.seats == 2:
            names = [_("Final"), _("Semi-finals"), _("Quarter-finals")]
            if (to_go := rules.stage_count(self.progress) - stage) < len(names):
                return names[to_go]
        elif any(each.stage == stage and len(each.tables) == 1 for each in self.progress.rounds):
            return _("Final")
        return _("Round %(number)s") % {"number": stage}

    @cached_property
    def _rows_by_player(self) -> dict[int, Row]:
        return {row.standing.entrant: row for row in self.rows}

    def _round(self, round_: Round) -> RoundView:
        results = self.progress.rounds[round_.number - 1]
        points = self.tournament.rules.points(results)
        is_hidden = self.tournament.duplicate and not results.is_complete
        tables = [
            self._table(each, points, is_hidden) for each in self._history.pairings[round_.pk]
        ]
        return RoundView(round_.number, round_.stage, self._title(round_), tables)

    def _title(self, round_: Round) -> str:
        if self.tournament.is_league:
            return _("Round %(number)s") % {"number": round_.number}
        title, earlier = self.stage_title(round_.stage), self.progress.rounds[: round_.number - 1]
        is_again = any(each.stage == round_.stage for each in earlier)
        return _("%(round)s, played again") % {"round": title} if is_again else title

    def _table(self, pairing: Pairing, points: dict[int, float], is_hidden: bool) -> TableView:
        seats = []
        for each in self._history.sittings[pairing.pk]:
            player = self.entrants[each.player_id].player if each.player_id else None
            won = points.get(player.pk) if player else None
            result = () if is_hidden else (each.place, each.score, won, each.missed)
            seats.append(SeatView(player, *result))
        return TableView(pairing.slot, pairing.match_id, Outcome(pairing.outcome), seats, is_hidden)
