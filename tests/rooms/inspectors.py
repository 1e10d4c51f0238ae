"""What must hold of any evening. Each check works it out afresh, from the rules and the facts."""

import json
import re
from collections import Counter
from typing import NamedTuple

from django.utils import timezone

from games.models import Job
from games.rooms.evening import Evening
from games.rooms.models import Transfer
from games.tables.table import Table

CARD = re.compile(r'"([2-9TJQKA][cdhs])"')
LONGEST_WAIT = 3
"""The most hands that anyone waits to be dealt in: while the small blind and the button pass."""


class Deal(NamedTuple):
    """A hand, as read from its facts. Players are members' ids."""

    seats: dict[int, int]
    """The players, by the room's seat, in order."""
    button: int
    small_blind: int
    big_blind: int

    @classmethod
    def of(cls, hand):
        shares, opened = list(hand.shares.all()), Table(hand.match_id).state.opened
        roles = (opened.button, opened.small_seat, opened.big_seat)
        return cls(
            {each.seat: each.member_id for each in shares}, *(shares[at].member_id for at in roles)
        )

    def seat_of(self, member_id):
        return next(seat for seat, each in self.seats.items() if each == member_id)


class Chips:
    """Keeps its own count of each stack, from the purchases and the hands' facts."""

    def __init__(self):
        self.won, self.hands_counted, self.version = Counter(), 0, None
        self.asked = Counter()
        """How many purchases each account has asked for."""

    def check(self, evening):
        room = evening.room
        transfers = list(Transfer.objects.filter(member__room=room).select_related("member"))
        for hand in room.hands.filter(number__gt=self.hands_counted):
            players = Table(hand.match_id).state.players
            for share, player in zip(hand.shares.all(), players, strict=True):
                before = [each for each in transfers if each.after_hand < hand.number]
                assert player.first_stack == self._stack(share.member_id, before), "chips dealt in"
                if hand.number <= room.hands_played and hand.match.has_result:
                    self.won[share.member_id] += player.stack - player.first_stack
        self.hands_counted, self.version = room.hands_played, room.version
        assert sum(each.net for each in evening.members) == 0, "chips add up"
        for member in evening.members:
            counted = self._stack(member.pk, transfers), self.won[member.pk]
            assert (member.stack, member.net) == counted, "chips held"
        bought = Counter(each.member.player_id for each in transfers if each.kind != "cash-out")
        assert set(bought - self.asked) <= {None}, "chips that nobody asked for"
        for each in transfers:
            assert each.kind != "top-up" or each.chips <= room.buy_in, "chips above the buy-in"
            assert not room.is_tournament or each.chips == room.buy_in, "chips in a tournament"

    def _stack(self, member_id, transfers):
        own = (each for each in transfers if each.member_id == member_id)
        signed = (-each.chips if each.kind == "cash-out" else each.chips for each in own)
        return sum(signed) + self.won[member_id]


class Blinds:
    """Checks the blinds of each hand as it is dealt."""

    def __init__(self):
        self.last, self.waited = None, Counter()

    def check(self, evening):
        room, deal, last = evening.room, Deal.of(evening.hand), self.last
        opened = evening.table.state.opened
        stakes = opened.small_blind, opened.big_blind, opened.ante
        assert stakes == room.blinds(timezone.now()), "blinds of the level"
        able = {
            each.seat: each.pk
            for each in evening.members
            if each.stack and (room.is_tournament or each.state in ("playing", "waiting"))
        }
        assert deal.seats.items() <= able.items(), "blinds from someone who sits out"
        if last:
            assert deal.big_blind != last.big_blind, "blinds: the big one twice running"
            playing = dict(sorted(able.items() & last.seats.items()))
            assert playing.items() <= deal.seats.items(), "blinds skipped"
            if len(playing) > 1 and any(
                each.is_ready and each.seat in playing for each in evening.people
            ):
                self._check_button(deal, last, playing)
            else:
                assert deal.seats == able, "blinds waited for with nobody to wait for"
        was_steady = last and last.seats == deal.seats
        waiting = set(able.values()) - set(deal.seats.values())
        self.waited = Counter(
            {each: self.waited[each] + 1 if was_steady else 1 for each in waiting}
        )
        assert max(self.waited.values(), default=0) <= LONGEST_WAIT, "blinds waited for too long"
        self.last = deal

    def _check_button(self, deal, last, playing):
        assert {deal.button, deal.small_blind} <= set(playing.values()), "blinds of an arrival"
        was_at = last.seat_of(last.button)
        order = [playing[seat] for seat in sorted(playing, key=lambda at: (at <= was_at, at))]
        # The big blind skips a player only so that nobody posts it twice, as when three become two.
        may_pass = last.big_blind in deal.seats.values() and last.seats != deal.seats
        assert deal.button in order[: 1 + may_pass], "blinds: the button's move"


def check_cards(shown, match_id, viewer):
    """Of the hand's cards, `shown` names only the board, the viewer's own, and those turned up."""
    table = Table(match_id)
    hand, own = table.state, table.find_seat(viewer)
    left_in = [each for each in hand.players if not each.has_folded]
    is_all_in = sum(each.stack > 0 for each in left_in) < 2 and not table.rules.waiting(hand)
    is_contested = len(left_in) > 1 and (hand.is_done or is_all_in)
    known = set(hand.board)
    if own:
        known.update(hand.players[own.position].cards, hand.players[own.position].discarded)
    for player in hand.players:
        if player.has_revealed or (is_contested and not player.has_folded):
            known.update(player.cards)
    named = set(CARD.findall(json.dumps(shown)))
    assert named <= set(map(str, known)), "cards leak"
    return named


def check_goes_on(room_id):
    """Once the server has had its turn, the room waits only for a person, or for a time to come."""
    evening = Evening(room_id)
    room, now = evening.room, evening.now
    assert not Job.objects.exclude(error="").exists(), "stuck: a job failed"
    if room.is_closed:
        assert not evening.is_mid_hand, "stuck: closed during a hand"
        return
    for member in evening.members:
        request = evening.find_request(member.player)
        is_owed = member.next_state or (request and request.is_approved)
        assert evening.is_in_hand(member) or not is_owed, "stuck: a request"
    active = [each.player for each in evening.people if each.player.is_active]
    staying = [each for each in active if not evening.is_leaving(evening.find_member(each))]
    assert room.host in active or not staying, "stuck: no host"
    if evening.is_mid_hand:
        match = evening.table.match
        assert match.is_playing, "stuck: a hand that has ended"
        assert match.due_at > now, "stuck: a move"
        return
    assert not room.next_status, "stuck: a pause or closing"
    assert room.due_at > now, "stuck: overdue"
    holders = [each for each in evening.members if each.stack]
    able = [each for each in holders if each.is_ready or room.is_tournament]
    can_deal = len(able) > 1 and any(each.is_ready for each in evening.people)
    is_decided = room.is_tournament and len(holders) < 2 and not evening.requests
    if room.status == "playing" and (can_deal or is_decided):
        assert (room.due_at - now).total_seconds() < 60, "stuck: no next hand"
