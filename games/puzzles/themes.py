"""What a puzzle teaches, going by the main reason for its answer."""

from enum import StrEnum

from games.engine.reading import Json
from games.engine.translation import Text, pgettext_lazy
from games.hearts.reasons.outlook import Outlook, is_low_spade, is_top_spade
from games.hearts.view import View


class Theme(StrEnum):
    DUCKING = "ducking"
    FLUSHING = "flushing"
    STOPPING = "stopping"
    SHOOTING = "shooting"

    @property
    def label(self) -> Text:
        return _LABELS[self]


_LABELS = {
    Theme.DUCKING: pgettext_lazy("theme of a puzzle", "Ducking"),
    Theme.FLUSHING: pgettext_lazy("theme of a puzzle", "Flushing the queen"),
    Theme.STOPPING: pgettext_lazy("theme of a puzzle", "Stopping a moon"),
    Theme.SHOOTING: pgettext_lazy("theme of a puzzle", "Shooting the moon"),
}
_DUCKS = ("duck", "duck_high", "duck_points", "duck_void", "give_queen", "under_the_queen")
_OTHERS = {"flush_queen": Theme.FLUSHING, "stop_moon": Theme.STOPPING, "shoot_moon": Theme.SHOOTING}


def theme_of(view: View, reasons: list[Json]) -> Theme | None:
    code = reasons[0]["code"]
    return Theme.DUCKING if view.trick and code in _DUCKS else _OTHERS.get(code)


def possible_themes(view: View) -> set[Theme]:
    """The themes that this position could have. It needs no search, so it is quick."""
    seen = Outlook(view)
    rivals = seen.penalties().keys() - {seen.seat}
    may_flush = any(map(is_low_spade, view.legal)) and not any(map(is_top_spade, view.hand))
    fits = {
        Theme.DUCKING: bool(view.trick) and not seen.is_discard(view.legal[0]),
        Theme.FLUSHING: not view.trick and seen.queen_is_out and may_flush,
        Theme.STOPPING: len(rivals) == len(seen.penalties()) == 1,
        Theme.SHOOTING: not rivals,
    }
    return {theme for theme in Theme if fits[theme]}
