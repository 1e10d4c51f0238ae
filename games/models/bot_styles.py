"""The playing style of a built-in bot. It follows from the bot's name, so it isn't stored."""

from games.engine.rules import AnyRules, Level, Style
from games.models.emblems import PLANTS, of_bot


def style_of(rules: AnyRules, level: str, name: str) -> Style | None:
    """Styles go round in the same order as bots' names, so the bots at one table get a mixture."""
    if level != Level.MEDIUM or not rules.styles:
        return None
    return rules.styles[PLANTS.index(of_bot(name).figure) % len(rules.styles)]
