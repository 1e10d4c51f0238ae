"""One moment of an ended match, as a `Scene` for the table that it was played on."""

from collections.abc import Collection
from copy import copy
from functools import cached_property
from typing import Any, NamedTuple

from django.utils import timezone

from games.models import Match, Player, Seat
from games.records.chairs import Chair
from games.records.matches import seats_of
from games.records.rounds import all_rounds, past_rounds, read_round, state_at, steps
from games.records.scene import Scene
from games.records.visibility import own_position

SHEET_ROUNDS = 10
LAST = -1
"""A step number that stands for the round's last step."""


class NoSuchMoment(LookupError):
    pass


class Moment(NamedTuple):
    round: int
    step: int = 0
    """Step 0 is the deal."""


class Replay:
    def __init__(self, match: Match, moment: Moment) -> None:
        if not match.has_ended or moment.round not in all_rounds(match):
            raise NoSuchMoment
        self.match, self.rules = match, match.game.rules
        self.seats = seats_of(match)
        self._round = read_round(match, self.seats, moment.round)
        self._steps = steps(self._round.facts)
        self.last_step = len(self._steps) - 1
        if not LAST <= moment.step <= self.last_step:
            raise NoSuchMoment
        self.round, self.step = moment.round, self.last_step if moment.step == LAST else moment.step

    @property
    def is_at_end(self) -> bool:
        return (self.round, self.step) == (self.match.round_count, self.last_step)

    @cached_property
    def landmarks(self) -> list[int]:
        return [n for n, step in enumerate(self._steps) if any(fact.is_landmark for fact in step)]

    @property
    def next_landmark(self) -> int | None:
        return next((step for step in self.landmarks if step >= self.step), None)

    def jumps(self) -> dict[str, Moment | None]:
        """The moment that each button leads to, or None if that would be outside the match."""
        here, step = self.round, self.step
        earlier = Moment(here - 1, LAST) if here > 1 else None
        later = Moment(here + 1) if here < self.match.round_count else None
        end = None if self.is_at_end else Moment(here, self.last_step)
        stops = sorted({0, *self.landmarks, self.last_step})
        return {
            "back-round": Moment(here) if step else earlier and Moment(earlier.round),
            "back-landmark": next((Moment(here, s) for s in stops[::-1] if s < step), earlier),
            "back": Moment(here, step - 1) if step else earlier,
            "forward": Moment(here, step + 1) if step < self.last_step else later,
            "forward-landmark": next((Moment(here, s) for s in stops if s > step), later),
            "forward-round": later or end,
        }

    def scene(self, near: int, opened: Collection[int]) -> Scene:
        """The scene with seat `near` at the bottom, and the cards of the `opened` seats face up."""
        rules = self.rules
        state = state_at(self.match, self._round, self.step)
        waiting = () if self.is_at_end else rules.waiting(state)
        chairs = [
            Chair(
                position=seat.position,
                spot=(seat.position - near) % len(self.seats),
                seat=seat if self.is_at_end else _in_play(seat, seat.position in waiting),
                name=seat.name,
                score=score,
                open_view=rules.view(state, seat.position) if seat.position in opened else None,
            )
            for seat, score in zip(self.seats, rules.scores(state), strict=True)
        ]
        view = chairs[near].open_view or rules.view(state, None)
        return Scene(
            self.match, timezone.now(), chairs, view, is_replay=True, is_over=self.is_at_end
        )

    @property
    def round_view(self) -> Any:
        """What everyone knew when this round was over."""
        return self.rules.view(self._round.after, None)

    @property
    def sheet_rounds(self) -> range:
        """The rounds on this page of the score sheet. A long match's sheet has several pages."""
        first = (self.round - 1) // SHEET_ROUNDS * SHEET_ROUNDS
        return all_rounds(self.match)[first : first + SHEET_ROUNDS]

    @cached_property
    def sheet_views(self) -> list[Any]:
        rounds = past_rounds(self.match, self.seats, self.sheet_rounds)
        return [self.rules.view(each.after, None) for each in rounds]


def round_scene(match: Match, number: int, viewer: Player | None) -> Scene:
    """A round as this viewer last saw it. The match may still be going on."""
    seats = seats_of(match)
    own = own_position(seats, viewer)
    past = read_round(match, seats, number)
    chairs = [
        Chair(seat.position, seat.position, seat, seat.name, None, is_me=seat.position == own)
        for seat in seats
    ]
    view = match.game.rules.view(past.after, own)
    return Scene(match, timezone.now(), chairs, view, is_over=False, is_replay=True, viewer=viewer)


def _in_play(seat: Seat, to_move: bool) -> Seat:
    """An unsaved copy of the seat as it was during play, with no sign of a later absence."""
    seat = copy(seat)
    seat.to_move, seat.absence = to_move, ""
    return seat
