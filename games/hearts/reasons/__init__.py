"""Why a move is good or bad, as claims that are true of the position.

`plays` and `passes` list what the seat can see for itself, going by an `outlook`. `search` adds
what the play-outs showed. A claim is a code with a few facts, which `wording` puts in words.
"""

from games.engine.cards import Cards
from games.engine.reading import Json
from games.hearts.analysis import Analysis
from games.hearts.expert.masks import cards_of
from games.hearts.reasons import passes, plays, search
from games.hearts.reasons.outlook import Outlook

MOST_FOR_A_PASS = 2
_MEANS = {"stop_moon": plays.spoilers, "shoot_moon": plays.merits_for_a_moon}
"""For each aim that the search can find, the function that says how a card serves it."""


def reasons_for(analysis: Analysis, cards: Cards) -> list[Json]:
    """The reasons for the best move, or for an equivalent one. The main reason comes first."""
    seen = Outlook(analysis.view)
    if not analysis.runner_up:
        return [plays.no_choice(seen)]
    if moon := search.moon(analysis, analysis.runner_up, seen):
        means = _MEANS.get(moon["code"])
        main = [moon, *(means(seen, *cards) if means else ())]
    elif seen.view.is_passing:
        *merits, description = passes.merits(seen, cards)
        main = merits[:MOST_FOR_A_PASS] or [description]
    else:
        merits = list(plays.merits(seen, *cards))
        shared = list(plays.merits(seen, *cards_of(analysis.runner_up)))
        # A merit that the next best card shares can't be the reason why this one is better.
        main = [next((each for each in merits[:-1] if each not in shared), merits[0])]
    return [*main, search.margin(analysis, analysis.runner_up)]


def drawbacks_of(analysis: Analysis, cards: Cards) -> list[Json]:
    """A visible drawback of this move that the best move doesn't share, if there is one."""
    seen, best = Outlook(analysis.view), cards_of(analysis.best)
    if seen.view.is_passing:
        if analysis.shoots:
            return []  # The drawbacks of a pass all assume that the player wants to avoid points.
        mine, theirs = passes.drawbacks(seen, cards), passes.drawbacks(seen, best)
    else:
        against = plays.drawbacks_for_a_moon if analysis.shoots else plays.drawbacks
        mine, theirs = against(seen, *cards), against(seen, *best)
    shared = {each["code"] for each in theirs}
    return [each for each in mine if each["code"] not in shared][:1]
