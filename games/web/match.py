"""A match's page, and the forms that post from it."""

from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from games.engine.errors import Refused
from games.models import Match
from games.tables import lobby, presence
from games.tables.scene import scene
from games.web.limits import MOVE, NEW_TABLE
from games.web.moves import submit_move
from games.web.regions import render_table
from games.web.shortcuts import PlayerRequest, origin, readable, viewer


@readable
def page(request: HttpRequest, match: Match) -> HttpResponse:
    seen = scene(match.pk, viewer(request))
    table = render_table(seen, origin(request))
    # Without JavaScript the page reloads itself, unless there is something to do or to read.
    is_busy = seen.my_turn or "still" in request.GET or len(messages.get_messages(request))
    refreshes = not seen.match.has_ended and not is_busy
    context = {"scene": seen, "match": seen.match, "table": table.html, "refreshes": refreshes}
    return render(request, "games/table/page.html", context)


def action(act: Callable[[PlayerRequest, str], Match | None]) -> Callable[..., HttpResponse]:
    """Do it on a POST, then go back to the table, with the reason if it was refused.

    A GET only goes to the table: that is where someone who had to log in first is sent.
    """

    @login_required
    @wraps(act)
    def view(request: PlayerRequest, match_id: str) -> HttpResponse:
        try:
            if request.method == "POST" and (elsewhere := act(request, match_id)):
                return redirect(elsewhere)
        except Refused as refusal:
            messages.error(request, str(refusal))
        except Match.DoesNotExist:
            raise Http404 from None
        return redirect("match", match_id)

    return view


@action
def move(request: PlayerRequest, match_id: str) -> None:
    MOVE.hit(request.user)
    submit_move(match_id, request.user, request.POST)


@action
def join(request: PlayerRequest, match_id: str) -> None:
    lobby.join(match_id, request.user)


@action
def start(request: PlayerRequest, match_id: str) -> None:
    begin = lobby.start_short if "short" in request.POST else lobby.fill_with_bots
    begin(match_id, request.user)


@action
def leave(request: PlayerRequest, match_id: str) -> None:
    presence.leave(match_id, request.user)


@action
def take_seat_back(request: PlayerRequest, match_id: str) -> None:
    presence.take_seat_back(match_id, request.user)


@action
def rematch(request: PlayerRequest, match_id: str) -> Match:
    NEW_TABLE.hit(request.user)
    return lobby.rematch(match_id, request.user)
