from games.admin import matches, players

__all__ = ["matches", "players"]
