"""A seat as one viewer sees it."""

from datetime import datetime
from typing import Any, NamedTuple

from games.engine.translation import gettext_lazy as _
from games.models import Seat


class Chair(NamedTuple):
    position: int
    spot: int
    """Steps clockwise from the viewer, who is at the bottom."""
    seat: Seat
    name: str
    score: int | None
    is_me: bool = False
    is_out: bool = False
    open_view: Any = None
    """This seat's view, if the viewer may see it: their own, or in a replay, others' too."""

    @property
    def who(self) -> str:
        return _("You") if self.is_me else self.name

    @property
    def runs_out_at(self) -> datetime | None:
        return None if self.seat.is_automatic or self.seat.is_played_for else self.seat.due_at
