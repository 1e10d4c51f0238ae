"""The pages on which staff set up a second factor, give a code, and manage it."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import segno
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import RedirectURLMixin, redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.decorators import method_decorator
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.generic import FormView

from games.engine.errors import Refused
from games.forms.accounts import PasswordForm
from games.forms.second_factor import CodeForm, SetUpForm
from games.limits import LOG_IN, TooFast, limited
from games.second_factor import codes, services
from games.second_factor.credentials import Credential, credential_of
from games.shortcuts import PlayerRequest, viewer

PENDING_KEY = "second_factor_key"
"""A new key waits in the session, so that a reload shows the same one and no other login sees
it."""


def ask_for_code(request: HttpRequest) -> HttpResponse:
    """Redirect to the page that asks for a code, which then returns here."""
    return redirect_to_login(request.get_full_path(), reverse("second-factor-verify"))


def leads_to_code(login: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Wrap the admin's login page, so that staff who lack only a code are asked for that
    instead."""

    @wraps(login)
    def lead(request: HttpRequest) -> HttpResponse:
        player = viewer(request)
        if request.method == "GET" and player and player.is_on_staff and player.lacks_second_factor:
            return _with_query("second-factor-verify", request)
        return login(request)

    return lead


@never_cache
@login_required
def overview(request: PlayerRequest) -> HttpResponse:
    if not services.is_offered_to(request.user):
        raise PermissionDenied
    return render(request, "second_factor/overview.html", services.status(request.user))


@method_decorator(
    [never_cache, login_required, sensitive_post_parameters(), limited(LOG_IN)], name="dispatch"
)
class Step(RedirectURLMixin, FormView[Any]):
    """A page whose form shows any refusal beside its code field."""

    request: PlayerRequest

    @property
    def credential(self) -> Credential:
        return credential_of(self.request.user)

    def dispatch(self, request: Any, *args: Any, **kwargs: Any) -> Any:
        if not services.is_offered_to(request.user):
            raise PermissionDenied
        return self.detour() or super().dispatch(request, *args, **kwargs)

    def detour(self) -> HttpResponse | None:
        """Where to go instead, if this step makes no sense now."""
        raise NotImplementedError

    def carry_out(self, form: Any) -> HttpResponse:
        raise NotImplementedError

    def form_valid(self, form: Any) -> HttpResponse:
        try:
            return self.carry_out(form)
        except (Refused, TooFast) as refusal:
            form.add_error("code" if "code" in form.fields else None, str(refusal.message))
            return self.form_invalid(form)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(next=self.get_redirect_url(), **kwargs)

    def get_default_redirect_url(self) -> str:
        return reverse("second-factor")


class Verify(Step):
    form_class = CodeForm
    template_name = "second_factor/verify.html"

    def detour(self) -> HttpResponse | None:
        if self.credential.is_enough:
            return redirect(self.get_success_url())
        return None if self.credential.device else _with_query("second-factor-set-up", self.request)

    def carry_out(self, form: CodeForm) -> HttpResponse:
        if services.verify(self.credential, form.cleaned_data["code"]):
            left = services.recovery_codes_left(self.request.user)
            message = ngettext(
                "You have %(count)s recovery code left. If your phone is lost, replace the app.",
                "You have %(count)s recovery codes left. If your phone is lost, replace the app.",
                left,
            )
            messages.warning(self.request, message % {"count": left})
        self.request.session.pop(PENDING_KEY, None)
        return redirect(self.get_success_url())

    def get_default_redirect_url(self) -> str:
        return reverse("admin:index" if self.request.user.is_staff else "second-factor")


class Change(Step):
    """A step that needs the password. If there is an app, the login must also have given a code."""

    form_class = PasswordForm

    def detour(self) -> HttpResponse | None:
        if not self.credential.device:
            return redirect("second-factor")
        return None if self.credential.is_verified else ask_for_code(self.request)

    def get_form_kwargs(self) -> dict[str, Any]:
        return {"player": self.request.user, **super().get_form_kwargs()}

    def show(self, recovery_codes: list[str]) -> HttpResponse:
        """Show the codes without a redirect, which would mean storing them for the next page."""
        context = {"recovery_codes": recovery_codes, "onward": self.get_success_url()}
        return render(self.request, "second_factor/recovery_codes.html", context)

    def already_shown(self) -> HttpResponse:
        """The response to a form that is sent again, as by a reload."""
        message = _("Recovery codes are shown only once. If you didn't save them, make new ones.")
        messages.info(self.request, message)
        return redirect("second-factor")


class SetUp(Change):
    form_class = SetUpForm
    template_name = "second_factor/set_up.html"

    def detour(self) -> HttpResponse | None:
        if self.credential.device:
            if not self.credential.is_verified:
                return ask_for_code(self.request)
            if self.request.method == "POST" and PENDING_KEY not in self.request.session:
                return self.already_shown()
        return None

    @property
    def key(self) -> str:
        return str(self.request.session.setdefault(PENDING_KEY, codes.new_key()))

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        uri = codes.key_uri(self.request.user, self.key)
        return super().get_context_data(
            key=codes.in_fours(self.key),
            uri=uri,
            qr_code=segno.make_qr(uri).svg_inline(light="#fff", omitsize=True),
            **services.status(self.request.user),
            **kwargs,
        )

    def form_invalid(self, form: SetUpForm) -> HttpResponse:
        """The focus scrolls a phone down to the error, which is below the QR code."""
        form.fields["password"].widget.attrs["autofocus"] = True
        return super().form_invalid(form)

    def carry_out(self, form: SetUpForm) -> HttpResponse:
        recovery_codes = services.set_up(self.credential, self.key, form.cleaned_data["code"])
        del self.request.session[PENDING_KEY]
        return self.show(recovery_codes)


class RenewRecoveryCodes(Change):
    template_name = "second_factor/renew.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(batch=services.recovery_batch(self.request.user), **kwargs)

    def carry_out(self, form: PasswordForm) -> HttpResponse:
        """A reload mustn't cancel the codes that have just been written down."""
        if self.request.POST.get("batch") != services.recovery_batch(self.request.user):
            return self.already_shown()
        return self.show(services.renew_recovery_codes(self.credential))


class Remove(Change):
    template_name = "second_factor/remove.html"

    def carry_out(self, form: PasswordForm) -> HttpResponse:
        services.remove(self.credential)
        messages.success(self.request, _("Your second factor is removed."))
        return redirect("second-factor")


def _with_query(name: str, request: HttpRequest) -> HttpResponse:
    return redirect(reverse(name, query=request.GET))
