from typing import Any

from django.db.models import Count, F, Q, QuerySet, Window
from django.db.models.functions import Rank

from games.models import Player
from games.models.match import Status
from games.models.seat import Outcome
from games.registry import Game


def by_wins(game: Game) -> QuerySet[Player, Any]:
    """Everyone who has finished a match of this game. Equal wins share a rank, across pages too."""
    return (
        Player.objects.filter(
            is_active=True, seats__match__game_key=game.key, seats__match__status=Status.FINISHED
        )
        .values("pk", "name")
        .annotate(played=Count("seats"), wins=Count("seats", filter=Q(seats__outcome=Outcome.WON)))
        .annotate(rank=Window(Rank(), order_by=F("wins").desc()))
        .order_by("-wins", "played", "name_key")
    )
