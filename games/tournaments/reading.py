"""Finding tournaments, and reading one."""

import threading
from collections.abc import Sequence
from typing import Any

from cachetools import TTLCache
from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from games.models import Player
from games.prepared import prepared
from games.records import visibility
from games.records.matches import blocked_ids, id_of
from games.tournaments.history import with_organiser
from games.tournaments.models import Entrant, State, Status, Tournament
from games.tournaments.models.tournament import UNFINISHED
from games.tournaments.overview import Overview
from games.transactions import snapshot

_overviews: TTLCache[str, Overview] = TTLCache(maxsize=32, ttl=60)
"""A cached overview is used only after a query has confirmed its version."""
_lock = threading.Lock()


def read_tournament(tournament_id: str) -> Overview:
    """Read a tournament. Any player who has its address may, even if it is private."""
    with _lock:
        known = _overviews.get(tournament_id)
    if known and _version(tournament_id) == [known.tournament.version]:
        return known
    with snapshot():
        overview = Overview(with_organiser(tournament_id))
    with _lock:
        _overviews[tournament_id] = overview
    return overview


@prepared
def _version(tournament_id: str) -> QuerySet[Tournament, int]:
    return Tournament.objects.filter(pk=tournament_id).values_list("version", flat=True)


def listed_for(viewer: Player | None) -> QuerySet[Tournament]:
    """The tournaments that may be listed for the viewer, with `entrant_count` and `is_entered`."""
    return _described(id_of(viewer)).filter(visibility.listed_among(Q(), viewer, has_part))


def _described(viewer_id: int) -> QuerySet[Tournament]:
    entrants = Entrant.objects.filter(tournament=OuterRef("pk")).exclude(state=State.REMOVED)
    count = entrants.order_by().values("tournament").annotate(count=Count("pk")).values("count")
    own = entrants.filter(player=viewer_id, state=State.ENTERED)
    return Tournament.objects.select_related("organiser").annotate(
        entrant_count=Coalesce(Subquery(count), 0), is_entered=Exists(own)
    )


def has_part(player: Player | int) -> Q:
    entered = Entrant.objects.filter(tournament=OuterRef("pk"), player=player)
    return Q(organiser=player) | Q(Exists(entered))


def upcoming(viewer: Player | None) -> QuerySet[Tournament]:
    return offered_to(id_of(viewer))


def offered_to(viewer_id: int) -> QuerySet[Tournament]:
    """The tournaments that haven't ended: the viewer's own first, and then the soonest.

    As with open tables, those organised by someone whom the viewer has blocked are left out.
    """
    is_public = visibility.listed_among(Q(), None, has_part)
    is_offered = is_public & ~Q(organiser__in=blocked_ids(viewer_id))
    not_ended: Any = _described(viewer_id).filter(status__in=UNFINISHED)
    offered = not_ended.filter(is_offered | has_part(viewer_id))
    soonest = F("starts_at").asc(nulls_last=True)
    return offered.order_by("-is_entered", "status", soonest, "-created_at")  # type: ignore[no-any-return]


def ended(viewer: Player | None) -> QuerySet[Tournament]:
    """The ended tournaments, latest first.

    A cancelled one is listed only for those who took part.
    """
    is_shown = Q(status=Status.FINISHED)
    if viewer:
        is_shown |= Q(status=Status.CANCELLED) & has_part(viewer)
    return listed_for(viewer).filter(is_shown).order_by("-ended_at")


def won_by(player: Player) -> Q:
    return Q(pk__in=player.tournament_entries.filter(has_won=True).values("tournament"))


def with_winners(tournaments: Sequence[Tournament]) -> list[tuple[Tournament, list[Player]]]:
    won = Entrant.objects.filter(tournament__in=tournaments, has_won=True).select_related("player")
    return [(each, [w.player for w in won if w.tournament_id == each.pk]) for each in tournaments]
