"""What the site remembers of one player. Private matches count here, but aren't named."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from django.db.models import F, OuterRef, QuerySet, Subquery
from django.db.models.functions import Sign

from games.models import Player, Rating, Record
from games.models.match import Status
from games.models.sources import LISTED_SOURCES
from games.prepared import prepared
from games.records.chart import Chart, draw
from games.records.history import shared_matches
from games.registry import GAMES, Game

CHARTED_MATCHES = 100


@dataclass(frozen=True)
class HeadToHead:
    """How often the viewer placed above, level with, and below the player."""

    ahead: int
    level: int
    behind: int


@dataclass(frozen=True)
class GameProfile:
    game: Game
    record: Record
    rating: Rating | None
    chart: Chart | None
    figures: dict[str, str]
    head_to_head: HeadToHead | None


def profile(player: Player, viewer: Player | None) -> list[GameProfile]:
    records = {each.game_key: each for each in _rows_of(Record, player.pk)}
    ratings = {each.game_key: each for each in _rows_of(Rating, player.pk)}
    meetings = _meetings(viewer, player) if records and viewer and viewer != player else {}
    return [
        GameProfile(
            game,
            records[key],
            ratings.get(key),
            _chart(player, game) if key in ratings else None,
            game.describe_figures(Counter(records[key].counters)),
            meetings.get(key),
        )
        for key, game in GAMES.items()
        if key in records
    ]


@prepared
def _rows_of(model: type[Record | Rating], player_id: int) -> QuerySet[Any]:
    return model.objects.filter(player=player_id)


def _chart(player: Player, game: Game) -> Chart | None:
    seats = player.seats.filter(
        match__game_key=game.key, finished_at__isnull=False, rating_after__isnull=False
    )
    latest = seats.order_by("-finished_at", "-pk")[:CHARTED_MATCHES]
    rows = list(latest.values_list("finished_at", "rating_before", "rating_after"))[::-1]
    if not rows:
        return None
    return draw([rows[0][:2], *((at, after) for at, _, after in rows)])


def _meetings(viewer: Player, player: Player) -> dict[str, HeadToHead]:
    own = viewer.seats.filter(match__in=shared_matches(viewer, player), place__isnull=False)
    theirs = player.seats.filter(match=OuterRef("match")).values("place")
    margin = Sign(Subquery(theirs) - F("place"))
    finished = own.filter(match__source__in=LISTED_SOURCES).exclude(match__status=Status.VOID)
    counts = Counter(finished.order_by().values_list("match__game_key", margin))
    return {key: HeadToHead(counts[key, 1], counts[key, 0], counts[key, -1]) for key, _ in counts}
