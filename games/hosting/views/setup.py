"""The pages of the first run."""

from django.contrib.admin.views.decorators import staff_member_required
from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters, sensitive_variables

from games.accounts import guests
from games.accounts.services import PASSWORD_BACKEND
from games.hosting import setup
from games.hosting.forms import FirstAdminForm, FirstSettingsForm, set_up
from games.limits import SIGN_UP, limited
from games.shortcuts import members_only_exempt, posted, viewer
from games.tables.errors import NotAllowed
from games.web.guests import is_unwarned_guest


@members_only_exempt
@never_cache
@sensitive_post_parameters()
@sensitive_variables("code")
@limited(SIGN_UP)
def first_run(request: HttpRequest, code: str) -> HttpResponse:
    player = viewer(request)
    if player and player.is_superuser:
        return redirect("setup-done")  # They came back with the back button, or pressed twice.
    try:
        setup.check_code(code)
        return _ask(request, code)
    except NotAllowed as refusal:
        return render(request, "hosting/setup_refused.html", {"refusal": refusal}, status=403)


def _ask(request: HttpRequest, code: str) -> HttpResponse:
    player, data = viewer(request), posted(request)
    is_member = player is not None and not (player.is_guest or player.is_bot)
    site_form = FirstSettingsForm(data)
    admin_form = None if is_member else FirstAdminForm(data)
    is_sent = data is not None and not is_unwarned_guest(request)
    if is_sent and (who := admin_form or player) and (admin := set_up(code, site_form, who)):
        login(request, admin, PASSWORD_BACKEND)
        if player and player.is_guest:
            guests.abandon(player)
        return redirect("setup-done")
    return render(request, "hosting/setup.html", {"site_form": site_form, "admin_form": admin_form})


@staff_member_required
def next_steps(request: HttpRequest) -> HttpResponse:
    return render(request, "hosting/setup_done.html")
