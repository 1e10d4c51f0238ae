"""A bot's level, as a table's page sends it."""

from games.engine.reading import read_word
from games.engine.rules import Level
from games.engine.translation import gettext_lazy as _


def read_level(given: object) -> Level:
    return read_word(given, _("A bot's level"), {level.value: level for level in Level})
