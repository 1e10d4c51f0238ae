"""Becoming a guest, and keeping a guest's account."""

from typing import Any

from django import forms
from django.contrib.auth import password_validation
from django.contrib.auth.forms import UsernameField
from django.utils.translation import gettext_lazy as _

from games.accounts import guests, sign_ups
from games.engine.errors import Refused
from games.models import Player
from games.models.refusals import validation_error


class GuestForm(forms.Form):
    name = UsernameField(
        required=False,
        label=_("Your name"),
        help_text=_("The others will see it. Leave it empty, and you get a number."),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["name"].widget.attrs |= {"autocomplete": "nickname", "autocapitalize": "words"}

    def create(self, browser: str = "") -> Player | None:
        """None if the form has errors."""
        try:
            return (
                guests.create_guest(self.cleaned_data["name"], browser) if self.is_valid() else None
            )
        except forms.ValidationError as error:
            self.add_error("name", error)
            return None


class ClaimForm(forms.Form):
    name = UsernameField(
        required=False, label=_("Name"), help_text=_("You log in with it. You can change it now.")
    )
    password = forms.CharField(
        label=_("Password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
        help_text=_("At least 8 characters, and not a common one."),
    )

    def __init__(self, guest: Player, data: Any = None) -> None:
        super().__init__(data, initial={"name": guest.name})
        self.guest = guest

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        name = self.cleaned_data.get("name") or self.guest.name
        password_validation.validate_password(password, Player(name=name))
        return password

    def claim(self, invitation: str = "") -> Player | None:
        """Claim the account, or return None if the form has errors.

        It works on a copy of the guest, so that a refusal leaves the original unchanged.
        """
        if self.guest.is_guest:
            sign_ups.check(invitation)
        if not self.is_valid():
            return None
        player, data = Player.objects.get(pk=self.guest.pk), self.cleaned_data
        try:
            guests.claim(player, data["password"], data["name"], invitation)
        except forms.ValidationError as error:
            self.add_error("name", error)
        except sign_ups.REFUSALS:
            raise  # These aren't errors in the form, so the caller reports them.
        except Refused as refusal:
            self.add_error(None, validation_error(refusal))
        return None if self.errors else player
