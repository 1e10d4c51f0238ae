"""The views that a table's forms post to."""

import json
import re
from collections.abc import Callable
from contextlib import suppress

from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from games.coaching import hints
from games.engine.errors import Refused
from games.engine.names import split_names
from games.engine.translation import gettext_lazy as _
from games.forms.levels import read_level
from games.forms.moves import form_fields, submit_move
from games.limits import CHALLENGE, CHAT, COACH, MOVE, NEW_TABLE
from games.shortcuts import PlayerRequest
from games.tables import chat, lobby, presence, rematches
from games.web.guests import admits_guests
from games.web.posting import Act, back, posted_from


def action(act: Act) -> Callable[..., HttpResponse]:
    return posted_from("match", act)


@action
def move(request: PlayerRequest, match_id: str) -> None:
    MOVE.hit(request.user)
    submit_move(match_id, request.user, request.POST)


@action
def hint(request: PlayerRequest, match_id: str) -> HttpResponse:
    COACH.hit(request.user)
    advice = hints.advise(match_id, request.user)
    notice = _("The expert would %(move)s.") % {"move": advice.words}
    page, fields = reverse("match", args=[match_id]), json.dumps(form_fields(advice.move))
    return back(request, page, f"{notice} {advice.reason}".strip(), fields)


@admits_guests
@action
def join(request: PlayerRequest, match_id: str) -> None:
    lobby.join(match_id, request.user, "will_add_value" in request.POST)


@action
def start(request: PlayerRequest, match_id: str) -> None:
    if "short" in request.POST:
        lobby.start_short(match_id, request.user)
        return
    levels = {
        int(found[1]): read_level(level)
        for name, level in request.POST.items()
        if (found := re.fullmatch("level-([0-9]{1,2})", name))
    }
    lobby.fill_with_bots(match_id, request.user, levels)


@action
def remove(request: PlayerRequest, match_id: str) -> None:
    lobby.remove(match_id, request.user, request.POST.get("name", ""))


@action
def invite(request: PlayerRequest, match_id: str) -> None:
    typed = request.POST.get("name", "")
    for name in split_names(typed) or [typed]:
        CHALLENGE.hit(request.user)
        lobby.invite(match_id, request.user, name)


@action
def decline(request: PlayerRequest, match_id: str) -> None:
    rematches.decline(match_id, request.user)


@action
def free_seats(request: PlayerRequest, match_id: str) -> None:
    lobby.free_seats(match_id, request.user)


@action
def add_value(request: PlayerRequest, match_id: str) -> HttpResponse:
    """Only a script posts here, so the answer has no page."""
    value, seen_hash = request.POST.get("value", ""), request.POST.get("hash", "")
    with suppress(Refused):
        lobby.add_value(match_id, request.user, value, seen_hash)
    return HttpResponse(status=204)


@action
def say(request: PlayerRequest, match_id: str) -> None:
    CHAT.hit(request.user)
    chat.say(match_id, request.user, request.POST.get("text", ""))


@action
def mute(request: PlayerRequest, match_id: str) -> None:
    name = request.POST.get("mute") or request.POST.get("unmute", "")
    chat.mute(match_id, request.user, name, "mute" in request.POST)


@action
def leave(request: PlayerRequest, match_id: str) -> None:
    presence.leave(match_id, request.user)


@action
def take_seat_back(request: PlayerRequest, match_id: str) -> None:
    presence.take_seat_back(match_id, request.user)


@action
def rematch(request: PlayerRequest, match_id: str) -> HttpResponse:
    NEW_TABLE.hit(request.user)
    return redirect(rematches.rematch(match_id, request.user, "will_add_value" in request.POST))
