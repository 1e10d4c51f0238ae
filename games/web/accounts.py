"""Signing up, logging in, changing a password and deleting an account."""

import re
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login, logout
from django.contrib.auth import views as auth
from django.contrib.auth.forms import AuthenticationForm, BaseUserCreationForm, UsernameField
from django.contrib.auth.mixins import LoginRequiredMixin
from django.contrib.messages.views import SuccessMessageMixin
from django.db import IntegrityError, transaction
from django.http import HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.urls import reverse_lazy
from django.utils.decorators import method_decorator
from django.views.decorators.debug import sensitive_post_parameters
from django.views.generic import FormView

from games.models import Player
from games.models.names import NAME_LENGTH, validate_name
from games.models.player import NAME_TAKEN
from games.tables.accounts import delete_account
from games.web import passwords
from games.web.limits import LOG_IN, SIGN_UP, limited

PASSWORD_BACKEND = "django.contrib.auth.backends.ModelBackend"


def email_field() -> forms.EmailField:
    return forms.EmailField(
        required=False,
        max_length=254,
        label="E-mail address (optional)",
        help_text="Only to send you a link if you forget your password. No player sees it.",
    )


class SignUpForm(BaseUserCreationForm[Player]):
    name = UsernameField(help_text=f"{NAME_LENGTH} Other players will see it.")
    email = email_field()

    field_order = ("name", "password1", "password2", "email")

    class Meta:
        model = Player
        fields = ["name", "email", "is_bot"]
        labels = {"is_bot": "This account is for a bot"}
        help_texts = {"is_bot": "For a program that you write. This can't be changed later."}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].help_text = "At least 8 characters, and not a common one."
        self.fields["password2"].label = "Password again"
        self.fields["password2"].help_text = ""
        if not settings.CARDSITE_SENDS_MAIL:
            del self.fields["email"]

    def clean_name(self) -> str:
        """Ahead of the model's validators, which would say "too long" twice."""
        name: str = self.cleaned_data["name"]
        validate_name(name)
        return name

    def create(self) -> Player | None:
        """None if the form has errors, as when someone took the name after it was checked."""
        if not self.is_valid():
            return None
        player = self.save(commit=False)  # Hashing is slow, so it stays outside the transaction.
        try:
            with transaction.atomic():
                player.save()
        except IntegrityError:
            self.add_error("name", NAME_TAKEN)
            return None
        return player


class LogInForm(AuthenticationForm):
    error_messages = {
        **AuthenticationForm.error_messages,
        "invalid_login": "That name and password don't match.",
    }

    def get_invalid_login_error(self) -> forms.ValidationError:
        """Only someone who knows the password is told of a suspension."""
        name, password = self.cleaned_data["username"], self.cleaned_data["password"]
        suspended = Player.objects.named(name).filter(is_active=False).first()
        if suspended and suspended.check_password(password):
            return forms.ValidationError("An admin has suspended this account.", code="inactive")
        return super().get_invalid_login_error()


class PasswordForm(forms.Form):
    password = forms.CharField(
        strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"})
    )

    def __init__(self, player: Player, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.player = player

    def clean_password(self) -> None:
        if not self.player.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError("That isn't your password.")


@method_decorator([sensitive_post_parameters(), limited(SIGN_UP)], name="dispatch")
class SignUp(auth.RedirectURLMixin, FormView[SignUpForm]):
    form_class = SignUpForm
    template_name = "accounts/signup.html"
    next_page = "home"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(next=self.get_redirect_url(), **kwargs)

    def form_valid(self, form: SignUpForm) -> HttpResponse:
        player = form.create()
        if player is None:
            return self.form_invalid(form)
        login(self.request, player, PASSWORD_BACKEND)
        return HttpResponseRedirect(self.get_success_url())


@method_decorator(limited(LOG_IN), name="dispatch")
class LogIn(auth.LoginView):
    form_class = LogInForm
    template_name = "accounts/login.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(
            sends_mail=settings.CARDSITE_SENDS_MAIL,
            is_invited=bool(re.fullmatch(r"/matches/\w+/(join/)?", self.get_redirect_url())),
            **kwargs,
        )


@method_decorator(limited(LOG_IN), name="dispatch")
class ChangePassword(SuccessMessageMixin[Any], auth.PasswordChangeView):
    form_class = passwords.ChangeForm
    template_name = "accounts/password.html"
    success_url = reverse_lazy("home")
    success_message = "Your password is changed."


@method_decorator([sensitive_post_parameters(), limited(LOG_IN)], name="dispatch")
class DeleteAccount(LoginRequiredMixin, FormView[PasswordForm]):
    form_class = PasswordForm
    template_name = "accounts/delete.html"

    def get_form_kwargs(self) -> dict[str, Any]:
        return {"player": self.request.user, **super().get_form_kwargs()}

    def form_valid(self, form: PasswordForm) -> HttpResponse:
        delete_account(form.player)
        logout(self.request)
        messages.success(self.request, "Your account is deleted.")
        return redirect("home")
