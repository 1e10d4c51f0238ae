"""Setting an e-mail address, and resetting a password by mail. These pages need a mail server."""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import views as auth
from django.contrib.auth.mixins import LoginRequiredMixin
from django.contrib.messages.views import SuccessMessageMixin
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse_lazy
from django.utils.decorators import method_decorator
from django.utils.translation import gettext_lazy as _
from django.views import View
from django.views.decorators.debug import sensitive_post_parameters
from django.views.generic import FormView

from games.accounts.services import PASSWORD_BACKEND, revoke_tokens
from games.forms import passwords
from games.forms.accounts import AskForResetForm, EmailForm
from games.limits import LOG_IN, RESET, limited
from games.shortcuts import origin
from games.web.guests import for_full_accounts


def with_mail(view_class: type[View]) -> Callable[..., Any]:
    view = view_class.as_view()

    def guarded(request: HttpRequest, **kwargs: str) -> Any:
        if not settings.CARDSITE_SENDS_MAIL:
            raise Http404
        return view(request, **kwargs)

    return guarded


@method_decorator(
    [for_full_accounts, sensitive_post_parameters(), limited(LOG_IN)], name="dispatch"
)
class ChangeEmail(LoginRequiredMixin, FormView[EmailForm]):
    form_class = EmailForm
    template_name = "accounts/email.html"

    def get_form_kwargs(self) -> dict[str, Any]:
        player: Any = self.request.user
        return {**super().get_form_kwargs(), "player": player, "initial": {"email": player.email}}

    def form_valid(self, form: EmailForm) -> HttpResponse:
        form.save()
        if form.player.email:
            messages.success(self.request, _("Your e-mail address is saved."))
        else:
            messages.success(self.request, _("Your e-mail address is removed."))
        return redirect("account")


@method_decorator(limited(RESET), name="dispatch")
class AskForReset(SuccessMessageMixin[Any], auth.PasswordResetView):
    form_class = AskForResetForm
    template_name = "accounts/reset.html"
    subject_template_name = "accounts/reset_subject.txt"
    email_template_name = "accounts/reset_mail.txt"
    success_url = reverse_lazy("login")
    success_message = _(
        "If an account has that address, a link is on its way. It works for an hour."
    )

    def form_valid(self, form: Any) -> HttpResponse:
        self.extra_email_context = {"origin": origin(self.request)}
        return super().form_valid(form)


@method_decorator(limited(LOG_IN), name="dispatch")
class Reset(SuccessMessageMixin[Any], auth.PasswordResetConfirmView):
    form_class = passwords.ResetForm
    template_name = "accounts/reset_confirm.html"
    post_reset_login = True
    post_reset_login_backend = PASSWORD_BACKEND
    success_url = reverse_lazy("home")
    success_message = _("Your password is changed. Other logins and any tokens have been ended.")

    def form_valid(self, form: Any) -> HttpResponse:
        response = super().form_valid(form)
        revoke_tokens(form.user)
        return response
