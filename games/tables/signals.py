"""Telling this server, and any others, that something has been committed."""

import secrets
from enum import StrEnum
from functools import partial
from typing import TYPE_CHECKING

from django.db import transaction
from django.dispatch import Signal

from games import pipeline
from games.transactions import is_shared

if TYPE_CHECKING:
    from games.tables.table import Table

CHANNEL = "cardsite"
THIS_SERVER = secrets.token_hex(8)

news = Signal()
"""Sent with a `topic`: the id of a match that has changed, or `login_topic` of a player.

A change made by this server comes with its `table`, which spares the watchers a read.
"""

moves_made = Signal()
"""Sent on this server alone, once a change with moves in it is committed.

It has the match's `game_key`, a `Mover` for each move as `movers`, and the change's `seconds`.
"""


class Mover(StrEnum):
    PLAYER = "player"
    BOT = "bot"
    """A built-in bot, either in its own seat or standing in for a player."""
    CLOCK = "clock"


def login_topic(player_id: object) -> str:
    """The topic for announcing that some of this player's logins or tokens may have ended."""
    return f"login {player_id}"


def announce(topic: str, table: "Table | None" = None) -> None:
    """When the transaction commits, and only if it does."""
    if is_shared():
        pipeline.write("SELECT pg_notify(%s, %s)", [CHANNEL, f"{THIS_SERVER} {topic}"])
    transaction.on_commit(partial(news.send_robust, None, topic=topic, table=table))
