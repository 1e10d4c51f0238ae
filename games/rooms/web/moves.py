"""A move from a room's page, whether it was posted or sent over the socket."""

from django.utils.datastructures import MultiValueDict

from games.engine.errors import Refused
from games.engine.translation import gettext_lazy as _
from games.forms.moves import read_move
from games.models import Player
from games.registry import GAMES
from games.rooms.models import Hand
from games.tables.errors import StaleTurn
from games.tables.play import play


def submit_move(
    room_id: str, player: Player, sent: MultiValueDict[str, str], latest: Hand | None = None
) -> None:
    """Play a move in the hand that it names, so that a late tap can't land in the next hand.

    Passing the `latest` hand saves a query.
    """
    match_id = sent.get("match", "")
    if not (latest and latest.match_id == match_id) and not _is_hand_of(room_id, match_id):
        raise Refused(_("That move wasn't made for a hand of this room."), code="no_such_hand")
    try:
        play(match_id, player, *read_move(GAMES["poker"], sent))
    except StaleTurn as refusal:
        if refusal.code == "match_over":
            raise StaleTurn(_("That hand is over."), code=refusal.code) from None
        raise


def _is_hand_of(room_id: str, match_id: str) -> bool:
    return match_id.isprintable() and Hand.objects.filter(room=room_id, match=match_id).exists()
