"""Rock Paper Scissors. `Game` and `Player` work without Django."""

from games.rps.public import Game, Player

__all__ = ["Game", "Player"]
