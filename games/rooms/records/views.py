"""The pages that add a room's evening up."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.safestring import SafeString
from django.views.decorators.cache import never_cache

from games.rendering.jinja import active_environment
from games.rooms.evening import Evening
from games.rooms.models import Room
from games.rooms.reading import is_open_to_visitors, read_room
from games.rooms.records.ledger import Ledger
from games.shortcuts import viewer


def readable(view: Callable[[HttpRequest, Evening], HttpResponse]) -> Callable[..., HttpResponse]:
    """For a view of a room. Only a public one that has closed can be read without logging in."""

    @never_cache
    @wraps(view)
    def guarded(request: HttpRequest, room_id: str) -> HttpResponse:
        try:
            evening = read_room(room_id)
        except Room.DoesNotExist:
            raise Http404 from None
        if viewer(request) is None and not is_open_to_visitors(evening.room):
            return redirect_to_login(request.get_full_path())
        return view(request, evening)

    return guarded


@readable
def ledger(request: HttpRequest, evening: Evening) -> HttpResponse:
    macros: Any = active_environment().get_template("rooms/ledger_table.jinja").module
    table = SafeString(macros.ledger_table(Ledger(evening), viewer(request)))
    return render(request, "rooms/ledger.html", {"room": evening.room, "ledger_table": table})
