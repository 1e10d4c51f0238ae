"""A hand's chance of winning, and how it is worded. `chances` works it out."""

from dataclasses import dataclass

from games.engine.translation import Text
from games.engine.translation import gettext_lazy as _


@dataclass(frozen=True)
class Chance:
    """On how many of the possible boards a hand wins, and on how many it splits the pot."""

    wins: int
    splits: int
    boards: int
    is_exact: bool
    """Whether every board was tried, and not just a sample."""

    @property
    def label(self) -> Text:
        """The chance as text.

        A split is mentioned if it is at least 5% likely, or the hand can't win.
        """
        told = {"wins": self._percentage(self.wins), "splits": self._percentage(self.splits)}
        if self.splits and not self.wins:
            return _("Split %(splits)s") % told
        if self.splits * 20 >= self.boards:
            return _("%(wins)s, split %(splits)s") % told
        return told["wins"]

    def _percentage(self, count: int) -> Text:
        """A percentage, which is 0% or 100% only if that is certain."""
        number = round(100 * count / self.boards)
        if 0 < number < 100 or (self.is_exact and count in (0, self.boards)):
            return _("%(number)s%%") % {"number": number}
        if number:
            return _(">%(number)s%%") % {"number": 99}
        return _("<%(number)s%%") % {"number": 1}
