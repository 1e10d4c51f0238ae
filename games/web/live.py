"""What the views of all live pages share."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest

from games.records.scene import Scene
from games.tables import attendance


def live_context(request: HttpRequest, seen: Scene | None) -> dict[str, Any]:
    """The context of games/table/live.html.

    It also records that the viewer is looking at the match.
    """
    if seen and request.user.is_authenticated:
        attendance.register.visit(seen.match.pk, request.user.pk)
    # Without JavaScript the page reloads itself, unless there is something to do or to read.
    is_busy = is_reading(request) or (seen and seen.my_turn)
    return {"may_refresh": not is_busy, "seconds_left": seen.seconds_left if seen else None}


def is_reading(request: HttpRequest) -> bool:
    """Whether the viewer has stopped the page's reloading, or has a message that it would lose."""
    return "still" in request.GET or len(messages.get_messages(request)) > 0
