"""The account page, where tokens are made and revoked."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from games.accounts.services import make_token, revoke_token, tokens_of
from games.limits import LOG_IN, limited
from games.second_factor.credentials import credential_of
from games.shortcuts import PlayerRequest


@never_cache
@login_required
@limited(LOG_IN)
def page(request: PlayerRequest) -> HttpResponse:
    if "revoke" in request.POST:
        if revoke_token(request.user, request.POST["revoke"]):
            messages.success(request, _("The token is revoked."))
        return redirect("account")
    credential = credential_of(request.user)
    is_verified = request.user.is_on_staff and credential.is_verified
    device = credential.device if is_verified and "verified" in request.POST else None
    # There is no redirect, which would mean storing the token for the next page.
    new = make_token(request.user, device) if request.method == "POST" else None
    context = {"new": new, "tokens": tokens_of(request.user), "is_verified": is_verified}
    context["sends_mail"] = settings.CARDSITE_SENDS_MAIL
    return render(request, "accounts/account.html", context)
