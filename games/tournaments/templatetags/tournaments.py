"""What the home page, profiles and tables show of tournaments."""

from datetime import timedelta
from typing import Any

from django import template
from django.db.models import QuerySet
from django.utils import timezone

from games.models import Match, Player
from games.models.sources import Source
from games.prepared import prepared
from games.records.matches import id_of
from games.tournaments import reading
from games.tournaments.models import Entrant, Status, Tournament

register = template.Library()
MOST_ON_HOME, MOST_ON_PROFILE = 5, 20
JUST_ENDED = timedelta(minutes=1)


@register.inclusion_tag("tournaments/upcoming.html")
def upcoming_tournaments(user: Any) -> dict[str, Any]:
    viewer = user if isinstance(user, Player) else None
    return {"upcoming": _upcoming(id_of(viewer))}


@prepared
def _upcoming(viewer_id: int) -> QuerySet[Tournament]:
    return reading.offered_to(viewer_id)[:MOST_ON_HOME]


@prepared
def _any_win(player_id: int) -> QuerySet[Entrant, Any]:
    return Entrant.objects.filter(player=player_id, has_won=True).order_by().values_list("pk")[:1]


@register.inclusion_tag("tournaments/wins.html")
def tournament_wins(user: Any, player: Player) -> dict[str, Any]:
    if not _any_win(player.pk):
        return {"wins": [], "count": 0}
    won = reading.ended(user if isinstance(user, Player) else None).filter(reading.won_by(player))
    shown = list(won[:MOST_ON_PROFILE])
    return {"wins": shown, "count": won.count() if len(shown) == MOST_ON_PROFILE else len(shown)}


@register.inclusion_tag("tournaments/way_back.html")
def way_back_to_tournament(user: Any, match: Match) -> dict[str, Any]:
    """Without JavaScript, a result page cannot learn of a new round, so it goes to a page that
    can."""
    has_just_ended = match.finished_at and timezone.now() - match.finished_at < JUST_ENDED
    if match.source != Source.TOURNAMENT or match.is_slow or not has_just_ended:
        return {}
    playing = Tournament.objects.filter(status=Status.PLAYING, rounds__pairings__match=match)
    is_own = isinstance(user, Player) and match.has_player(user)
    return {"tournament": playing.first() if is_own else None}
