"""Rock Paper Scissors. `Game` and `Player` work without Django."""

from games.rps.front import Game, Player

__all__ = ["Game", "Player"]
