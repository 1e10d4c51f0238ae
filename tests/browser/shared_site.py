"""One server for many files of tests, since starting one costs as much as two tests."""

FREE_EVERY_NAME = """
UPDATE games_player
SET name = 'Former ' || id, name_key = 'former ' || id, name_skeleton = NULL, folded_skeleton = NULL
"""
HIDE_AND_STOP_EVERY_TABLE = """
UPDATE games_match SET private = TRUE, due_at = NULL WHERE status IN ('open', 'playing')
"""


def tidy(server):
    """Leave nothing that could get in the way of the next file's tests."""
    server.change(HIDE_AND_STOP_EVERY_TABLE)
    server.change(FREE_EVERY_NAME)
    server.log.write_text("")
