"""Hands a referee record to the game that it names."""

from typing import Any

from games.engine.errors import Refused, quoted
from games.engine.reading import Json, read_word
from games.engine.translation import gettext_lazy as _
from games.registry import GAMES


def judge(record: object) -> Json:
    if not isinstance(record, dict):
        raise Refused(
            _("A record must be a JSON object, not %(given)s."),
            code="not_an_object",
            given=quoted(record),
        )
    judges = {key: game.judge for key, game in GAMES.items() if game.judge}
    return read_word(record.get("game"), "game", judges)(_with_whole_numbers(record))


def _with_whole_numbers(value: Any) -> Any:
    """JSON has one kind of number, and some programs write 100 as 100.0."""
    if isinstance(value, dict):
        return {key: _with_whole_numbers(each) for key, each in value.items()}
    if isinstance(value, list):
        return [_with_whole_numbers(each) for each in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value
