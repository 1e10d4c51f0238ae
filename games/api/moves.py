"""A move from a program, whether it was posted or sent over the socket."""

import re

from django.utils.translation import gettext as _
from rest_framework.exceptions import ValidationError

from games.api.details import detail_of
from games.api.move_reader import reader_for
from games.api.serializers.match_inputs import NewMove
from games.engine.errors import IllegalMove, Refused
from games.forms.moves import game_of
from games.models import Player
from games.tables.play import play


def make_move(match_id: str, player: Player, data: object) -> None:
    game, given = game_of(match_id), NewMove.read(data)
    turn = _read_turn(given["turn"])
    try:
        play(match_id, player, turn, reader_for(tuple(game.rules.move_types)).read(given["move"]))
    except Refused as refusal:
        if type(refusal) in (Refused, IllegalMove):
            raise ValidationError({"move": [detail_of(refusal)]}) from None
        raise


def _read_turn(given: object) -> int | None:
    if given in (None, ""):
        return None
    if not re.fullmatch("[0-9]{1,100}", str(given)):
        message = _("Send it back as the match gave it.")
        raise ValidationError({"turn": [message]}, "invalid_turn")
    return int(str(given))
