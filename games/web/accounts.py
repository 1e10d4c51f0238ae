"""Signing up, logging in, changing a password and deleting an account."""

import re
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login, logout
from django.contrib.auth import views as auth
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.mixins import LoginRequiredMixin
from django.contrib.messages.views import SuccessMessageMixin
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.utils.decorators import method_decorator
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.generic import FormView

from games.accounts import guests
from games.accounts.services import PASSWORD_BACKEND, delete_account
from games.forms import passwords
from games.forms.accounts import LogInForm, PasswordForm, SignUpForm
from games.limits import LOG_IN, SIGN_UP, limited
from games.models import Player, SiteSettings
from games.second_factor.services import awaits_code
from games.shortcuts import viewer
from games.web.guests import for_full_accounts, is_unwarned_guest
from games.web.pending import resume
from games.web.second_factor import ask_for_code
from games.web.sign_ups import AdmissionMixin


@method_decorator([sensitive_post_parameters(), never_cache, limited(SIGN_UP)], name="dispatch")
class SignUp(AdmissionMixin, FormView[SignUpForm]):
    """The sign-up page, which is also where an invitation's link leads."""

    form_class = SignUpForm
    template_name = "accounts/signup.html"

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if (player := viewer(request)) and player.is_guest:
            return redirect(self.onward_to("claim"))  # So that they keep their matches.
        return super().dispatch(request, *args, **kwargs)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        is_invited = bool(self.invitation.strip())
        return super().get_context_data(
            next=self.get_redirect_url(), is_invited=is_invited, **kwargs
        )

    def form_valid(self, form: SignUpForm) -> HttpResponse:
        player = form.create(self.invitation)
        if player is None:
            return self.form_invalid(form)
        login(self.request, player, PASSWORD_BACKEND)
        return resume(self.request, HttpResponseRedirect(self.get_success_url()))


@method_decorator(limited(LOG_IN), name="dispatch")
class LogIn(auth.LoginView):
    form_class = LogInForm
    template_name = "accounts/login.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        is_for_a_table = re.fullmatch(r"/matches/\w+/(join/)?", self.get_redirect_url())
        return super().get_context_data(
            sends_mail=settings.CARDSITE_SENDS_MAIL,
            admits_guests=SiteSettings.current().admits_guests,
            # A guest who is shut out was sent here from their own table, and isn't invited.
            is_invited=bool(is_for_a_table and viewer(self.request) is None),
            **kwargs,
        )

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        if is_unwarned_guest(self.request):
            return self.form_invalid(form)  # The page is shown again, with the warning.
        before = viewer(self.request)
        response = super().form_valid(form)
        if before and before.is_guest:
            guests.abandon(before)
        return resume(self.request, response)


class LogOut(auth.LogoutView):
    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if is_unwarned_guest(request):
            return render(request, "accounts/logout.html")
        before = viewer(request)
        response = super().post(request, *args, **kwargs)
        if before and before.is_guest:
            guests.abandon(before)
        return response


@method_decorator([for_full_accounts, limited(LOG_IN)], name="dispatch")
class ChangePassword(SuccessMessageMixin[Any], auth.PasswordChangeView):
    form_class = passwords.ChangeForm
    template_name = "accounts/password.html"
    success_url = reverse_lazy("home")
    success_message = _("Your password is changed.")


@method_decorator([sensitive_post_parameters(), limited(LOG_IN)], name="dispatch")
class DeleteAccount(LoginRequiredMixin, FormView[PasswordForm]):
    form_class = PasswordForm
    template_name = "accounts/delete.html"

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if (player := viewer(request)) and awaits_code(player):
            return ask_for_code(request)
        return super().dispatch(request, *args, **kwargs)

    def get_form_kwargs(self) -> dict[str, Any]:
        return {"player": self.request.user, **super().get_form_kwargs()}

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        is_only_admin = list(Player.objects.admins()[:2]) == [self.request.user]
        return super().get_context_data(is_only_admin=is_only_admin, **kwargs)

    def form_valid(self, form: PasswordForm) -> HttpResponse:
        delete_account(form.player)
        logout(self.request)
        messages.success(self.request, _("Your account is deleted."))
        return redirect("home")
