"""What a match and a tournament have in common: each stores a game and its options."""

from functools import cached_property
from typing import Any

from games.engine.options import Options
from games.engine.rules import Variant
from games.registry import GAMES, Game


class StoresGame:
    """A mixin for a model that has the fields `game_key` and `option_values`."""

    game_key: Any
    option_values: Any

    @property
    def game(self) -> Game:
        return GAMES[self.game_key]

    @cached_property
    def options(self) -> Options:
        options: Options = self.game.rules.options.read(self.option_values)
        return options

    @cached_property
    def variant(self) -> Variant:
        return self.game.rules.variant(self.options)

    @cached_property
    def settings(self) -> list[tuple[str, str]]:
        return self.variant.settings(self.options)
