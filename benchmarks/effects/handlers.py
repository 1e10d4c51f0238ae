"""Neither handler is idempotent, so a job that took effect twice would leave two rows."""

import time
from collections import Counter

from django.conf import settings
from django.db import connection

from games.tables.events import MatchFinished, TurnBegan, handles

STARTS = settings.CARDSITE_DATA / "job-starts"
"""A file that gains a byte whenever a handler starts. A rollback can't undo that."""
WORK_SECONDS = 0.005
"""So that some kills land in the middle of a job."""


@handles(TurnBegan, atomic=True)
def note_turn(event: TurnBegan) -> None:
    _leave_row(f"{event.match_id} {event.player_id} {event.turn}")


@handles(MatchFinished, atomic=True)
def note_finish(event: MatchFinished) -> None:
    _leave_row(event.match_id)


def make_table() -> None:
    with connection.cursor() as cursor:
        cursor.execute("CREATE TABLE effects (name text)")


def count_rows() -> Counter[str]:
    with connection.cursor() as cursor:
        cursor.execute("SELECT name FROM effects")
        return Counter(name for [name] in cursor.fetchall())


def _leave_row(name: str) -> None:
    with STARTS.open("ab") as starts:
        starts.write(b".")
    with connection.cursor() as cursor:
        cursor.execute("INSERT INTO effects VALUES (%s)", [name])
    time.sleep(WORK_SECONDS)
