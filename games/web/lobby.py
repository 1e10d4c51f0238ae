"""Opening a table. The form is built from the game's declared options."""

from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect

from games.engine.names import split_names
from games.engine.options import Option
from games.engine.rules import Level, Variant
from games.engine.translation import gettext_lazy as _
from games.forms.base import option_field, read_options
from games.forms.clocks import ClockForm
from games.limits import CHALLENGE, NEW_TABLE
from games.models import Match, Player
from games.models.match import LEVELS
from games.models.refusals import refusals_on
from games.registry import Game
from games.shortcuts import PlayerRequest, form_page, game_or_404, posted, variant_or_404
from games.tables.lobby import open_table
from games.web.guests import admits_guests


class TableForm(ClockForm):
    """Nothing is required, so an empty form opens a table with the defaults."""

    private = forms.BooleanField(
        required=False,
        label=_("Private table"),
        help_text=_("It isn't listed. Only people with the link can join or watch."),
    )
    casual = forms.BooleanField(
        required=False, label=_("Casual"), help_text=_("No rating is won or lost.")
    )
    allows_bot_accounts = forms.BooleanField(
        required=False,
        label=_("Let bot accounts join"),
        help_text=_("Programs that other players have written. With one, the match is unrated."),
    )
    checkable = forms.BooleanField(
        required=False,
        label=_("Deals can be checked"),
        help_text=_("Afterwards everyone can see every card that was dealt, folded ones too."),
    )
    will_add_value = forms.BooleanField(required=False)
    invite = forms.CharField(
        required=False,
        max_length=500,
        label=_("Invite by name"),
        help_text=_("With commas between them. Their seats are reserved, and they are told."),
        widget=forms.TextInput({"autocomplete": "off"}),
    )
    bot_level = forms.TypedChoiceField(
        required=False,
        label=_("Bots"),
        choices=[("", _("Easy and medium in turn")), *LEVELS],
        coerce=Level,
        empty_value=None,
    )

    def __init__(self, game: Game, variant: Variant, data: Any = None) -> None:
        super().__init__(data)
        self.game, self.variant = game, variant
        declared = game.rules.options.declared()
        self.fields |= {name: option_field(declared[name]) for name in variant.adjustable}
        self.fields["seats"] = option_field(
            Option(_("Seats"), variant.default_seats, variant.seats)
        )

    @property
    def folded(self) -> list[forms.BoundField]:
        names = [*self.variant.adjustable, "clock", "bot_level", "allows_bot_accounts"]
        if self.game.deals_cards and self.game.rules.keeps_secrets:
            names.append("checkable")
        return [self[name] for name in names]

    def clean_invite(self) -> list[str]:
        return split_names(self.cleaned_data["invite"])

    def clean(self) -> dict[str, Any]:
        self.options = read_options(self.game, self.variant, self.cleaned_data)
        return self.cleaned_data

    def open(self, host: Player, against_bots: bool) -> Match:
        settings = {name: self.cleaned_data[name] for name in self.base_fields}
        seats = self.cleaned_data["seats"] or self.variant.default_seats
        bots = max(0, seats - 1 - len(settings["invite"])) if against_bots else 0
        NEW_TABLE.hit(host)
        if settings["invite"]:
            CHALLENGE.hit(host)
        return open_table(host, self.game, self.options, seats=seats, bots=bots, **settings)


@admits_guests
def new_table(request: PlayerRequest, game_key: str, variant_key: str) -> HttpResponse:
    game = game_or_404(game_key)
    variant = variant_or_404(game, variant_key)
    form = TableForm(game, variant, posted(request))
    if form.is_valid():
        with refusals_on(form):
            return redirect(form.open(request.user, against_bots="against_bots" in request.POST))
    return form_page(
        request, "games/new_table.html", {"form": form, "game": game, "variant": variant}
    )
