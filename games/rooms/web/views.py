"""A room's page, which to a visitor is an invitation, and the addresses that lead to it."""

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from games.engine.errors import Refused
from games.forms.guests import GuestForm
from games.models import Match, SiteSettings
from games.rooms import services
from games.rooms.evening import Evening
from games.rooms.models import Hand, Room
from games.rooms.reading import read_room
from games.rooms.web.scene import RoomScene, draw_room
from games.rooms.web.standing import Standing
from games.shortcuts import origin, readable, viewer
from games.web.guests import become_guest
from games.web.live import live_context

FORMS_WITH_FIELDS = ("say", "mute", "join", "buy", "stakes", "bot")
"""Every other button belongs to the form "act", and names its own address."""


@never_cache
def page(request: HttpRequest, room_id: str) -> HttpResponse:
    evening = _evening_or_404(room_id)
    room, player = evening.room, viewer(request)
    if room.is_closed:
        return redirect("room-ledger", room_id)
    if player is None:
        if not SiteSettings.current().admits_guests:
            return redirect_to_login(request.get_full_path())
        return _invitation(request, evening, GuestForm())
    seen = RoomScene(Standing(evening, player), evening.table if evening.hand else None)
    forms = {f"to-{name}": reverse(f"room-{name}", args=[room_id]) for name in FORMS_WITH_FIELDS}
    context = {
        **live_context(request, seen.latest),
        "room": room,
        "address": room.get_absolute_url(),
        "move_address": reverse("room-move", args=[room_id]),
        "quiet_forms": {**forms, "act": room.get_absolute_url()},
        "table": draw_room(seen, origin(request)),
    }
    return render(request, "rooms/room.html", context)


@never_cache
def accept_invitation(request: HttpRequest, room_id: str) -> HttpResponse:
    evening, player = _evening_or_404(room_id), viewer(request)
    room = evening.room
    if (
        request.method != "POST"
        or room.is_closed
        or not (player or SiteSettings.current().admits_guests)
    ):
        return redirect(room)
    form = GuestForm(request.POST)
    if not (player := player or become_guest(request, form)):
        return _invitation(request, evening, form)
    if "watch" not in request.POST:
        try:
            services.join(room_id, player)
        except Refused as refusal:
            messages.info(request, str(refusal.message))
    return redirect(room)


@readable
def of_hand(request: HttpRequest, match: Match) -> HttpResponse:
    return redirect("room", get_object_or_404(Hand, match=match).room_id)


def _evening_or_404(room_id: str) -> Evening:
    try:
        return read_room(room_id)
    except Room.DoesNotExist:
        raise Http404 from None


def _invitation(request: HttpRequest, evening: Evening, form: GuestForm) -> HttpResponse:
    """The page for a visitor. Chat apps fetch it for previews, so it names nobody but the host."""
    room = evening.room
    context = {
        "room": room,
        "form": form,
        "has_seat": evening.free_seats and room.is_entry_open(evening.now),
        "link": origin(request) + room.get_absolute_url(),
        "next": room.get_absolute_url(),
    }
    return render(request, "rooms/invitation.html", context)
