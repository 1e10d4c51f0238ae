"""Which positions are puzzles. This runs in a worker process, so it doesn't use Django."""

from collections.abc import Callable, Iterable, Iterator
from random import Random
from typing import NamedTuple

from games.engine.reading import Json
from games.hearts.analysis import Analysis, position_seed
from games.hearts.bots import medium
from games.hearts.coach import findings_on
from games.hearts.expert.masks import cards_of
from games.hearts.reasons import reasons_for
from games.hearts.state import PlayCard
from games.hearts.view import View
from games.puzzles.positions import Position
from games.puzzles.themes import Theme, possible_themes, theme_of

FEWEST_CARDS = 4
"""The fewest cards in a puzzle's hand. With fewer, there is little left to think about."""
FEWEST_WRONG = 2
"""The fewest wrong answers that a puzzle must have, so that a guess is seldom right."""


class Find(NamedTuple):
    theme: Theme
    findings: dict[str, Json]
    """The coach's findings for each legal card."""
    is_obvious: bool
    """Whether the medium bot finds the answer."""


def examine(view: View) -> Find | None:
    """A puzzle is a position where the coach would call every play but one a mistake."""
    analysis = Analysis(view, Random(position_seed(view)))
    wrong = [card for card in view.legal if not analysis.is_best((card,))]
    if len(wrong) < FEWEST_WRONG:
        return None
    theme = theme_of(view, reasons_for(analysis, cards_of(analysis.best)))
    if not theme or not all(analysis.verdict((card,)).is_mistake for card in wrong):
        return None
    findings = {str(card): findings_on(analysis, (card,)) for card in view.legal}
    is_obvious = medium(view, Random(0)) not in [PlayCard(card) for card in wrong]
    return Find(theme, findings, is_obvious)


def search(
    deal: Iterable[Position],
    examine: Callable[[View], Find | None] = examine,
    themes: Iterable[Theme] = Theme,
) -> Iterator[tuple[Position, Find]]:
    """Find at most one puzzle for each theme, since the positions of one deal are much alike."""
    wanted = set(themes)
    for position in deal:
        view = position.view()
        if len(view.hand) < FEWEST_CARDS or len(view.legal) <= FEWEST_WRONG:
            continue
        if wanted & possible_themes(view) and (found := examine(view)) and found.theme in wanted:
            wanted.remove(found.theme)
            yield position, found
