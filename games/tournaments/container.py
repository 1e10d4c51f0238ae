"""What tables, replays and the admin know about the tournament that a match belongs to."""

from collections.abc import Iterator
from typing import Any

from django.db.models import F, Q, QuerySet

from games.engine.translation import gettext_lazy as _
from games.models import Match, Player
from games.models.sources import Source
from games.records.containers import Commitment, Container, Placement, contains
from games.registry import Game
from games.tournaments.models import Pairing, State, Status, Tournament
from games.tournaments.reading import has_part
from games.tournaments.services import match_in_play


@contains(Source.TOURNAMENT)
class Tournaments(Container):
    def placement(self, match: Match) -> Placement | None:
        pairing = Pairing.objects.filter(match=match).select_related("round__tournament").first()
        if pairing is None:
            return None
        tournament = pairing.round.tournament
        number = pairing.round.number if tournament.is_league else pairing.round.stage
        label = _("Round %(number)s") % {"number": number}
        # Beside a game's own "Round 2", the tournament's "Round 1" would only confuse.
        has_own_rounds = match.game.round_name is Game.round_name
        return Placement(
            whole=tournament,
            has_ended=tournament.has_ended,
            address=tournament.get_absolute_url(),
            title=_("Back to the tournament"),
            label=label,
            heading=(tournament.name,) if has_own_rounds else (tournament.name, label),
        )

    def matches_around(self, player: Player) -> QuerySet[Any, Any]:
        own = Q(round__tournament__in=Tournament.objects.filter(has_part(player)))
        return Pairing.objects.filter(own).exclude(match=None).values("match")

    def next_match(self, match: Match, player: Player) -> str | None:
        tournament = Tournament.objects.filter(
            rounds__pairings__match=match,
            entrants__player=player,
            entrants__state=State.ENTERED,
            entrants__since_round__lte=F("round_number"),
        ).first()
        return match_in_play(tournament, player) if tournament else None

    def commitments(self, player: Player) -> Iterator[Commitment]:
        entries = player.tournament_entries.filter(
            state=State.ENTERED, tournament__status=Status.PLAYING
        )
        for entry in entries.select_related("tournament"):
            others = entry.tournament.entrants.filter(state=State.ENTERED).exclude(pk=entry.pk)
            rivals = [each.player for each in others.select_related("player")]
            effect = _("They are withdrawn from the tournament, and keep their points.")
            yield Commitment(entry.tournament, effect, rivals)
