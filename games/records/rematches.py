"""What a viewer may know of the rematches that follow a match."""

from games.models import Match, Player
from games.models.match import Status
from games.records import visibility


def latest(match: Match, viewer: Player | None, *, has_played: bool) -> Match | None:
    """The latest rematch that is on offer or has started, if the viewer may know its address."""
    rematches = match.rematches.exclude(status=Status.ABANDONED, started_at=None)
    if not has_played:
        rematches = rematches.filter(visibility.listed_for(viewer))
    return rematches.order_by("created_at").last()


def offered_by(rematch: Match, player: Player) -> list[Player]:
    """Who is offering this player the rematch, apart from anyone whom they have blocked.

    It is empty once the player has declined.
    """
    if not rematch.is_open or rematch.reservations.filter(player=player, is_declined=True).exists():
        return []
    seats = rematch.seats.exclude(player=player).exclude(player__in=player.muted.all())
    return [seat.player for seat in seats.select_related("player") if seat.player]
