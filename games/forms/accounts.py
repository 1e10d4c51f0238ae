"""Signing up, logging in, and proving that an account is one's own."""

from typing import Any
from uuid import uuid4

from django import forms
from django.conf import settings
from django.contrib.auth.forms import (
    AuthenticationForm,
    BaseUserCreationForm,
    PasswordResetForm,
    UsernameField,
)
from django.db import IntegrityError
from django.utils.translation import get_language

from games.accounts import sign_ups
from games.accounts.tasks import send_reset_mail
from games.engine.translation import gettext_lazy as _
from games.models import Player
from games.models.names import NAME_LENGTH, validate_name
from games.models.player import NAME_TAKEN
from games.transactions import writing


def email_field() -> forms.EmailField:
    return forms.EmailField(
        required=False,
        max_length=254,
        label=_("E-mail address (optional)"),
        help_text=_("For a lost password, and for notifications if you ask. No player sees it."),
    )


class SignUpForm(BaseUserCreationForm[Player]):
    name = UsernameField(
        label=_("Name"),
        help_text=_("%(length_rule)s Other players will see it.") % {"length_rule": NAME_LENGTH},
    )
    email = email_field()

    field_order = ("name", "password1", "password2", "email")

    class Meta:
        model = Player
        fields = ["name", "email", "is_bot"]
        labels = {"is_bot": _("This account is for a bot")}
        help_texts = {"is_bot": _("For a program that you write. This can't be changed later.")}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].help_text = _("At least 8 characters, and not a common one.")
        self.fields["password2"].label = _("Password again")
        self.fields["password2"].help_text = ""
        if not settings.CARDSITE_SENDS_MAIL:
            del self.fields["email"]

    def clean_name(self) -> str:
        """Validate the name before the model's validators do, which would say "too long" twice."""
        name: str = self.cleaned_data["name"]
        validate_name(name)
        return name

    def add_error(self, field: str | None, error: Any) -> None:
        """A taken name has one code, whether a field, a constraint or the database found it."""
        super().add_error(field, error)
        for each in self.errors.as_data().get("name", []):
            if each.message == NAME_TAKEN:
                each.code = "name_taken"

    def create(self, invitation: str = "") -> Player | None:
        """Make the account, or return None if the form has errors, as when the name was just taken.

        Someone who may not join is refused first, and so doesn't learn which names are taken.
        """
        sign_ups.check(invitation)
        if not self.is_valid():
            return None
        player = self.save(commit=False)  # Hashing is slow, so it stays outside the transaction.
        try:
            with writing():
                player.save()
                sign_ups.admit(player, invitation)
        except IntegrityError:
            self.add_error("name", player.name_clash() or NAME_TAKEN)
            return None
        return player


class LogInForm(AuthenticationForm):
    error_messages = {
        **AuthenticationForm.error_messages,
        "invalid_login": _("That name and password don't match."),
    }

    def get_invalid_login_error(self) -> forms.ValidationError:
        """Only someone who knows the password is told of a suspension."""
        name, password = self.cleaned_data["username"], self.cleaned_data["password"]
        suspended = Player.objects.named(name).filter(is_active=False).first()
        if suspended and suspended.check_password(password):
            return forms.ValidationError(_("An admin has suspended this account."), code="inactive")
        return super().get_invalid_login_error()


class PasswordForm(forms.Form):
    password = forms.CharField(
        label=_("Password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, player: Player, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.player = player
        if player.is_guest:
            del self.fields["password"]  # A guest has none.

    def clean_password(self) -> None:
        if not self.player.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError(_("That isn't your password."), "wrong_password")


class EmailForm(PasswordForm):
    """It asks for the password, because whoever sets the address can take the account over."""

    email = email_field()
    field_order = ("email", "password")

    def save(self) -> None:
        self.player.email = self.cleaned_data["email"]
        self.player.save(update_fields=["email"])


class AskForResetForm(PasswordResetForm):
    email = forms.EmailField(
        label=_("E-mail address"),
        max_length=254,
        widget=forms.EmailInput({"autocomplete": "email"}),
    )

    def save(self, *args: Any, **options: Any) -> None:
        """Leave the look-up to a job, so that the response time doesn't reveal whether the address
        is known.
        """
        send_reset_mail.enqueue(
            address=self.cleaned_data["email"],
            subject_template=options["subject_template_name"],
            body_template=options["email_template_name"],
            context=options["extra_email_context"] or {},
            language=get_language(),
            request_id=uuid4().hex,
        )
