from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from games.engine.options import Options
from games.engine.rules import Fact, Level
from games.records.scene import Scene
from games.registry import GAMES, Game


@dataclass(frozen=True)
class Tip:
    title: str
    text: str
    move: Any = None
    """The move that the text suggests. The learner may make any other."""
    recap: str = ""
    """What has just happened."""


@dataclass(frozen=True, kw_only=True)
class Lesson:
    """The learner has seat 0. Its page before the table is `practice/lessons/<key>.html`."""

    key: str
    game_key: str
    title: str
    summary: str
    options: Options
    position: tuple[Fact, ...]
    bots: tuple[Level, ...]
    guide: Callable[[Scene], Tip]

    @property
    def game(self) -> Game:
        return GAMES[self.game_key]
