"""The forms that post from a table."""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from functools import wraps

from django.contrib import messages
from django.forms.utils import flatatt
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.html import format_html

from games.coaching import hints
from games.engine.errors import Refused
from games.engine.names import split_names
from games.engine.reading import read_word
from games.engine.rules import Level
from games.engine.translation import gettext_lazy as _
from games.forms.moves import form_fields, submit_move
from games.limits import CHALLENGE, CHAT, COACH, MOVE, NEW_TABLE, TooFast
from games.models import Match
from games.shortcuts import PlayerRequest
from games.tables import chat, lobby, presence, rematches
from games.web.expired import logged_out
from games.web.guests import admits_guests


def action(act: Callable[[PlayerRequest, str], HttpResponse | None]) -> Callable[..., HttpResponse]:
    """Do it on a POST, then go back to the table, with the reason if it was refused.

    A GET only goes to the table: that is where someone who had to log in first is sent.
    """

    @wraps(act)
    def view(request: PlayerRequest, match_id: str) -> HttpResponse:
        if request.method != "POST":
            return redirect("match", match_id)
        if not request.user.is_authenticated:
            return logged_out(request, match_id)
        try:
            response = act(request, match_id)
        except (Refused, TooFast) as refusal:
            if isinstance(refusal, TooFast) and "HX-Request" not in request.headers:
                raise
            return _back(request, match_id, str(refusal.message))
        except Match.DoesNotExist:
            raise Http404 from None
        if "then_home" in request.POST:
            return redirect("home")
        return response or _back(request, match_id)

    return view


def _back(request: HttpRequest, match_id: str, notice: str = "", hint: str = "") -> HttpResponse:
    """A live page stays where it is, and gets only the notice."""
    if "HX-Request" in request.headers:
        marked = flatatt({"data-hint": hint or None})
        return HttpResponse(format_html("<p{}>{}</p>", marked, notice) if notice else "")
    if notice:
        messages.info(request, notice)
    return redirect("match", match_id)


@action
def move(request: PlayerRequest, match_id: str) -> None:
    MOVE.hit(request.user)
    submit_move(match_id, request.user, request.POST)


@action
def hint(request: PlayerRequest, match_id: str) -> HttpResponse:
    COACH.hit(request.user)
    advice = hints.advise(match_id, request.user)
    notice = _("The expert would %(move)s.") % {"move": advice.words}
    return _back(request, match_id, str(notice), json.dumps(form_fields(advice.move)))


@admits_guests
@action
def join(request: PlayerRequest, match_id: str) -> None:
    lobby.join(match_id, request.user, "will_add_value" in request.POST)


@action
def start(request: PlayerRequest, match_id: str) -> None:
    if "short" in request.POST:
        lobby.start_short(match_id, request.user)
        return
    known = {level.value: level for level in Level}
    levels = {
        int(found[1]): read_word(level, _("A bot's level"), known)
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
    """Only a script sends this, and nobody is waiting for a page."""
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
