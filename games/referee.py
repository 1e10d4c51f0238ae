"""Hands a referee record to the game that it names."""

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
    return read_word(record.get("game"), "game", judges)(record)
