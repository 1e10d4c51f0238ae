"""A tournament's page as one viewer sees it."""

from datetime import datetime, timedelta
from functools import cached_property

from django.utils import timezone
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from jinja2.runtime import Macro

from games.models import Player, Seat
from games.rendering.drawing import Changed, always
from games.rendering.jinja import active_environment
from games.tournaments.services import why_not_enter
from games.tournaments.web.board import Board

COUNTED_DOWN = timedelta(hours=1)


class TournamentScene:
    setting = None
    """No part of the page is fixed, so `Screen` compares every region."""

    def __init__(self, board: Board, viewer: Player | None) -> None:
        self.board, self.overview, self.viewer = board, board.overview, viewer
        self.tournament, self.now = board.overview.tournament, timezone.now()
        self.row, self.table = self.overview.row_of(viewer), self.overview.table_of(viewer)
        self.match_id = self.overview.match_of(viewer)
        self.is_organiser = viewer == self.tournament.organiser

    @property
    def is_in(self) -> bool:
        """Whether the viewer will be given a table in the next round, if there is one."""
        return bool(self.row and self.row.entrant.is_active and not self.row.standing.is_out)

    @property
    def is_onlooker(self) -> bool:
        """They have no part in it, so only their `refusal` tells their page from another's."""
        is_entrant = self.viewer is not None and self.viewer.pk in self.overview.entrants
        return not is_entrant and not self.is_organiser

    @property
    def is_awaited(self) -> bool:
        """Whether the viewer's clock is running at a live table where they haven't moved yet."""
        if not self.match_id or self.tournament.is_slow:
            return False
        return Seat.objects.filter(match=self.match_id, player=self.viewer, turn=0).exists()

    @cached_property
    def refusal(self) -> str:
        """Why the viewer can't enter, if they can't."""
        entrant = self.overview.entrants.get(self.viewer.pk) if self.viewer else None
        refusal = why_not_enter(self.tournament, self.viewer, entrant)
        return refusal.message if refusal else ""

    @property
    def counts_down_to(self) -> datetime | None:
        due = self.tournament.next_round_at
        return due if due and due - self.now < COUNTED_DOWN else None

    def shared(self, part: Macro) -> SafeString:
        """Render a part once for each language, and then mark the viewer's own name in it."""
        html = self.board.remembered((part.name, get_language()), lambda: part(self.board))
        own = f'data-player="{self.viewer.pk if self.viewer else ""}"'
        return SafeString(str(html).replace(own, f"{own} data-mine"))


def draw_tournament(scene: TournamentScene, origin: str = "", changed: Changed = always) -> str:
    return draw("tournaments/live.jinja", scene, changed=changed)


def draw(template: str, scene: TournamentScene, **context: object) -> SafeString:
    page = active_environment().get_template(template)
    return SafeString(page.render(scene=scene, tournament=scene.tournament, **context))
