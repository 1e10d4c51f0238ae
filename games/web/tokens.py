"""The account page, where tokens are made and revoked."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from knox.models import AuthToken

from games.accounts.services import make_token, revoke_token
from games.limits import LOG_IN, limited
from games.shortcuts import PlayerRequest


@never_cache
@login_required
@limited(LOG_IN)
def page(request: PlayerRequest) -> HttpResponse:
    if "revoke" in request.POST:
        if revoke_token(request.user, request.POST["revoke"]):
            messages.success(request, _("The token is revoked."))
        return redirect("account")
    # No redirect, since the token would have to be kept somewhere for the next page.
    new = make_token(request.user) if request.method == "POST" else None
    tokens = AuthToken.objects.filter(user=request.user).order_by("-created")
    context = {"new": new, "tokens": tokens, "sends_mail": settings.CARDSITE_SENDS_MAIL}
    return render(request, "accounts/account.html", context)
