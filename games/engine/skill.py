"""Ratings, as a function of the rated results in the order that they finished."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from math import sqrt
from typing import NamedTuple

from openskill.models import BradleyTerryFull

# openskill's default model can give third place more than two tied winners.
MODEL = BradleyTerryFull()
FIRST_POINTS = 1500
POINTS_PER_MU = 60


@dataclass(frozen=True)
class Skill:
    mu: float = MODEL.mu
    sigma: float = MODEL.sigma
    matches: int = 0
    last_played_at: datetime | None = None

    @property
    def points(self) -> int:
        return round(FIRST_POINTS + POINTS_PER_MU * (self.mu - MODEL.mu))


class Entry(NamedTuple):
    """One person's part in a rated result."""

    seat: int
    player: int
    place: int
    finished_at: datetime


class Change(NamedTuple):
    seat: int
    before: int
    after: int


def derive(results: Iterable[list[Entry]], skills: dict[int, Skill]) -> Iterator[Change]:
    """Apply the results to `skills`, which is keyed by player, and yield each seat's change."""
    for entries in results:
        before = [skills.get(entry.player, Skill()) for entry in entries]
        teams = [[MODEL.rating(skill.mu, skill.sigma)] for skill in before]
        rated = MODEL.rate(teams, ranks=[entry.place for entry in entries])
        # The model counts a table as a duel with each opponent, but those aren't independent.
        weight = 1 / sqrt(len(entries) - 1)
        for entry, old, [new] in zip(entries, before, rated, strict=True):
            skills[entry.player] = skill = Skill(
                mu=old.mu + weight * (new.mu - old.mu),
                sigma=old.sigma + weight * (new.sigma - old.sigma),
                matches=old.matches + 1,
                last_played_at=entry.finished_at,
            )
            yield Change(entry.seat, old.points, skill.points)
