"""A move from a program, whether it was posted or sent over the socket."""

import re
from typing import get_args, get_origin

from django.utils.datastructures import MultiValueDict
from rest_framework.exceptions import ValidationError

from games.api.serializers.inputs import NewMove
from games.api.shapes import members
from games.engine.errors import IllegalMove, Refused, quoted
from games.engine.reading import Json, read_object
from games.engine.rules import AnyRules
from games.forms.moves import game_of, read_move
from games.models import Player
from games.registry import Game
from games.tables.play import play


def make_move(match_id: str, player: Player, data: object) -> None:
    """Check the JSON's shape, and hand it to the form that the game's page posts to."""
    game, given = game_of(match_id), NewMove.read(data)
    turn = "" if given["turn"] is None else str(given["turn"])
    if not re.fullmatch("[0-9]*", turn):
        raise ValidationError({"turn": ["Send it back as the match gave it."]})
    try:
        fields = _form_fields(game.rules, given["move"])
        number, move = read_move(game, MultiValueDict({"turn": [turn], **fields}))
        _check_none_is_dropped(game, given["move"])
        play(match_id, player, number, move)
    except Refused as refusal:
        if type(refusal) in (Refused, IllegalMove):
            raise ValidationError({"move": [str(refusal.message)]}) from None
        raise


def _check_none_is_dropped(game: Game, sent: Json) -> None:
    """A form drops what a page sends along with every move. A program meant something by it."""
    # It drops a fraction too, which is left for the rules to refuse.
    whole = {key: int(value) if type(value) is float else value for key, value in sent.items()}
    fields = _form_fields(game.rules, whole)
    _, move = read_move(game, MultiValueDict(fields))
    for key in fields:
        if getattr(move, key, None) is None:
            raise Refused(f"This move takes no {key}.")


def _form_fields(rules: AnyRules, move: object) -> dict[str, list[str]]:
    hints = {key: hint for kind in rules.move_types for key, hint in members(kind).items()}
    fields = {}
    for key, value in read_object(move, "A move", may=hints).items():
        hint = hints[key]
        if get_origin(hint) is tuple:
            name, fits = "a list of strings", type(value) is list and {*map(type, value)} <= {str}
        elif int in (hint, *get_args(hint)):
            name, fits = "a number", type(value) in (int, float)  # The rules refuse a fraction.
        else:
            name, fits = "a string", type(value) is str
        if value not in (None, []):
            if not fits:
                raise Refused(f"A move's {key} must be {name}, not {quoted(value)}.")
            fields[key] = value if type(value) is list else [str(value)]
    return fields
