"""The referee page's form for a match of Rock Paper Scissors."""

from dataclasses import replace
from itertools import zip_longest
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.forms.base import option_field
from games.models.refusals import as_validation_error
from games.registry import RefereeForm
from games.rps.referee import Entrant, decide, read_name
from games.rps.rules import MOST_ROUNDS
from games.rps.state import RpsOptions, Sign
from games.rps.throw_reader import read_throws


class NameField(forms.CharField):
    def clean(self, value: Any) -> str:
        with as_validation_error():
            return read_name(super().clean(value))


class ChoicesField(forms.CharField):
    widget = forms.Textarea({"rows": 2, "placeholder": _("rock, paper, scissors")})

    def clean(self, value: Any) -> list[Sign]:
        with as_validation_error():
            return read_throws(super().clean(value))


class MatchForm(RefereeForm):
    first_name = NameField(label=_("First player"))
    first_choices = ChoicesField(label=_("First player's choices"))
    second_name = NameField(label=_("Second player"))
    second_choices = ChoicesField(label=_("Second player's choices"))
    wins = option_field(RpsOptions.declared()["wins"])
    lead = option_field(RpsOptions.declared()["lead"])

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        if not self.errors:
            self.entrants = [
                Entrant(given[f"{which}_name"], given[f"{which}_choices"])
                for which in ("first", "second")
            ]
            options = RpsOptions.read({key: given[key] for key in ("wins", "lead") if given[key]})
            with as_validation_error():
                self.verdict = decide(self.entrants[0], self.entrants[1], options)
        return given

    @property
    def leader(self) -> Entrant | None:
        """Who had won more rounds when judging stopped."""
        first, second = self.verdict.state.score
        return None if first == second else self.entrants[second > first]

    @property
    def score(self) -> str:
        """The greater number first, as it is said after the leader's name."""
        return "\u2013".join(map(str, sorted(self.verdict.state.score, reverse=True)))

    @property
    def stopped_first(self) -> Entrant:
        return min(self.entrants, key=lambda entrant: len(entrant.choices))

    @property
    def reached_last_round(self) -> bool:
        return len(self.verdict.state.played) == MOST_ROUNDS

    @property
    def shorter_match(self) -> int | None:
        """A smaller number of wins, by which the leader would have won outright."""
        state = self.verdict.state
        wins: int = max(state.score)
        if not self.leader or wins >= state.options.wins:
            return None
        verdict = decide(self.entrants[0], self.entrants[1], replace(state.options, wins=wins))
        return wins if verdict.winner == self.leader.name and not verdict.forfeit else None

    @property
    def uncounted(self) -> list[tuple[int, tuple[Sign | None, ...]]]:
        """The rounds that were typed but not played, each with its number."""
        rounds = zip_longest(*(entrant.choices for entrant in self.entrants))
        return list(enumerate(rounds, 1))[len(self.verdict.state.played) :]
