"""Where a match came from, and what matches from there allow."""

from dataclasses import dataclass

from django.db import models
from django.utils.translation import gettext_lazy as _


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
    """The most that a match allows. Who sits at the table may take some of it away."""

    rated: bool = False
    """It can count for ratings and leaderboards."""
    hints: bool = False
    """Only ever against the built-in bots alone, as for `undo`."""
    undo: bool = False
    chat: bool = False
    spectators: bool = False
    """People without a seat may watch it, and read it afterwards."""
    rematch: bool = False
    listed: bool = False
    """It appears in history, and counts on its players' profiles."""


_SINGLE_MATCH = Policy(
    rated=True, hints=True, undo=True, chat=True, spectators=True, rematch=True, listed=True
)

POLICIES: dict[str, Policy] = {
    Source.LOBBY: _SINGLE_MATCH,
    Source.REMATCH: _SINGLE_MATCH,
    Source.QUICK: _SINGLE_MATCH,
    Source.CHALLENGE: _SINGLE_MATCH,
    Source.ROOM: Policy(spectators=True),  # The room has the chat, and the line in history.
    Source.TOURNAMENT: Policy(rated=True, chat=True, spectators=True, listed=True),
    Source.DAILY: Policy(spectators=True, listed=True),
    Source.PRACTICE: Policy(hints=True, undo=True),
}

LISTED_SOURCES = [source for source, policy in POLICIES.items() if policy.listed]
WATCHED_SOURCES = [source for source, policy in POLICIES.items() if policy.spectators]
