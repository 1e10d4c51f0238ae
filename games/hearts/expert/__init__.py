"""The expert: it imagines the hidden hands many times, and plays its choices out on each.

1. `choices` lists the candidates, which are cards or passes.
2. `layouts` deals the hidden cards to fit the `certainties` and the `tells`.
3. `policy` finishes a whole `batch` of those deals at once. A `network` plays for everyone, going
   by the `features` of each turn. Near the end of a deal, `endgame` tries every line instead.
4. `stakes` prices each ending, and `ranking` puts the cheapest move first.

Cards are bits throughout: see `masks` and `rule_masks`.
"""

from random import Random

from games.hearts.expert.choices import choice
from games.hearts.expert.ranking import ranked
from games.hearts.state import Move, PlayCard
from games.hearts.view import View


def expert(view: View, rng: Random, effort: float = 1.0) -> Move:
    if len(view.legal) == 1:
        return PlayCard(view.legal[0])
    open_choice = choice(view, rng)
    return open_choice.move(ranked(open_choice, effort)[0])
