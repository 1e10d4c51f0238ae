"""The export's sections on the player's ratings, records and leaderboard rows."""

from collections.abc import Iterator

from django.db.models import F

from games.accounts.export import exports
from games.models import Player, Rating, Record, Tally

GAME = {"game": F("game_key")}


@exports("ratings", Rating)
def ratings(player: Player) -> Iterator[object]:
    own = Rating.objects.filter(player=player).order_by("game_key")
    return iter(own.values("points", "mu", "sigma", "matches", "last_played_at", **GAME))


@exports("records", Record)
def records(player: Player) -> Iterator[object]:
    own = Record.objects.filter(player=player).order_by("game_key")
    return iter(own.values("won", "tied", "lost", "counters", **GAME))


@exports("boards", Tally)
def boards(player: Player) -> Iterator[object]:
    own = Tally.objects.filter(player=player).order_by("game_key", "period", "opponents")
    return iter(own.values("period", "opponents", "wins", "played", **GAME))
