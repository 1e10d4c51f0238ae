"""Challenging one person."""

from games.engine.rules import Variant
from games.limits import CHALLENGE, NEW_TABLE
from games.models import Match, Player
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
