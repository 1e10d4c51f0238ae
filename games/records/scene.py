"""A table as one viewer may see it. Pages and sockets are rendered from this alone."""

from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from math import ceil
from typing import Any, NamedTuple

from django.utils import timezone
from django.utils.functional import cached_property

from games.models import Match, Player, Ruling, Seat
from games.models.rulings import Kind
from games.models.seat import Outcome
from games.records import containers, rematches, visibility
from games.records.chairs import Chair
from games.records.seating import Seating
from games.tables.asides import seconds_for_asides
from games.tables.chat import Chat, read_chat
from games.tables.flow import result_due_at
from games.tables.table import Table, read_table


@dataclass(frozen=True)
class Scene(Seating):
    match: Match
    now: datetime
    chairs: list[Chair]
    view: Any
    """The game's own view for this viewer, or None before the first deal."""
    is_over: bool
    is_replay: bool = False
    viewer: Player | None = None
    earlier_chat: Chat | None = None
    """The chat that this viewer was last shown. It is reused, because most changes don't affect
    it."""
    result_due_at: datetime | None = None
    is_settled: bool = False
    """No move that is left in this round can change a score, so it is about to be played out."""
    is_shared: bool = False
    """It is for all logged-in spectators at once, and so has no `viewer`."""
    setting: object = None
    """The parts of the scene that an ordinary move doesn't change. None outside of play."""

    @cached_property
    def my_turn(self) -> bool:
        seat = self.me.seat if self.me else None
        return seat is not None and seat.to_move and not seat.has_left and not seat.is_played_for

    @cached_property
    def rounds_before(self) -> int:
        return containers.rounds_before(self.match)

    @cached_property
    def part(self) -> containers.Placement | None:
        """Where the match stands in something larger, such as a tournament."""
        return containers.placement(self.match)

    @cached_property
    def next_match(self) -> str | None:
        """The viewer's next match in that tournament or other whole, if they have been seated at
        one.
        """
        player = self.me.seat.player if self.me else None
        return containers.next_match(self.match, player) if player else None

    @property
    def seconds_left(self) -> int | None:
        ends = self.me.runs_out_at if self.me else None
        return max(0, round((ends - self.now).total_seconds())) if ends else None

    @property
    def seconds_to_result(self) -> int:
        """How much longer the last round of a finished match stays in view."""
        if not self.result_due_at:
            return 0
        return max(0, ceil((self.result_due_at - self.now).total_seconds()))

    @property
    def seconds_for_asides(self) -> int:
        return seconds_for_asides(self.match, self.now)

    @property
    def awaited(self) -> list[Chair]:
        return [chair for chair in self.chairs if chair.seat.to_move]

    @property
    def by_place(self) -> list[Seat]:
        return sorted((chair.seat for chair in self.chairs), key=lambda seat: seat.place or 0)

    @property
    def winners(self) -> list[Chair]:
        return [chair for chair in self._won if chair.seat.place == 1]

    @property
    def best_people(self) -> list[Chair]:
        """Those who won among the people, when a built-in bot came first."""
        return [chair for chair in self._won if chair.seat.place != 1]

    @property
    def _won(self) -> list[Chair]:
        return [chair for chair in self.chairs if chair.seat.counted_outcome == Outcome.WON]

    @property
    def leaving_ends_it(self) -> bool:
        others = [chair for chair in self.chairs if not chair.is_me and not chair.is_out]
        return self.match.game.rules.forfeits or all(
            chair.seat.is_built_in or chair.seat.has_left for chair in others
        )

    @property
    def opponents(self) -> list[Player]:
        """The other people at the table, unless they are suspended or deleted."""
        players = (chair.seat.player for chair in self.chairs if not chair.is_me)
        return [player for player in players if player and player.is_active]

    @property
    def has_chat(self) -> bool:
        return self.me is not None and self.match.allows_chat

    @cached_property
    def chat(self) -> Chat:
        if self.earlier_chat and self.earlier_chat.version == self.match.chat_version:
            return self.earlier_chat
        return read_chat(self.match, self.me.seat.player if self.me else None)

    @cached_property
    def score_sheet(self) -> Any:
        sheet = self.match.game.score_sheet
        return sheet(self.match, self.view) if sheet else None

    @cached_property
    def ruling(self) -> Ruling | None:
        """An admin's reason for voiding the match or ending it."""
        if not self.match.counts_for_nothing:
            return None
        return self.match.rulings.filter(kind__in=[Kind.VOID, Kind.END]).first()

    @cached_property
    def rematch(self) -> Match | None:
        if not self.match.has_ended or self.is_replay:
            return None
        return rematches.latest(self.match, self.viewer, has_played=self.me is not None)

    @cached_property
    def rematch_offered_by(self) -> list[Player]:
        offer = self.rematch if self.me else None
        return rematches.offered_by(offer, self.viewer) if offer and self.viewer else []


def scene(match_id: str, viewer: Player | None) -> Scene:
    return scene_of(read_table(match_id), viewer)


def scene_of(table: Table, viewer: Player | None, earlier_chat: Chat | None = None) -> Scene:
    """Raises `Hidden` if the match isn't for this viewer to see."""
    own = table.find_seat(viewer)
    if own is None:
        visibility.check_access(viewer, table.match)
    return _scene(table, own, viewer=viewer, earlier_chat=earlier_chat)


def shared_scene(table: Table) -> Scene:
    """A match in play as any spectator sees it. Each must first pass `visibility.check_access`."""
    return _scene(table, None, is_shared=True)


def _scene(table: Table, own: Seat | None, **of_viewer: Any) -> Scene:
    match, public = table.match, _public(table, table.match.version, table.match.fact_count)
    view = table.view(own) if match.round_count else None
    bottom, count = own.position if own else 0, match.seat_count
    chairs = [
        Chair(
            position=seat.position,
            spot=(seat.position - bottom) % count,
            seat=seat,
            name=name,
            score=score,
            is_me=seat is own,
            is_out=is_out,
            open_view=view if seat is own else None,
        )
        for seat, name, score, is_out in public.seats
    ]
    return Scene(
        match,
        timezone.now(),
        chairs,
        view,
        is_over=public.is_over,
        result_due_at=public.result_due_at,
        is_settled=public.is_settled,
        setting=public.setting and (public.setting, own and own.position),
        **of_viewer,
    )


class _Public(NamedTuple):
    """What every scene of one table has in common."""

    seats: list[tuple[Seat, str, int | None, bool]]
    """Each with its name, its score, and whether it is out."""
    is_over: bool
    result_due_at: datetime | None
    is_settled: bool
    setting: object


@lru_cache(maxsize=64)
def _public(table: Table, *moment: int) -> _Public:
    """Worked out for a table's first viewer. The `moment` differs if the table has changed."""
    match = table.match
    scores = table.rules.scores(table.state) if match.round_count else None
    seats = []
    for seat in table.seats:
        score = scores[seat.position] if scores and seat.score is None else seat.score
        seats.append((seat, seat.name, score, table.is_out(seat)))
    if not match.is_playing:
        return _Public(seats, match.has_ended, result_due_at(table), False, None)
    cast = [(name, out, seat.absence, seat.is_guest, seat.emblem) for seat, name, _, out in seats]
    setting = match.stakes, match.person_moved, match.round_count, match.chat_version, cast
    return _Public(seats, False, None, table.rules.is_settled(table.state), setting)
