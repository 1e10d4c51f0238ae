"""Reads all of a tournament's rows in four queries, and turns them into its format's input."""

from collections import defaultdict
from functools import cached_property
from typing import Any

from django.db.models import QuerySet

from games.engine.skill import FIRST_POINTS
from games.models import Rating
from games.prepared import prepared, the_one
from games.tournaments.formats import results
from games.tournaments.models import Entrant, Pairing, Round, Sitting, Tournament


class History:
    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament
        entrants = _entrants(tournament.pk)
        self.entrants = {each.player_id: each for each in self._by_seed(entrants)}
        self.rounds = _rounds(tournament.pk)
        parts: list[Entrant | Round] = [*entrants, *self.rounds]
        for part in parts:
            part.tournament = tournament
        self.pairings: dict[int, list[Pairing]] = defaultdict(list)
        """The pairings, by the id of their round."""
        self.sittings: dict[int, list[Sitting]] = defaultdict(list)
        """The sittings, by the id of their pairing."""
        for pairing in _of_its_rounds(Pairing, tournament.pk):
            self.pairings[pairing.round_id].append(pairing)
        for sitting in _of_its_rounds(Sitting, tournament.pk):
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
        ratings = dict(_ratings(self.tournament.pk, self.tournament.game_key))
        return sorted(entrants, key=lambda each: -ratings.get(each.player_id, FIRST_POINTS))


def with_organiser(tournament_id: str) -> Tournament:
    """Raises `Tournament.DoesNotExist`."""
    return the_one(Tournament, _tournament(tournament_id))


@prepared
def _tournament(tournament_id: str) -> QuerySet[Tournament]:
    return Tournament.objects.filter(pk=tournament_id).select_related("organiser")


@prepared
def _entrants(tournament_id: str) -> QuerySet[Entrant]:
    return Entrant.objects.filter(tournament=tournament_id).select_related("player").order_by("pk")


@prepared
def _rounds(tournament_id: str) -> QuerySet[Round]:
    return Round.objects.filter(tournament=tournament_id)


@prepared
def _of_its_rounds(model: type[Pairing | Sitting], tournament_id: str) -> QuerySet[Any]:
    return model.objects.filter(round__tournament=tournament_id)


@prepared
def _ratings(tournament_id: str, game_key: str) -> QuerySet[Rating, tuple[int, int]]:
    players = Entrant.objects.filter(tournament=tournament_id).values("player")
    rated = Rating.objects.filter(game_key=game_key, player__in=players)
    return rated.values_list("player", "points")
