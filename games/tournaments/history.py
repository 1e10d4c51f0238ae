"""Reads all of a tournament's rows in four queries, and turns them into its format's input."""

from collections import defaultdict
from functools import cached_property

from games.engine.skill import FIRST_POINTS
from games.models import Rating
from games.tournaments.formats import results
from games.tournaments.models import Entrant, Pairing, Sitting, Tournament


class History:
    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament
        entrants = list(tournament.entrants.select_related("player").order_by("pk"))
        self.entrants = {each.player_id: each for each in self._by_seed(entrants)}
        self.rounds = list(tournament.rounds.all())
        self.pairings: dict[int, list[Pairing]] = defaultdict(list)
        """The pairings, by the id of their round."""
        self.sittings: dict[int, list[Sitting]] = defaultdict(list)
        """The sittings, by the id of their pairing."""
        for pairing in Pairing.objects.filter(round__tournament=tournament):
            self.pairings[pairing.round_id].append(pairing)
        for sitting in Sitting.objects.filter(round__tournament=tournament):
            self.sittings[sitting.pairing_id].append(sitting)

    @cached_property
    def progress(self) -> results.Progress:
        """The format's input. It leaves out anyone who was removed before they had a seat."""
        rounds = tuple(
            results.Round(tuple(map(self._table, self.pairings[each.pk])), each.stage)
            for each in self.rounds
        )
        sat = {person for each in rounds for person in each.people}
        entrants = {
            key: each for key, each in self.entrants.items() if key in sat or not each.is_removed
        }
        return results.Progress(
            entrants=tuple(entrants),
            active=frozenset(key for key, each in entrants.items() if each.is_active),
            removed=frozenset(key for key, each in entrants.items() if each.is_removed),
            rounds=rounds,
        )

    def _table(self, pairing: Pairing) -> results.Table:
        sittings = self.sittings[pairing.pk]
        seats = (results.Seat(s.player_id, s.place, s.merit, s.missed) for s in sittings)
        return results.Table(pairing.slot, tuple(seats), results.Outcome(pairing.outcome))

    def _by_seed(self, entrants: list[Entrant]) -> list[Entrant]:
        """The entrants by seed, with late entrants last.

        Before the start, they go by current rating.
        """
        if self.tournament.started_at:
            return sorted(entrants, key=lambda each: each.seed or len(entrants) + each.pk)
        rated = Rating.objects.filter(
            game_key=self.tournament.game_key, player__in=self.tournament.entrants.values("player")
        )
        ratings = dict(rated.values_list("player", "points"))
        return sorted(entrants, key=lambda each: -ratings.get(each.player_id, FIRST_POINTS))
