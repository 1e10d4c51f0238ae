"""Lengths of time in words."""

from games.engine.translation import gettext_lazy as _
from games.engine.translation import ngettext_lazy

MINUTE, HOUR, DAY = 60, 60 * 60, 24 * 60 * 60


def clock_label(seconds: int) -> str:
    """Describe a clock without rounding, as in "30 seconds a move" or "3 days a move"."""
    unit = next((unit for unit in (DAY, HOUR) if seconds % unit == 0), 1)
    return _("%(time)s a move") % {"time": _count(seconds // unit, unit)}


def exactly(seconds: int) -> str:
    """The duration in words, in the largest unit that divides it exactly."""
    unit = next((unit for unit in (DAY, HOUR, MINUTE) if seconds and seconds % unit == 0), 1)
    return _count(seconds // unit, unit)


def roughly(seconds: int) -> str:
    """The duration in words, rounded down so that nobody is promised more time than they have."""
    unit = next((unit for unit in (DAY, HOUR, MINUTE) if seconds >= 2 * unit), 1)
    return _count(seconds // unit, unit)


def _count(number: int, unit: int) -> str:
    words = {
        1: ngettext_lazy("%(number)s second", "%(number)s seconds", number),
        MINUTE: ngettext_lazy("%(number)s minute", "%(number)s minutes", number),
        HOUR: ngettext_lazy("%(number)s hour", "%(number)s hours", number),
        DAY: ngettext_lazy("%(number)s day", "%(number)s days", number),
    }
    return words[unit] % {"number": number}
