from games.rooms.models.chat import Line
from games.rooms.models.hands import Hand, Opening, Share
from games.rooms.models.members import Member, Request, State, Transfer
from games.rooms.models.room import Kind, Room, Status

__all__ = [
    "Hand",
    "Kind",
    "Line",
    "Member",
    "Opening",
    "Request",
    "Room",
    "Share",
    "State",
    "Status",
    "Transfer",
]
