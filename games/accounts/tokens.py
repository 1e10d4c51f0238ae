"""Finding whose a token is, which every request from a program does.

It uses plain SQL, since building the query with the ORM would be a third of the cost of a read.
"""

from functools import cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connection
from knox.crypto import hash_token
from knox.models import AuthToken

from games.models import Player

_FIELDS: list[Any] = list(Player._meta.concrete_fields)
_NAMES = [field.attname for field in _FIELDS]
_HOLDER = f"""
    SELECT {", ".join(f"player.{field.column}" for field in _FIELDS)}, token_key
    FROM knox_authtoken JOIN games_player player ON player.id = user_id WHERE digest = %s
"""


def find_token(token: str) -> AuthToken | None:
    """With its `user`. Nothing is kept between calls, so a revoked token fails at once."""
    digest = hash_token(token)
    with connection.cursor() as cursor:
        cursor.execute(_HOLDER, [digest])
        found = cursor.fetchone()
    if found is None:
        return None
    *values, key = found
    for at, column, convert in _converters():
        values[at] = convert(values[at], column, connection)
    row = AuthToken.from_db(DEFAULT_DB_ALIAS, ["digest", "token_key"], [digest, key])
    row.user = Player.from_db(DEFAULT_DB_ALIAS, _NAMES, values)
    return row


@cache
def _converters() -> list[tuple[int, Any, Any]]:
    """What the ORM would apply to each column, such as giving one of SQLite's times its zone."""
    return [
        (at, column, convert)
        for at, column in enumerate(field.cached_col for field in _FIELDS)
        for convert in connection.ops.get_db_converters(column)
        + column.get_db_converters(connection)
    ]
