"""Telling the expert how its opponent has played before, in matches that any visitor can read."""

from collections import defaultdict

from django.db.models import Exists, OuterRef

from games.engine.rules import Level
from games.models import Match, Player, Seat
from games.models.match import Status
from games.records.visibility import in_history_for
from games.rps.expert import FIRST_ROUNDS, MOST_MATCHES, BriefedView
from games.rps.expert.reader import Rounds
from games.rps.models import Choice
from games.rps.state import SEATS, Sign
from games.tables.bots import Question, asks_bots
from games.tables.table import Table

GAME = Choice._meta.app_label
FURTHEST_BACK = 1000
"""How many of the player's latest matches, of any game, are searched. This bounds the cost."""


def earlier_matches(player: Player) -> tuple[Rounds, ...]:
    """The first rounds of their latest public matches, the oldest match first."""
    positions = _public_seats(player)
    choices = Choice.objects.filter(round__match__in=positions, round__number__lte=FIRST_ROUNDS)
    thrown: defaultdict[str, defaultdict[int, dict[int, Sign]]]
    thrown = defaultdict(lambda: defaultdict(dict))
    for match, number, position, sign in choices.values_list(
        "round__match", "round__number", "seat__position", "choice"
    ):
        thrown[match][number][position] = Sign(sign)
    return tuple(
        tuple(
            (signs[1 - position], signs[position])
            for _, signs in sorted(thrown[match].items())
            if len(signs) == SEATS  # A throw that got no answer was never shown at the table.
        )
        for match, position in reversed(positions.items())
    )


def _public_seats(player: Player) -> dict[str, int]:
    """The player's position by the id of each match, the newest first."""
    ended = player.seats.filter(finished_at__isnull=False).order_by("-finished_at")
    public = Match.objects.filter(in_history_for(None), game_key=GAME, status=Status.FINISHED)
    seats = Seat.objects.filter(
        Exists(public.filter(pk=OuterRef("match"))), pk__in=ended.values("pk")[:FURTHEST_BACK]
    )
    return dict(seats.order_by("-finished_at").values_list("match", "position")[:MOST_MATCHES])


class BriefedQuestion(Question):
    @property
    def view(self) -> BriefedView:
        opponent = self.table.seats[1 - self.seat.position].player
        earlier = earlier_matches(opponent) if opponent else ()
        return BriefedView(**vars(super().view), earlier=earlier)


@asks_bots
def brief_the_expert(table: Table, seat: Seat) -> Question | None:
    is_ours = table.match.game_key == GAME and seat.bot_level == Level.EXPERT
    return BriefedQuestion(table, seat, Level.EXPERT) if is_ours else None
