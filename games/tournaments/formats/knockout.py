"""A knock-out: the better half of each table goes on, until one table is left."""

from collections import defaultdict
from dataclasses import dataclass
from math import ceil
from random import Random

from games.tournaments.formats import scoring
from games.tournaments.formats.results import (
    Format,
    Outcome,
    Progress,
    Round,
    Standing,
    Table,
    ranked,
)

MOST_REPLAYS = 3
"""After this many replays the higher seed wins a tie, or two programs might tie for ever."""


@dataclass(frozen=True)
class Knockout(Format):
    seats: int

    def is_over(self, progress: Progress) -> bool:
        if not progress.rounds:
            return len(progress.active) < 2
        return len(self._still_in(progress)) < 2 or self._has_had_its_final(progress)

    def next_round(self, progress: Progress, rng: Random) -> Round:
        if again := self._to_play_again(progress):
            stage, groups = progress.rounds[-1].stage, again
        elif self.seats == 2:
            stage, groups = self._next_in_bracket(progress)
        else:
            stage = progress.rounds[-1].stage + 1 if progress.rounds else 1
            groups = self._spread(self._still_in(progress), rng)
        tables = (Table.new(slot, people, self.seats) for slot, people in sorted(groups.items()))
        return Round(tuple(tables), stage)

    def points(self, round_: Round) -> dict[int, float]:
        """Points are counted as in a league, but decide nothing."""
        return scoring.by_places(round_)

    def standings(self, progress: Progress) -> list[Standing]:
        """Entrants are ranked by how far they got. Those who go out together share a rank."""
        still_in = set(self._still_in(progress))
        has_places = self._has_had_its_final(progress)
        reached = dict.fromkeys(progress.entrants, (0, False, 0))
        for round_ in progress.rounds:
            is_placed = has_places and round_ is progress.rounds[-1]
            for seat in (seat for table in round_.tables for seat in table.seats):
                if seat.entrant is not None:
                    place = (seat.place or 0) if is_placed else 0
                    reached[seat.entrant] = round_.stage, not seat.missed, -place
        merits = {
            each: (each not in progress.removed, each in still_in, () if each in still_in else far)
            for each, far in reached.items()
        }
        total = scoring.totals(progress, self.points)
        tiebreak = scoring.tiebreaks(progress, total)
        return [
            Standing(each, rank, total[each], tiebreak[each], is_out=each not in still_in)
            for each, rank in ranked(merits)
        ]

    def winners(self, progress: Progress) -> set[int]:
        """Nobody wins if the final has been voided."""
        still_in = self._still_in(progress)
        is_decided = len(still_in) == 1 or self._has_had_its_final(progress)
        return set(still_in) if is_decided else set()

    def stage_count(self, progress: Progress) -> int:
        """The number of stages in a bracket."""
        return (len(progress.rounds[0].people) - 1).bit_length()

    def _still_in(self, progress: Progress) -> list[int]:
        """The entrants who haven't been knocked out, with the top seed first."""
        if progress.rounds:
            going_on = {each for group in self._going_on(progress).values() for each in group}
        else:
            going_on = set(progress.active)
        return [each for each in progress.entrants if each in going_on]

    def _going_on(self, progress: Progress) -> dict[int, list[int]]:
        """The entrants who go on from each slot of the latest stage."""
        has_places = self._has_had_its_final(progress)
        is_last_try = len(_latest_stage(progress)) > MOST_REPLAYS
        return {
            slot: _survivors(table, progress, only_first=has_places, by_seed=is_last_try)
            for slot, table in _latest_tables(progress).items()
        }

    def _has_had_its_final(self, progress: Progress) -> bool:
        """Whether a final of more than two seats has been played.

        A tie for first place is shared.
        """
        tables = progress.rounds[-1].tables if progress.rounds else ()
        return self.seats > 2 and [each.outcome for each in tables] == [Outcome.PLAYED]

    def _to_play_again(self, progress: Progress) -> dict[int, list[int]]:
        if not progress.rounds:
            return {}
        going_on = self._going_on(progress)
        if self.seats == 2:
            return {slot: group for slot, group in going_on.items() if len(group) == 2}
        nobody_is_out = sum(map(len, going_on.values())) == len(progress.rounds[-1].people)
        return going_on if nobody_is_out else {}

    def _next_in_bracket(self, progress: Progress) -> tuple[int, dict[int, list[int]]]:
        if not progress.rounds:
            return 1, _bracket(self._still_in(progress))
        stage, groups = progress.rounds[-1].stage, self._going_on(progress)
        while all(len(group) < 2 for group in groups.values()):  # Skip a stage that has only byes.
            merged: dict[int, list[int]] = defaultdict(list)
            for slot, group in sorted(groups.items()):
                merged[slot // 2] += group
            stage, groups = stage + 1, {slot: group for slot, group in merged.items() if group}
        return stage, groups

    def _spread(self, by_seed: list[int], rng: Random) -> dict[int, list[int]]:
        """Deal the seeds to the tables in snake order, so that the tables are equally hard."""
        count = ceil(len(by_seed) / self.seats)
        there_and_back = [*range(count), *reversed(range(count))]
        groups = defaultdict(list)
        for at, person in enumerate(by_seed):
            groups[there_and_back[at % (2 * count)]].append(person)
        return {slot: rng.sample(group, len(group)) for slot, group in groups.items()}


def _bracket(by_seed: list[int]) -> dict[int, list[int]]:
    """The first stage. The top seeds get the byes, and the top two can meet only in the final."""
    order = [0]
    while len(order) < len(by_seed):
        order = [each for seed in order for each in (seed, 2 * len(order) - 1 - seed)]
    return {
        slot: [by_seed[seed] for seed in order[2 * slot : 2 * slot + 2] if seed < len(by_seed)]
        for slot in range(len(order) // 2)
    }


def _latest_stage(progress: Progress) -> list[Round]:
    return [each for each in progress.rounds if each.stage == progress.rounds[-1].stage]


def _latest_tables(progress: Progress) -> dict[int, Table]:
    """The latest stage's tables by slot. A table that was played again replaces the first."""
    return {table.slot: table for each in _latest_stage(progress) for table in each.tables}


def _survivors(table: Table, progress: Progress, only_first: bool, by_seed: bool) -> list[int]:
    """The better half of a table's people, rounded up, and anyone tied with the last of them."""
    if table.outcome is Outcome.UNPLAYED:
        return []
    people = table.people
    if table.outcome is not Outcome.PLAYING:
        order = {
            seat.entrant: (seat.place or 0, progress.entrants.index(seat.entrant) * by_seed)
            for seat in table.seats
            if seat.entrant is not None
        }
        cut = sorted(order.values())[0 if only_first else ceil(len(people) / 2) - 1]
        people = [each for each in people if order[each] <= cut]
    return [each for each in people if each in progress.active]
