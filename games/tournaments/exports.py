"""Tournaments in a player's export. Only their own tables are in it, so no embargo is broken."""

from collections.abc import Iterator

from django.db.models import F, Q

from games.accounts.export import exports
from games.engine.reading import Json
from games.models import Player
from games.tournaments.models import Entrant, Sitting, Tournament
from games.tournaments.serializers import TournamentTermsSerializer


@exports("tournaments", Tournament, Entrant, Sitting)
def tournaments(player: Player) -> Iterator[Json]:
    """The tournaments that the player organised or entered."""
    terms = TournamentTermsSerializer()
    own = Q(organiser=player) | Q(pk__in=player.tournament_entries.values("tournament"))
    for tournament in Tournament.objects.filter(own).order_by("created_at", "pk"):
        entry = tournament.entrants.filter(player=player)
        sittings = Sitting.objects.filter(round__tournament=tournament, player=player)
        yield {
            **terms.to_representation(tournament),
            "entry": entry.values("state", "entered_at", "rank", "points", "has_won").first(),
            "rounds": sittings.order_by("round__number").values(
                *("place", "score", "missed"),
                number=F("round__number"),
                match=F("pairing__match"),
                outcome=F("pairing__outcome"),
            ),
        }
