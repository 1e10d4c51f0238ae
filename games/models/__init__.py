from games.models.facts import FactRow, Maker, MoveRow, Round
from games.models.match import Match
from games.models.player import Player
from games.models.seat import Seat

__all__ = ["FactRow", "Maker", "Match", "MoveRow", "Player", "Round", "Seat"]
