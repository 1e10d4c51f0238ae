"""A move from a page, whether it was posted or sent over the socket."""

from django.utils.datastructures import MultiValueDict

from games.engine.errors import Refused
from games.models import Match, Player
from games.tables.play import play


def submit_move(match_id: str, player: Player, fields: MultiValueDict[str, str]) -> None:
    form = Match.objects.only("game_key").get(pk=match_id).game.move_form(fields)
    if not form.is_valid():
        raise Refused(next(iter(form.errors.values()))[0])
    play(match_id, player, form.cleaned_data["turn"], form.move())
