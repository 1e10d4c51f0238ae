"""What every practice match has in common."""

from collections.abc import Sequence

from games.engine.options import Options
from games.engine.rules import Fact
from games.models import Player
from games.models.preferences import Pace
from games.models.sources import Source
from games.registry import Game
from games.tables.create import MatchSpec


def practice_spec(
    game: Game, options: Options, facts: Sequence[Fact], player: Player, pace: Pace | None
) -> MatchSpec:
    return MatchSpec(
        game=game,
        options=options,
        source=Source.PRACTICE,
        position=tuple(facts),
        private=True,
        clock=None,
        allows_bot_accounts=player.is_bot,
        bot_pace=pace,
    )
