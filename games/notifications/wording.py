"""What a notification says, in the active language.

It reads only the rows of a match and its seats, and never the game's state, so it can name no card.
"""

from django.utils import timezone
from django.utils.timesince import timeuntil
from django.utils.translation import gettext, pgettext
from django.utils.translation import gettext_lazy as _

from games.models.occupants import BOT_ACCOUNT
from games.models.seat import Outcome
from games.notifications.models import TURN_KINDS, Kind, Notification, is_live
from games.records.containers import placement

TITLES = {
    Kind.YOUR_TURN.value: _("Your turn at %(game)s"),
    Kind.TIME_LOW.value: _("Little time left at %(game)s"),
    Kind.CHALLENGE.value: _("%(name)s challenges you to %(game)s"),
    Kind.TABLE_FILLED.value: _("Your match of %(game)s has started"),
}
ROUND_STARTED = _("%(tournament)s: your next table is ready")
RESULTS = {
    Outcome.WON.value: _("You won at %(game)s"),
    Outcome.TIED.value: _("You tied at %(game)s"),
    Outcome.LOST.value: _("You lost at %(game)s"),
}


def title(notification: Notification) -> str:
    if notification.kind == Kind.ROUND_STARTED:
        part = placement(notification.match)
        return ROUND_STARTED % {
            "tournament": part.whole if part else notification.match.variant.title
        }
    seat, sender = notification.seat, notification.sender
    is_result = notification.kind == Kind.RESULT
    sentence = RESULTS[seat.outcome] if is_result and seat else TITLES[notification.kind]
    name = sender and (f"{sender.name} ({BOT_ACCOUNT})" if sender.is_bot else sender.name)
    return sentence % {"game": notification.match.variant.title, "name": name}


def text(notification: Notification) -> str:
    if notification.kind == Kind.CHALLENGE:
        return gettext("A seat is reserved for you.")
    others = [seat for seat in notification.match.seats.all() if seat != notification.seat]
    people = [seat for seat in others if not seat.is_built_in]
    values = {"names": pgettext("between names", ", ").join(map(str, people or others))}
    left = notification.time_left
    if notification.kind in TURN_KINDS and left and not is_live(notification.match):
        now = timezone.now()
        values["time"] = timeuntil(now + left, now)
        return gettext("Against %(names)s. Time left: %(time)s.") % values
    return gettext("Against %(names)s.") % values
