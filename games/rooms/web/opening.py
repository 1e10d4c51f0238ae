"""The page that opens a room."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from games.forms.guests import GuestForm
from games.limits import NEW_TABLE
from games.models.refusals import refusals_on
from games.rooms.services import open_room
from games.rooms.web.forms import RoomForm
from games.shortcuts import form_page, posted, viewer
from games.web.guests import become_guest, may_become_guest
from games.web.pending import resumed_after_login


def page(request: HttpRequest) -> HttpResponse:
    return _open(request) if may_become_guest(request) else resumed_after_login(_open)(request)


def _open(request: HttpRequest) -> HttpResponse:
    """A visitor also gives a name, and becomes a guest only once the terms are in order."""
    data = posted(request)
    form, guest_form = RoomForm(data), GuestForm(data)
    if form.is_valid() and (host := viewer(request) or become_guest(request, guest_form)):
        NEW_TABLE.hit(host)
        with refusals_on(form):
            return redirect(open_room(host, form.terms))
    return form_page(request, "rooms/new.html", {"form": form, "guest_form": guest_form})
