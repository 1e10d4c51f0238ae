"""A profile's figures: the mix of a player's throws."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from django.db.models import Count, QuerySet

from games.engine.translation import gettext_lazy as _
from games.engine.translation import pgettext_lazy
from games.models import Match
from games.prepared import prepared
from games.rps.models import Choice
from games.rps.state import Sign

_FIGURES = {
    Sign.ROCK: pgettext_lazy("sign", "Rock"),
    Sign.PAPER: pgettext_lazy("sign", "Paper"),
    Sign.SCISSORS: pgettext_lazy("sign", "Scissors"),
}


def count(match: Match) -> Iterable[tuple[int, str, int]]:
    return _throws(match.pk)


@prepared
def _throws(match_id: str) -> QuerySet[Choice, Any]:
    choices = Choice.objects.filter(round__match=match_id)
    return choices.values_list("seat", "choice").annotate(Count("pk"))


def describe(counted: Counter[str]) -> dict[str, str]:
    throws = counted.total()
    shares = {sign: round(100 * counted[sign] / throws) for sign in Sign if throws}
    return {_FIGURES[sign]: _("%(number)s%%") % {"number": share} for sign, share in shares.items()}
