"""The page of a password reset link that an admin handed over. It needs no mail server."""

from django.contrib import messages
from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from games.accounts import reset_links
from games.accounts.services import PASSWORD_BACKEND
from games.engine.errors import Refused
from games.forms.passwords import ResetForm
from games.limits import LOG_IN, limited
from games.models import Player
from games.shortcuts import members_only_exempt, viewer

TEMPLATE = "accounts/reset_link.html"


@members_only_exempt
@never_cache
@sensitive_post_parameters()
@limited(LOG_IN)
def page(request: HttpRequest, code: str) -> HttpResponse:
    is_post = request.method == "POST"
    try:
        form = ResetForm(reset_links.find(code).player, request.POST if is_post else None)
        if form.is_valid():
            return _go_on(request, reset_links.use(code, form.cleaned_data["new_password1"]))
    except Refused as refusal:
        return render(request, TEMPLATE, {"refusal": refusal}, status=403 if is_post else 200)
    return render(request, TEMPLATE, {"form": form})


def _go_on(request: HttpRequest, player: Player) -> HttpResponse:
    """Log the player in, unless they are staff or someone else is logged in here."""
    is_someone_else = viewer(request) not in (None, player)
    messages.success(
        request, _("Your password is changed. Other logins and any tokens have been ended.")
    )
    if player.is_on_staff or is_someone_else:
        return redirect("login")
    login(request, player, PASSWORD_BACKEND)
    return redirect("home")
