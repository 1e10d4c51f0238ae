"""How a tournament learns that a match has ended or been voided, or that an account has changed."""

from typing import Any

from django.db.models import F, Q
from django.dispatch import receiver

from games.accounts.changes import account_changed
from games.models import Player
from games.models.sources import Source
from games.tables.events import MatchFinished, MatchVoided, handles
from games.tournaments.changes import advance, hear_of
from games.tournaments.models import Tournament
from games.tournaments.models.tournament import UNFINISHED


@handles(MatchFinished, source=Source.TOURNAMENT, atomic=True)
def record_result(event: MatchFinished) -> None:
    hear_of(event.match_id)


@handles(MatchVoided, source=Source.TOURNAMENT, atomic=True)
def take_result_back(event: MatchVoided) -> None:
    hear_of(event.match_id)


@receiver(account_changed)
def notice_account(player: Player, **kwargs: Any) -> None:
    """Update the player's tournaments in a job, as the caller may already hold a match's lock."""
    entered = Q(pk__in=player.tournament_entries.values("tournament"))
    tournaments = Tournament.objects.filter(entered | Q(organiser=player))
    for tournament_id in tournaments.filter(status__in=UNFINISHED).values_list("pk", flat=True):
        advance.enqueue(tournament_id=tournament_id)
    # A new version stops servers from showing the old name from their caches.
    tournaments.exclude(status__in=UNFINISHED).update(version=F("version") + 1)
