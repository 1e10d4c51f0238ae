"""A deal as a match of its own, to be played again."""

from collections.abc import Sequence
from dataclasses import replace

from games.engine.rules import Fact, NewRound
from games.hearts.options import SINGLE_DEAL, HeartsOptions
from games.hearts.state import Dealt


def deal_alone(options: HeartsOptions, deal: Sequence[Fact]) -> tuple[HeartsOptions, list[Fact]]:
    """The options and facts for this deal alone: the same cards and pass, with everyone on zero."""
    hands = [replace(fact, total=0) for fact in deal if isinstance(fact, Dealt)]
    return replace(options, target=SINGLE_DEAL, deals=None), [NewRound(1), *hands]
