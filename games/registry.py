"""The installed games. Each registers itself from its app config."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING, Any

from django import forms
from django.apps import apps
from django.urls import URLPattern
from django.utils.datastructures import MultiValueDict

from games.engine.coach import Coach
from games.engine.options import Options
from games.engine.reading import Json
from games.engine.rules import AnyRules, DealtFact, Fact, Variant
from games.engine.translation import gettext_lazy as _
from games.engine.translation import pgettext_lazy

if TYPE_CHECKING:
    from games.models import FactRow, Match


class MoveForm(forms.Form):
    """Reads a move from a page or a socket. Whether it is legal is for the rules to say."""

    # A page is given a turn number only on its own turn, so a delayed tap can't become a move.
    turn = forms.IntegerField(
        required=False, error_messages={"invalid": _("The move doesn't say which turn it is for.")}
    )

    def clean(self) -> dict[str, Any]:
        if isinstance(self.data, MultiValueDict):
            for name, field in self.fields.items():
                takes_many = isinstance(field.widget, forms.MultipleHiddenInput)
                if len(self.data.getlist(name)) > 1 and not takes_many:
                    message = _("A move has only one %(field)s.") % {"field": name}
                    self.add_error(name, forms.ValidationError(message, "repeated_field"))
        return self.cleaned_data

    def move(self) -> object:
        raise NotImplementedError


class RefereeForm(forms.Form):
    """Reads a game as people would type it. A valid one has a `verdict`."""

    use_required_attribute = False  # The page sends every game's fields, though most are empty.

    verdict: Any
    understood: Any = None
    """What was read, if the game's `verdict.html` can show it even when there is no verdict."""


@dataclass(frozen=True)
class Game:
    key: str
    """The app's label, and the name of its folders of templates and static files."""
    title: str
    rules: AnyRules
    move_form: type[MoveForm]
    judge: Callable[[Json], Json] | None = None
    """Turns a referee record into its verdict."""
    count_figures: Callable[["Match"], Iterable[tuple[int, str, int]]] = lambda match: ()
    """What a match adds to its players' statistics, as (seat id, counter, amount)."""
    describe_figures: Callable[[Counter[str]], dict[str, str]] = lambda counters: {}
    """Turns a player's counters into the labelled figures on their profile."""
    referee_form: type[RefereeForm] | None = None
    """For the referee page, which shows the verdict with the game's `verdict.html`."""
    coach: Coach[Any, Any] | None = None
    """For reviews, which are shown with the game's `coach.html`."""
    round_name: str = pgettext_lazy("part of a match", "round")
    landmark_name: str = ""
    score_sheet: Callable[["Match", Any], Any] | None = None
    """Public figures from earlier rounds, for a game whose view doesn't hold them."""
    match_urls: tuple[URLPattern, ...] = ()
    """The game's own pages, under a match's address."""
    redeal: Callable[[Sequence[Fact], Any, Random], Sequence[Fact]] | None = None
    """Rewrites a round's facts, dealing afresh everything that one seat's final view doesn't show.

    A game that keeps secrets has no undo or forks without it. The facts must stay in the same
    order.
    """
    round_alone: Callable[[Any, Sequence[Fact]], tuple[Options, Sequence[Fact]]] | None = None
    """Takes a match's options and one round's deal, and returns those for a match of only that
    round.

    Without it, a round that is played again is followed by the rest of the match.
    """

    @cached_property
    def fact_tables(self) -> list[type["FactRow"]]:
        models: Iterable[Any] = apps.get_app_config(self.key).get_models()
        return [model for model in models if hasattr(model, "fact")]

    @cached_property
    def deals_cards(self) -> bool:
        return any(issubclass(table.fact, DealtFact) for table in self.fact_tables)

    @property
    def featured_variants(self) -> list[Variant]:
        return [variant for variant in self.rules.variants if variant.featured]

    @property
    def other_variants(self) -> list[Variant]:
        return [variant for variant in self.rules.variants if not variant.featured]


GAMES: dict[str, Game] = {}


def register(game: Game) -> None:
    GAMES[game.key] = game
