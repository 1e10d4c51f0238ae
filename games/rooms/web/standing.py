"""Where one viewer stands in a room, and what they can ask for. No move in a hand changes it."""

from collections.abc import Callable
from datetime import datetime, timedelta
from functools import cached_property
from typing import Any, NamedTuple

from games.engine.errors import Refused
from games.engine.rules import Level
from games.models import Player
from games.rooms import chat, chips, flow, seating, services
from games.rooms.blinds import Blinds
from games.rooms.evening import Evening
from games.rooms.models import Line, Member, Request
from games.rooms.records.ledger import Ledger
from games.rooms.web import past_hands
from games.tables.clock import TIMEOUTS_BEFORE_STAND_IN


class Chat(NamedTuple):
    lines: list[Line]
    muted: set[int]


class Standing:
    bot_levels = tuple(Level)

    def __init__(self, evening: Evening, viewer: Player) -> None:
        self.evening, self.viewer = evening, viewer
        self.room = evening.room
        self.member = evening.find_member(viewer)
        """The viewer's membership, even after they have left."""
        self.me = self.member if self.member and not self.member.has_left else None
        self.request = evening.find_request(viewer)
        self.is_host = viewer == self.room.host and not self.room.is_closed

    @cached_property
    def has_chat(self) -> bool:
        return chat.has_chat(self.evening, self.viewer)

    @cached_property
    def chat(self) -> Chat:
        if not self.has_chat:
            return Chat([], set())
        muted = self.evening.transcript.blocked_by(self.viewer)
        return Chat(chat.read_chat(self.evening, self.viewer), muted)

    @property
    def blockable(self) -> list[Player]:
        """The authors of the lines that are shown, and anyone whom the viewer has blocked."""
        known = self.chat.muted | {line.author_id for line in self.chat.lines}
        players = (each.player for each in self.evening.members if each is not self.member)
        return [player for player in players if player and player.pk in known]

    @property
    def ledger(self) -> Ledger:
        return Ledger(self.evening)

    @cached_property
    def previous_hand(self) -> str | None:
        """The address of the log of the hand before the latest."""
        hand = self.evening.hand
        return past_hands.address(self.room, hand.number - 1) if hand else None

    @cached_property
    def to_answer(self) -> list[Request]:
        return self.evening.requests_to_answer if self.is_host else []

    def is_seated(self, player: Player) -> bool:
        member = self.evening.find_member(player)
        return member is not None and not member.has_left

    @property
    def others(self) -> list[Member]:
        return [each for each in self.evening.members if each is not self.me and not each.has_left]

    @cached_property
    def removed(self) -> list[Player]:
        return list(self.room.removed.filter(is_active=True)) if self.is_host else []

    @cached_property
    def why_no_seat(self) -> str:
        """Why a viewer without a seat can't ask for one, or "" if they can."""
        return (
            _refusal(services.check_may_sit, self.evening, self.viewer)
            or _refusal(chips.check_entry, self.evening)
            or _refusal(seating.check_free_seat, self.evening, self.member)
        )

    @property
    def may_sit(self) -> bool:
        return not (self.me or self.room.is_closed or self.is_asking or self.why_no_seat)

    @cached_property
    def stack_to_bring_back(self) -> int:
        return chips.stack_to_bring_back(self.evening, self.member)

    @property
    def is_asking(self) -> bool:
        return self.request is not None and not self.request.is_declined

    @property
    def needs_approval(self) -> bool:
        return self.room.needs_approval and not self.is_host

    @property
    def is_leaving(self) -> bool:
        return self.me is not None and self.evening.is_leaving(self.me)

    @property
    def has_timed_out(self) -> bool:
        return self.me is not None and self.me.timeouts >= TIMEOUTS_BEFORE_STAND_IN

    @cached_property
    def may_buy(self) -> bool:
        if not self.me or self.is_leaving or self.room.is_closed:
            return False
        return not _refusal(chips.check_top_up, self.evening, self.me, None)

    @property
    def seat_freed_at(self) -> datetime | None:
        return flow.seat_freed_at(self.evening, self.me) if self.me else None

    @cached_property
    def ends_at(self) -> datetime | None:
        return flow.ends_at(self.evening)

    @cached_property
    def blinds(self) -> Blinds:
        """The blinds of the hand in play, or else of the next hand."""
        if not self.evening.is_mid_hand:
            return self.room.blinds(self.evening.now)
        view = self.evening.table.view(None)
        small, big = view.blinds
        return Blinds(small, big, view.ante)

    @property
    def new_blinds(self) -> Blinds | None:
        """The blinds of the next hand, if they differ from those of the hand in play."""
        blinds = self.room.blinds(self.evening.now)
        return None if blinds == self.blinds else blinds

    @property
    def time_to_next_level(self) -> timedelta | None:
        return self.room.time_to_next_level(self.evening.now)

    @property
    def next_level_at(self) -> datetime | None:
        """When the next level begins, or None while the levels' clock is stopped."""
        left = self.time_to_next_level
        return self.evening.now + left if left is not None and self.room.running_since else None


def _refusal(check: Callable[..., None], *args: Any) -> str:
    try:
        check(*args)
    except Refused as refusal:
        return str(refusal.message)
    return ""
