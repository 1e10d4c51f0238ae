from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from games.engine.errors import Refused
from games.limits import NEW_TABLE
from games.models import Player
from games.models.refusals import refusals_on
from games.shortcuts import (
    PlayerRequest,
    after_refusal,
    form_page,
    game_or_404,
    player_or_404,
    posted,
    variant_or_404,
)
from games.social import challenges, friends, pairing
from games.social.forms import ChallengeForm, NameForm
from games.web.guests import admits_guests


@admits_guests
def quick(request: PlayerRequest, game_key: str, variant_key: str) -> HttpResponse:
    game = game_or_404(game_key)
    options = game.rules.options.read(dict(variant_or_404(game, variant_key).fixed))
    if request.method == "POST":
        NEW_TABLE.hit(request.user)
        try:
            will_add_value = "will_add_value" in request.POST
            return redirect(pairing.pair(request.user, game, options, will_add_value))
        except Refused as refusal:
            messages.error(request, str(refusal.message))
            return after_refusal(refusal, redirect("home"))
    return redirect("home")


@login_required
def challenge(request: PlayerRequest, name: str) -> HttpResponse:
    other = player_or_404(name)
    if other == request.user:
        return redirect("friends")
    initial = {"variant": request.GET.get("variant")}
    form = ChallengeForm(posted(request), initial=initial)
    if form.is_valid():
        given = form.cleaned_data
        game, variant = given["variant"]
        with refusals_on(form):
            match = challenges.challenge(
                request.user, other, game, variant, given["clock"], given["will_add_value"]
            )
            return redirect(match)
    return form_page(request, "social/challenge.html", {"form": form, "other": other})


@never_cache
@login_required
def friends_page(request: PlayerRequest) -> HttpResponse:
    """The friends page. The buttons on profiles also post here, and are redirected back."""
    player = request.user
    form = NameForm(player, posted(request))
    if form.is_valid():
        other = form.cleaned_data["name"]
        with refusals_on(form, "name"):
            messages.success(request, _change(request.POST.get("action", "ask"), player, other))
            return redirect(other if "from_profile" in request.POST else "friends")
    context = {
        "form": form,
        "friends": friends.friends_of(player),
        "asking": friends.waiting_for_answer(player),
        "asked": friends.asked_by(player),
        "blocked": friends.blocked_by(player),
    }
    return render(request, "social/friends.html", context)


def _change(action: str, player: Player, other: Player) -> str:
    """Carry out the action, and return a message that says what happened."""
    match action:
        case "ask":
            friends.ask(player, other)
            if friends.asked_by(player).contains(other):
                message = _("You have asked %(name)s. You are friends once they accept.")
            else:
                message = _("You and %(name)s are friends.")
        case "part":
            friends.part(player, other)
            message = _("%(name)s is off your lists.")
        case "block":
            friends.block(player, other)
            message = _("%(name)s is blocked, and isn't told.")
        case "unblock":
            friends.unblock(player, other)
            message = _("%(name)s is unblocked.")
        case _other:
            raise Http404
    return message % {"name": other.name}
