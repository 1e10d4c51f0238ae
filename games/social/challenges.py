"""Challenging one person, and the invitations that are waiting for an answer."""

from django.db.models import QuerySet

from games.engine.rules import Variant
from games.limits import CHALLENGE, NEW_TABLE
from games.models import Match, Player, Reservation
from games.models.match import Status
from games.registry import Game
from games.tables.create import Clock
from games.tables.lobby import open_table


def challenge(
    player: Player,
    other: Player,
    game: Game,
    variant: Variant,
    clock: int | Clock | None,
    will_add_value: bool = False,
) -> Match:
    """Open a private table for the two players. Bots take any other seats that the game needs."""
    NEW_TABLE.hit(player)
    CHALLENGE.hit(player)
    return open_table(
        player,
        game,
        game.rules.options.read(dict(variant.fixed)),
        invite=[other.name],
        bots=variant.seats[0] - 2,
        private=True,
        clock=clock,
        allows_bot_accounts=other.is_bot,
        will_add_value=will_add_value,
    )


def invitations_for(player: Player) -> QuerySet[Reservation]:
    """The player's waiting invitations, including offers of a rematch, newest first."""
    waiting = player.reservations.filter(is_declined=False, match__status=Status.OPEN)
    return (
        waiting.exclude(invited_by__in=player.muted.all())
        .select_related("match", "invited_by")
        .order_by("-pk")
    )
