"""The views that the buttons on a tournament's pages post to."""

from collections.abc import Callable

from django.http import HttpResponse

from games.limits import MOVE
from games.shortcuts import PlayerRequest
from games.tournaments import organising, services
from games.web.posting import posted_from


def _button(route: str, act: Callable[..., None], *fields: str) -> Callable[..., HttpResponse]:
    def post(request: PlayerRequest, tournament_id: str) -> None:
        MOVE.hit(request.user)
        act(tournament_id, request.user, *(request.POST.get(name, "") for name in fields))

    return posted_from(route, post)


BY_NAME = {
    "join": _button("tournament", services.join),
    "leave": _button("tournament", services.leave),
    "start": _button("tournament", organising.start),
    "pause": _button("tournament", organising.pause),
    "resume": _button("tournament", organising.resume),
    "cancel": _button("tournament", organising.cancel),
    "end-table": _button("tournament-manage", organising.end_table, "match"),
    "remove": _button("tournament-manage", organising.remove, "name"),
    "readmit": _button("tournament-manage", organising.readmit, "name"),
}
