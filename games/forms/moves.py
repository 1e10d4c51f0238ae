"""A move from a page, whether it was posted or sent over the socket."""

from dataclasses import fields
from typing import Any

from django.utils.datastructures import MultiValueDict

from games.engine.errors import Refused
from games.models import Match, Player
from games.registry import Game
from games.tables.play import play


def read_move(game: Game, sent: MultiValueDict[str, str]) -> tuple[int | None, object]:
    """Read a page's move, and return its turn number with it."""
    form = game.move_form(sent)
    if not form.is_valid():
        error = next(iter(form.errors.as_data().values()))[0]
        raise Refused(error.messages[0], code=error.code or "")
    return form.cleaned_data["turn"], form.move()


def game_of(match_id: str) -> Game:
    return Match.objects.only("game_key").get(pk=match_id).game


def submit_move(match_id: str, player: Player, sent: MultiValueDict[str, str]) -> None:
    play(match_id, player, *read_move(game_of(match_id), sent), by_page=True)


def form_fields(move: Any) -> dict[str, list[str]]:
    """A move as its page would send it."""
    values = {field.name: getattr(move, field.name) for field in fields(move)}
    return {
        name: [str(each) for each in value] if isinstance(value, tuple) else [str(value)]
        for name, value in values.items()
        if value is not None
    }
