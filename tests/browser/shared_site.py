"""One server for many files of tests, since starting one costs as much as two tests."""

import sqlite3
from contextlib import closing

import psycopg

FREE_EVERY_NAME = """
UPDATE games_player
SET name = 'Former ' || id, name_key = 'former ' || id, name_skeleton = NULL, folded_skeleton = NULL
"""
HIDE_AND_STOP_EVERY_TABLE = """
UPDATE games_match SET private = TRUE, due_at = NULL WHERE status IN ('open', 'playing')
"""


def tidy(server):
    """Leave nothing that could get in the way of the next file's tests."""
    address, file = server.env["DATABASE_URL"], server.data / "cardsite.sqlite3"
    with closing(psycopg.connect(address) if address else sqlite3.connect(file, 60)) as database:
        for statement in (HIDE_AND_STOP_EVERY_TABLE, FREE_EVERY_NAME):
            database.execute(statement)
            database.commit()  # Holding both tables' rows could deadlock with the server.
    server.log.write_text("")
