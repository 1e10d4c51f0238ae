"""The leaderboards. Equal scores share a rank, as in 1, 2, 2, 4, even across pages."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.conf import settings
from django.db.models import Case, F, QuerySet, When
from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Player, Rating, Tally
from games.models.standing import Opponents, Period
from games.prepared import prepared
from games.registry import Game

ESTABLISHED = 1_000_000
"""This is added to each established rating, so that they all rank above every provisional one."""


class Ranked(NamedTuple):
    rank: int
    row: Any
    """A `Rating` or a `Tally`."""


@dataclass(frozen=True)
class Board:
    game: Game
    rows: QuerySet[Any]
    """Best first, each with the `score` that it is ranked by."""
    of_bots: bool
    """Whether this is a leaderboard of bot accounts, which are ranked separately."""
    opponents: Opponents | None = None
    period: Period = Period.ALL

    @property
    def is_by_rating(self) -> bool:
        return self.opponents is None

    @property
    def title(self) -> str:
        if self.opponents is Opponents.PEOPLE:
            return _("Wins against each other") if self.of_bots else _("Wins against people")
        return _("Wins against bots") if self.opponents else _("By rating")

    @property
    def query(self) -> str:
        """The query string that selects this leaderboard on the game's page."""
        kind = f"wins&against={self.opponents}&period={self.period}" if self.opponents else "rating"
        return f"board={kind}{'&accounts=bots' * self.of_bots}"

    def __getitem__(self, part: slice) -> list[Ranked]:
        start = part.start or 0
        ranked: list[Ranked] = []
        for number, row in enumerate(self.rows.prefetch_related("player")[part], start + 1):
            if ranked:
                number = ranked[-1].rank if ranked[-1].row.score == row.score else number
            elif start:
                number = self._rank(row)
            ranked.append(Ranked(number, row))
        return ranked

    def place_of(self, player: Player) -> Ranked | None:
        row = self.rows.filter(player=player).select_related("player").first()
        return Ranked(self._rank(row), row) if row else None

    def _rank(self, row: Any) -> int:
        return self.rows.filter(score__gt=row.score).count() + 1


def by_rating(game: Game, of_bots: bool = False) -> Board:
    established = When(matches__gte=settings.CARDSITE_PROVISIONAL_MATCHES, then=ESTABLISHED)
    rows = _ratings(game.key, of_bots, _active_since())
    rows = rows.defer("mu", "sigma")  # Without these two columns, the index covers the query.
    rows = rows.annotate(score=F("points") + Case(established, default=0))
    return Board(game, rows.order_by("-score", "player_id"), of_bots)


def by_wins(
    game: Game, opponents: Opponents, period: Period = Period.ALL, of_bots: bool = False
) -> Board:
    rows = _tallies(game.key, of_bots, period.around(timezone.now()), opponents)
    rows = rows.annotate(score=F("wins"))
    return Board(game, rows.order_by("-wins", "played", "player_id"), of_bots, opponents, period)


def main_boards(game: Game, period: Period = Period.ALL, of_bots: bool = False) -> list[Board]:
    return [by_rating(game, of_bots), *(by_wins(game, each, period, of_bots) for each in Opponents)]


def leading_board(game: Game) -> Board:
    """The `first_filled` of the `main_boards`, found without building the others."""
    if _anyone_rated(game.key, _active_since()):
        return by_rating(game)
    period, (*earlier, last) = Period.ALL.around(timezone.now()), Opponents
    filled = (each for each in earlier if _anyone_tallied(game.key, period, each.value))
    return by_wins(game, next(filled, last))


def first_filled(boards: list[Board]) -> Board:
    """The first leaderboard with anyone on it, or else the last, which is wins against bots."""
    return next((board for board in boards[:-1] if board.rows.exists()), boards[-1])


@prepared
def _anyone_rated(game_key: str, since: datetime) -> QuerySet[Any]:
    return _ratings(game_key, False, since).order_by().values_list("player")[:1]


@prepared
def _anyone_tallied(game_key: str, period: str, opponents: str) -> QuerySet[Any]:
    return _tallies(game_key, False, period, opponents).order_by().values_list("player")[:1]


def _active_since() -> datetime:
    return timezone.now() - timedelta(days=settings.CARDSITE_IDLE_DAYS)


def _ratings(game_key: str, of_bots: bool, since: datetime) -> QuerySet[Any]:
    return _of_active_players(Rating, game_key, of_bots).filter(last_played_at__gte=since)


def _tallies(game_key: str, of_bots: bool, period: str, opponents: str) -> QuerySet[Any]:
    return _of_active_players(Tally, game_key, of_bots).filter(period=period, opponents=opponents)


def _of_active_players(model: type[Rating | Tally], game_key: str, of_bots: bool) -> QuerySet[Any]:
    """Filter with a join, because a list of excluded players would grow with every deleted
    guest."""
    return model.objects.filter(
        game_key=game_key, player__is_active=True, player__is_guest=False, player__is_bot=of_bots
    )
