"""The inputs and results of a tournament format. Entrants are plain numbers."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import permutations
from random import Random
from typing import Any, Self

from games.engine.seats import places


class Outcome(StrEnum):
    PLAYING = "playing"
    PLAYED = "played"
    UNPLAYED = "unplayed"
    """Nobody turned up."""
    ANNULLED = "annulled"
    """It has no result through no fault of its players, as when an admin has voided it."""
    BYE = "bye"


@dataclass(frozen=True)
class Seat:
    entrant: int | None
    """None for a bot."""
    place: int | None = None
    merit: int | None = None
    """What a duplicate league compares. Greater is better. It is None for someone who left."""
    missed: bool = False
    """The entrant never moved, and their time ran out."""


@dataclass(frozen=True)
class Table:
    slot: int
    """The table's index in the round. In a bracket, slots 0 and 1 lead to the next stage's slot
    0."""
    seats: tuple[Seat, ...]
    outcome: Outcome = Outcome.PLAYING

    @classmethod
    def new(cls, slot: int, people: Sequence[int], seats: int) -> Self:
        """Bots take the seats that are left. At a table for two, one person has a bye instead."""
        if len(people) == 1 and seats == 2:
            return cls(slot, (Seat(people[0]),), Outcome.BYE)
        return cls(slot, (*map(Seat, people), *[Seat(None)] * (seats - len(people))))

    @property
    def people(self) -> list[int]:
        return [seat.entrant for seat in self.seats if seat.entrant is not None]


@dataclass(frozen=True)
class Round:
    tables: tuple[Table, ...]
    stage: int = 1
    """How far a knock-out has come. A round that is played again keeps its stage."""

    @property
    def is_complete(self) -> bool:
        return all(table.outcome is not Outcome.PLAYING for table in self.tables)

    @property
    def people(self) -> list[int]:
        return [person for table in self.tables for person in table.people]


@dataclass(frozen=True)
class Progress:
    entrants: tuple[int, ...]
    """Everyone who has entered, with the top seed first."""
    active: frozenset[int]
    """Those who haven't withdrawn, or been withdrawn or removed."""
    removed: frozenset[int] = frozenset()
    rounds: tuple[Round, ...] = ()

    @property
    def tables(self) -> Iterator[Table]:
        return (table for each in self.rounds for table in each.tables)

    def meetings(self) -> dict[int, Counter[int]]:
        """How often each entrant has been seated with each other one."""
        met: dict[int, Counter[int]] = {entrant: Counter() for entrant in self.entrants}
        for table in self.tables:
            for one, other in permutations(table.people, 2):
                met[one][other] += 1
        return met


@dataclass(frozen=True)
class Standing:
    entrant: int
    rank: int
    points: float
    tiebreak: float
    """The sum of the opponents' points."""
    is_out: bool = False
    """Whether the entrant has been knocked out."""


class Format(ABC):
    @abstractmethod
    def is_over(self, progress: Progress) -> bool:
        """Whether the tournament is over. It is called only while no table is in play."""

    @abstractmethod
    def next_round(self, progress: Progress, rng: Random) -> Round:
        """Pair the next round. It is called only if the tournament isn't over."""

    @abstractmethod
    def points(self, round_: Round) -> dict[int, float]:
        """Each entrant's points from a round. Those who have no result yet are left out."""

    @abstractmethod
    def standings(self, progress: Progress) -> list[Standing]:
        """The standings, with the leader first."""

    @abstractmethod
    def winners(self, progress: Progress) -> set[int]:
        """The winners of a tournament that is over. There may be several, or none."""


def ranked(merits: Mapping[int, Any]) -> Iterable[tuple[int, int]]:
    """Each entrant and their rank, the best first. Equal merits share a rank."""
    ranks = zip(merits, places(list(merits.values())), strict=True)
    return sorted(ranks, key=lambda each: each[1])
