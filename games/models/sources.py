"""Where a match came from, and what matches from there allow."""

from dataclasses import dataclass, replace
from datetime import timedelta

from django.db import models
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise


class Source(models.TextChoices):
    LOBBY = "lobby", _("Lobby")
    REMATCH = "rematch", _("Rematch")
    QUICK = "quick", _("Quick pairing")
    CHALLENGE = "challenge", _("Challenge")
    ROOM = "room", _("Poker room")
    TOURNAMENT = "tournament", _("Tournament")
    DAILY = "daily", _("Daily deal")
    PRACTICE = "practice", _("Practice")


@dataclass(frozen=True, kw_only=True)
class Policy:
    """What matches from one source allow. A particular match may allow less, given its players."""

    rated: bool = False
    """Whether it can count for ratings and leaderboards."""
    hints: bool = False
    """Hints, like `undo`, are only ever allowed to a person who is alone with the built-in bots."""
    undo: bool = False
    chat: bool = False
    spectators: bool = False
    """Whether people without a seat may watch it, and read it afterwards."""
    embargoed: bool = True
    """Whether it is hidden while others have yet to play its cards. If false, it may be given only
    seeds that are already revealed."""
    rematch: bool = False
    listed: bool = False
    """Whether it appears in history, and counts on its players' profiles."""
    patience: timedelta | None = None
    """How long its waiting room keeps the seat of someone who has closed the page. If None, the
    seat is kept until the table closes."""
    stand_ins: bool = True
    """If true, a bot plays for an absent player. If false, their seat gives up as soon as it is its
    turn, as by folding."""
    plays_out: bool = False
    """If true, it is played to its end and has a result, even if no person moves or is left."""
    waits_for_absent: bool = True
    """If true, stand-ins play on even when everyone has timed out before any of them moved. If
    false, such a match is abandoned."""
    assigns_seats: bool = False
    """If true, the limit on a player's tables doesn't apply, because others depend on that player
    being seated."""
    carries_on: bool = False
    """It is part of something that is under way, so it is made even while the site is full."""
    home: str = ""
    """The name of the URL at which it is played, if that isn't the match's own page. The URL takes
    the match's id."""
    is_occasion: bool = False
    """Whether lists of matches show its source beside its game."""
    stakes: StrOrPromise = ""
    """Text that says what it is played for, where "on no leaderboard" would mislead."""
    leaving: StrOrPromise = ""
    """Text that says what leaving it costs, where that isn't simply last place."""


_TIME_TO_RELOAD = timedelta(seconds=10)
_SINGLE_MATCH = Policy(
    rated=True, hints=True, undo=True, chat=True, spectators=True, rematch=True, listed=True
)

POLICIES: dict[str, Policy] = {
    Source.LOBBY: _SINGLE_MATCH,
    Source.REMATCH: replace(_SINGLE_MATCH, patience=_TIME_TO_RELOAD),
    Source.QUICK: replace(_SINGLE_MATCH, patience=_TIME_TO_RELOAD),
    # A challenger may step out to send a message, and is called back when the table fills.
    Source.CHALLENGE: replace(_SINGLE_MATCH, patience=timedelta(minutes=2)),
    # The chat and the row in history belong to the room, and not to its hands.
    Source.ROOM: Policy(
        spectators=True,
        stand_ins=False,
        plays_out=True,
        assigns_seats=True,
        carries_on=True,
        home="room-of-hand",
    ),
    Source.TOURNAMENT: replace(
        _SINGLE_MATCH,
        hints=False,
        undo=False,
        rematch=False,
        waits_for_absent=False,
        assigns_seats=True,
        carries_on=True,
        is_occasion=True,
    ),
    Source.DAILY: Policy(
        spectators=True,
        listed=True,
        carries_on=True,
        is_occasion=True,
        stakes=_("Daily deal: you have one try"),
        leaving=_("If you leave, this try counts for nothing, and you get no other for this day."),
    ),
    Source.PRACTICE: Policy(
        hints=True,
        undo=True,
        embargoed=False,
        stakes=_("Practice: only you can see it, and it counts for nothing"),
        leaving=_("This is practice, so leaving costs nothing."),
    ),
}

LISTED_SOURCES = [source for source, policy in POLICIES.items() if policy.listed]
IMPATIENT_SOURCES = [source for source, policy in POLICIES.items() if policy.patience]
HOUSED_SOURCES = [source for source, policy in POLICIES.items() if policy.home]
UNEMBARGOED_SOURCES = [source for source, policy in POLICIES.items() if not policy.embargoed]
WATCHED_SOURCES = [source for source, policy in POLICIES.items() if policy.spectators]

STANDS_ALONE = ~models.Q(source__in=[str(source) for source in HOUSED_SOURCES])
"""Selects the matches that aren't parts of something larger. Most of a site's matches may be hands
of poker rooms, and lists must not have to scan past them."""
