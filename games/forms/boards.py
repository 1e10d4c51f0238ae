"""Choosing a leaderboard."""

from django import forms

from games.models.standing import Opponents, Period
from games.records.leaderboards import Board, first_filled, main_boards
from games.registry import Game


class BoardForm(forms.Form):
    """Without `board` or `against`, it chooses the first board that has anyone on it."""

    board = forms.ChoiceField(required=False, choices=[(each, each) for each in ("rating", "wins")])
    against = forms.ChoiceField(required=False, choices=Opponents.choices)
    period = forms.ChoiceField(required=False, choices=Period.choices)
    accounts = forms.ChoiceField(
        required=False, choices=[(each, each) for each in ("people", "bots")]
    )

    def chosen(self, game: Game) -> Board:
        given = self.cleaned_data
        boards = main_boards(
            game, Period(given["period"] or Period.ALL), given["accounts"] == "bots"
        )
        if given["board"] == "rating":
            return boards[0]
        if given["board"] or given["against"] or given["period"]:
            boards = [each for each in boards[1:] if given["against"] in ("", each.opponents)]
        return first_filled(boards)
