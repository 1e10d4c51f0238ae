"""Hears what the other servers on the database announce."""

from typing import Any

import psycopg
from django.db import OperationalError, connection

from games.live import hub
from games.live.loop import LONGEST_SLEEP, Loop
from games.tables import cache, overload
from games.tables.signals import CHANNEL, THIS_SERVER


class Listener(Loop):
    def step(self) -> float:
        """For as long as one connection lasts. It is no part of the pool."""
        database: Any = connection
        try:
            with psycopg.connect(**database.get_connection_params(), autocommit=True) as line:
                line.execute(f"LISTEN {CHANNEL}")
                database.pool.open()
                database.pool.check()  # Whatever broke this connection may have broken those.
                cache.forget_all()  # A standby that has taken over may lack the latest moves.
                hub.tell_everyone()
                while not self.is_stopping:
                    for notice in line.notifies(timeout=LONGEST_SLEEP):
                        server, _, topic = notice.payload.partition(" ")
                        if server != THIS_SERVER:
                            _pass_on(topic)
        except psycopg.Error as error:
            raise OperationalError(error) from None
        return 0


def _pass_on(topic: str) -> None:
    if topic.startswith(f"{overload.TOPIC} "):
        overload.load.hear(topic)
    else:
        hub.tell_watchers(topic)
