"""A move from a program, whether it was posted or sent over the socket."""

from typing import get_args, get_origin

from django.utils.datastructures import MultiValueDict
from rest_framework.exceptions import ValidationError

from games.api.inputs import NewMove
from games.api.shapes import members
from games.engine.errors import IllegalMove, Refused, quoted
from games.engine.records import read_object
from games.engine.rules import AnyRules
from games.models import Match, Player
from games.web.moves import submit_move


def make_move(match_id: str, player: Player, data: object) -> None:
    """Check the JSON's shape, and hand it to the form that the game's page posts to."""
    rules = Match.objects.only("game_key").get(pk=match_id).game.rules
    given = NewMove.read(data)
    if type(given["turn"]) not in (str, int, type(None)):
        raise ValidationError({"turn": ["Send it back as the match gave it."]})
    turn = [] if given["turn"] is None else [str(given["turn"])]
    try:
        fields = _form_fields(rules, given["move"]) | {"turn": turn}
        submit_move(match_id, player, MultiValueDict({k: v for k, v in fields.items() if v}))
    except Refused as refusal:
        if type(refusal) in (Refused, IllegalMove):
            raise ValidationError({"move": [str(refusal)]}) from None
        raise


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
        if value is not None:
            if not fits:
                raise Refused(f"A move's {key} must be {name}, not {quoted(value)}.")
            fields[key] = value if type(value) is list else [str(value)]
    return fields
