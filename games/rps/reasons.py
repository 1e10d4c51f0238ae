"""Why a hint names its sign: a count from the rounds so far that the player can check."""

from collections.abc import Iterator
from itertools import pairwise
from math import sqrt

from games.engine.coach import paragraph, reason
from games.engine.reading import Json
from games.engine.translation import Text, ngettext_lazy
from games.engine.translation import gettext_lazy as _
from games.rps.habits import LastRound, loser_to
from games.rps.state import Sign
from games.rps.view import View

FEWEST_FITS = 2

_COUNTS = {
    "favourite": _("Your opponent has thrown %(expected)s in %(fits)s of %(chances)s rounds."),
    "after_theirs": _(
        "Your opponent just threw %(last)s, and has followed that with %(expected)s "
        "%(fits)s times out of %(chances)s."
    ),
    "after_yours": _(
        "You just threw %(last)s, and your opponent has followed that with %(expected)s "
        "%(fits)s times out of %(chances)s."
    ),
    "repeats": _("Your opponent has repeated their last sign %(fits)s times out of %(chances)s."),
    "steps_on": _(
        "Your opponent has moved on to the sign that beats their last one "
        "%(fits)s times out of %(chances)s."
    ),
    "answers": _(
        "Your opponent has thrown what beats your last sign %(fits)s times out of %(chances)s."
    ),
}


def for_chance(view: View) -> Json:
    return reason("no_forecast" if view.played else "first_round")


def for_answer(view: View, sign: Sign) -> Json:
    """The count that best supports the expert's forecast, if any does."""
    counts = [
        reason(code, sign=sign.value, last=last.value, fits=sum(fits), chances=len(fits))
        for code, last, fits in _counts(view, loser_to(sign))
        if sum(fits) >= FEWEST_FITS and sum(fits) * len(Sign) > len(fits)
    ]
    forecast = reason("forecast", sign=sign.value, rounds=len(view.played))
    return max(counts, key=_surprise, default=forecast)


def _counts(view: View, expected: Sign) -> Iterator[tuple[str, Sign, list[bool]]]:
    """Yield each pattern that predicts this sign, with whether it held each time that it could
    have.
    """
    assert view.seat is not None
    rounds = [
        LastRound(each.choices[view.seat], each.choices[1 - view.seat]) for each in view.played
    ]
    mine, theirs = rounds[-1]
    pairs = [(before, after.theirs) for before, after in pairwise(rounds)]
    yield "favourite", theirs, [each.theirs == expected for each in rounds]
    yield "after_theirs", theirs, [then == expected for was, then in pairs if was.theirs == theirs]
    yield "after_yours", mine, [then == expected for was, then in pairs if was.mine == mine]
    if expected == theirs:
        yield "repeats", theirs, [then == was.theirs for was, then in pairs]
    if expected == theirs.beaten_by:
        yield "steps_on", theirs, [then == was.theirs.beaten_by for was, then in pairs]
    if expected == mine.beaten_by:
        yield "answers", mine, [then == was.mine.beaten_by for was, then in pairs]


def _surprise(count: Json) -> float:
    """A score that grows with the number of standard deviations by which the count exceeds
    chance."""
    return float(count["fits"] - count["chances"] / len(Sign)) / sqrt(count["chances"])


def in_words(found: Json) -> str:
    return paragraph(_sentences(found))


def _sentences(found: Json) -> Iterator[Text]:
    if found["code"] == "first_round":
        yield _("No round has been played yet, so it picks at random.")
    elif found["code"] == "no_forecast":
        yield _("It has no forecast that it trusts enough, so it picks at random.")
    elif found["code"] == "forecast":
        yield ngettext_lazy(
            "That does best against its forecast from the %(count)s round so far.",
            "That does best against its forecast from the %(count)s rounds so far.",
            found["rounds"],
        ) % {"count": found["rounds"]}
    else:
        sign = Sign(found["sign"])
        signs = {"sign": sign.label, "expected": loser_to(sign).label}
        yield _COUNTS[found["code"]] % {**found, **signs, "last": Sign(found["last"]).label}
        yield _("That points to %(expected)s, which loses to %(sign)s.") % signs
