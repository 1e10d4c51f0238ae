"""A move from a page, whether it was posted or sent over the socket."""

from dataclasses import fields
from functools import lru_cache
from typing import Any

from django.utils.datastructures import MultiValueDict
from django.utils.translation import get_language

from games.models import Match, Player
from games.models.refusals import cleaned_or_refused
from games.registry import Game, MoveForm
from games.tables.play import play

LONGEST_REMEMBERED = 100
"""Characters, over all of a move's fields."""

Fields = tuple[tuple[str, tuple[str, ...]], ...]


def read_move(game: Game, sent: MultiValueDict[str, str]) -> tuple[int | None, object]:
    """Read a page's move, and return its turn number with it.

    A form is slow beside the rest of a move, and the same few moves come again and again.
    """
    turn = str(sent.getlist("turn")[0]) if len(sent.getlist("turn")) == 1 else ""
    others = tuple((name, tuple(values)) for name, values in sent.lists() if name != "turn")
    if turn.isdecimal() and len(f"{turn}{others}") <= LONGEST_REMEMBERED:
        return int(turn), _remembered(game.move_form, others, get_language())
    return _read(game.move_form(sent))


@lru_cache(maxsize=2000)
def _remembered(form: type[MoveForm], others: Fields, language: str | None) -> object:
    """The language decides how numbers are read. A refusal isn't remembered."""
    return _read(form(MultiValueDict({name: list(values) for name, values in others})))[1]


def _read(form: MoveForm) -> tuple[int | None, object]:
    return cleaned_or_refused(form)["turn"], form.move()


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
