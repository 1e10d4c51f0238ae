"""The installed games. Each registers itself from its app config."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from django import forms

from games.engine.records import Json
from games.engine.rules import AnyRules

if TYPE_CHECKING:
    from games.models import FactRow, Match


class MoveForm(forms.Form):
    """Reads a move from a page or a socket. Whether it is legal is for the rules to say."""

    turn = forms.IntegerField(
        error_messages=dict.fromkeys(
            ["required", "invalid"], "The move doesn't say which turn it is for. Reload the page."
        )
    )

    def move(self) -> object:
        raise NotImplementedError


@dataclass(frozen=True)
class Game:
    key: str
    """The app's label, and the name of its folders of templates and static files."""
    title: str
    rules: AnyRules
    judge: Callable[[Json], Json]
    """Turns a referee record into its verdict."""
    fact_tables: tuple[type["FactRow"], ...]
    move_form: type[MoveForm]
    score_sheet: Callable[["Match"], Any] | None = None
    """Public figures from earlier rounds, for a game whose view doesn't hold them."""


GAMES: dict[str, Game] = {}


def register(game: Game) -> None:
    GAMES[game.key] = game
