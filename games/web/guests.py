"""Playing without signing up, and keeping the account afterwards."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth import views as auth
from django.contrib.auth.mixins import LoginRequiredMixin
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.utils.cache import add_never_cache_headers
from django.utils.decorators import method_decorator
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.generic import FormView

from games.accounts import guests
from games.accounts.services import PASSWORD_BACKEND
from games.engine.errors import Refused
from games.forms.guests import ClaimForm, GuestForm
from games.limits import CLAIM, GUEST
from games.models import Match, Player, SiteSettings
from games.records import visibility
from games.shortcuts import match_or_404, posted, viewer
from games.tables import lobby
from games.web.pending import resumed_after_login
from games.web.sign_ups import AdmissionMixin


def admits_guests(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Make a visitor who posts to this view a guest first. A GET never makes a guest.

    On a site without guests, they log in first. So does someone whose login has expired, who
    shouldn't play as a guest by mistake. Their page's forms carry a `logged_in` field.
    """
    for_players = resumed_after_login(view)

    @wraps(view)
    def admit(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        if not may_become_guest(request):
            return for_players(request, **kwargs)
        if request.method == "POST":
            become_guest(request, GuestForm({}))
        return view(request, **kwargs)

    return admit


def may_become_guest(request: HttpRequest) -> bool:
    is_stranger = viewer(request) is None and "logged_in" not in request.POST
    return bool(is_stranger and SiteSettings.current().admits_guests)


def for_full_accounts(view: Callable[..., Any]) -> Callable[..., Any]:
    """Decorates a page that needs a password. A guest is asked to choose one first."""

    @wraps(view)
    def guarded(request: HttpRequest, **kwargs: Any) -> Any:
        player = viewer(request)
        return redirect("claim") if player and player.is_guest else view(request, **kwargs)

    return guarded


def is_unwarned_guest(request: HttpRequest) -> bool:
    """Whether this form would cost a guest their account, and didn't tell them so."""
    player = viewer(request)
    return bool(player and player.is_guest and request.POST.get("gives_up_guest") != str(player.pk))


def shows_invitation(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Show a visitor an invitation in place of an open table. It seats them as a guest."""

    @wraps(view)
    def guarded(request: HttpRequest, match_id: str) -> HttpResponse:
        if viewer(request) is None and SiteSettings.current().admits_guests:
            match = match_or_404(match_id)
            if visibility.shows_invitation(match):
                return _invitation(request, match, GuestForm())
        return view(request, match_id)

    return guarded


def accept_invitation(request: HttpRequest, match_id: str) -> HttpResponse:
    match, player = match_or_404(match_id), viewer(request)
    if request.method != "POST" or not (player or SiteSettings.current().admits_guests):
        return redirect(match)
    form = GuestForm(request.POST)
    if not (player := player or become_guest(request, form)):
        is_shown = visibility.shows_invitation(match)
        return _invitation(request, match, form) if is_shown else redirect(match)
    try:
        lobby.join(match.pk, player, "will_add_value" in request.POST)
    except Refused as refusal:
        messages.info(request, str(refusal.message))
    return redirect(match)


class Enter(auth.RedirectURLMixin, FormView[GuestForm]):
    """The login page's button for going on as a guest."""

    form_class = GuestForm
    next_page = "home"

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return redirect("login")

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not SiteSettings.current().admits_guests:
            raise Http404
        if viewer(request) is None:
            become_guest(request, GuestForm({}))
        return HttpResponseRedirect(self.get_success_url())


@method_decorator([sensitive_post_parameters(), never_cache], name="dispatch")
class Claim(LoginRequiredMixin, AdmissionMixin, FormView[ClaimForm]):
    template_name = "accounts/claim.html"

    def dispatch(self, request: Any, *args: Any, **kwargs: Any) -> Any:
        if request.user.is_authenticated and not request.user.is_guest:
            return HttpResponseRedirect(self.get_success_url())
        if not request.user.is_authenticated and self.invitation:
            return redirect(self.onward_to("signup"))  # A guest has shared this address.
        return super().dispatch(request, *args, **kwargs)

    def get_form(self, form_class: Any = None) -> ClaimForm:
        request: Any = self.request
        return ClaimForm(request.user, posted(request))

    def post(self, request: Any, *args: Any, **kwargs: Any) -> HttpResponse:
        CLAIM.hit(request.user)
        form = self.get_form()
        if not (player := form.claim(self.invitation)):
            return self.form_invalid(form)
        guests.keep_login(request, player)
        message = _("The account is yours. Log in as %(name)s on any device.")
        messages.success(request, message % {"name": player.name})
        return HttpResponseRedirect(self.get_success_url())


def _invitation(request: HttpRequest, match: Match, form: GuestForm) -> HttpResponse:
    """The invitation page. Link previews fetch it too, so it names only the game and the host."""
    context = {
        "match": match,
        "host": match.seats.select_related("player").first(),
        "form": form,
        "next": match.get_absolute_url(),
    }
    response = render(request, "games/invitation.html", context)
    add_never_cache_headers(response)
    return response


def become_guest(request: HttpRequest, form: GuestForm) -> Player | None:
    GUEST.hit(request)
    csrf_secret = request.META.get("CSRF_COOKIE", "")
    if guest := form.create(browser=csrf_secret):
        login(request, guest, PASSWORD_BACKEND)
        request.session.set_expiry(int(guests.IDLE_FOR.total_seconds()))
        if csrf_secret:
            # Keep the old secret, so that forms still work after the back button.
            request.META["CSRF_COOKIE"] = csrf_secret
    return guest
