"""A table as one viewer may see it. Pages and sockets are rendered from this alone."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import lru_cache
from math import ceil
from typing import Any, NamedTuple

from django.utils import timezone
from django.utils.functional import cached_property

from games.engine.translation import gettext_lazy as _
from games.models import Match, Player, Reservation, Ruling, Seat
from games.models.match import Status
from games.models.rulings import Kind
from games.models.seat import Outcome
from games.records import containers, visibility
from games.tables.asides import seconds_for_asides
from games.tables.chat import Chat, read_chat
from games.tables.flow import result_due_at
from games.tables.table import Table, read_table

WAIT_FOR_PEOPLE = timedelta(seconds=10)
"""The style sheet has the same delay, for a page that isn't redrawn meanwhile."""


class Chair(NamedTuple):
    position: int
    spot: int
    """Steps clockwise from the viewer, who is at the bottom."""
    seat: Seat
    name: str
    score: int | None
    is_me: bool = False
    is_out: bool = False
    open_view: Any = None
    """This seat's view, if the viewer may see it: their own, or in a replay, others' too."""

    @property
    def who(self) -> str:
        return _("You") if self.is_me else self.name

    @property
    def runs_out_at(self) -> datetime | None:
        return None if self.seat.is_automatic or self.seat.is_played_for else self.seat.due_at


@dataclass(frozen=True)
class Scene:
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
    def me(self) -> Chair | None:
        return next((chair for chair in self.chairs if chair.is_me), None)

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
    def can_start_short(self) -> bool:
        return len(self.chairs) in self.match.variant.seats

    @property
    def free_seats(self) -> int:
        return self.match.seat_count - len(self.chairs)

    @property
    def waiting_room(self) -> list[Chair | None]:
        taken = {chair.position: chair for chair in self.chairs}
        return [taken.get(position) for position in range(self.match.seat_count)]

    @property
    def is_host(self) -> bool:
        return self.me is not None and self.me.position == 0 and not self.match.is_quick

    @property
    def may_start(self) -> bool:
        return self.is_host or (self.me is not None and self.match.is_quick)

    @property
    def is_soon_for_bots(self) -> bool:
        """Whether it is too soon to offer bots, because quick pairing is still looking for
        people."""
        return self.match.is_quick and self.now - self.match.created_at < WAIT_FOR_PEOPLE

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
    def was_removed(self) -> bool:
        return self.viewer is not None and self.match.removed.contains(self.viewer)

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
    def asked_back(self) -> list[Player]:
        """In a waiting room, those for whom a seat is reserved."""
        return [each.player for each in self._reservations if not each.is_declined]

    @cached_property
    def reserved_seats(self) -> dict[int, Player]:
        """The positions at which to show the reservations.

        People are still seated as they arrive.
        """
        free = [position for position, chair in enumerate(self.waiting_room) if chair is None]
        return dict(zip(free, self.asked_back, strict=False))

    @property
    def played_last_match(self) -> bool:
        last = self.match.rematch_of
        return bool(last and self.viewer and last.has_player(self.viewer))

    @property
    def declined(self) -> list[Player]:
        return [each.player for each in self._reservations if each.is_declined]

    @property
    def has_seat_for_me(self) -> bool:
        return self.viewer in self.asked_back or self.free_seats > len(self.asked_back)

    @cached_property
    def rematch(self) -> Match | None:
        """The latest rematch that is on offer or has started, if this viewer may know its
        address."""
        if not self.match.has_ended or self.is_replay:
            return None
        rematches = self.match.rematches.exclude(status=Status.ABANDONED, started_at=None)
        if not self.me:
            rematches = rematches.filter(visibility.listed_for(self.viewer))
        return rematches.order_by("created_at").last()

    @cached_property
    def rematch_offered_by(self) -> list[Player]:
        """Who is offering a rematch, apart from blocked players.

        Empty once the viewer has declined.
        """
        if not self.me or not (offer := self.rematch) or not offer.is_open:
            return []
        if offer.reservations.filter(player=self.viewer, is_declined=True).exists():
            return []
        seats = offer.seats.exclude(player=self.viewer).select_related("player")
        blocked = self.viewer.muted.all() if self.viewer else ()
        return [seat.player for seat in seats.exclude(player__in=blocked) if seat.player]

    @cached_property
    def _reservations(self) -> list[Reservation]:
        if not self.match.is_open:
            return []
        return list(self.match.reservations.filter(player__is_active=True).select_related("player"))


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
