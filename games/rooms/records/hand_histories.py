"""A room's evening of Hold'em as one file of hand histories."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from django.db.models import QuerySet

from games.models import Match, Player
from games.poker.downloads import hand_records
from games.poker.hand_records import HandRecord, Tournament, tracker_id
from games.records import visibility
from games.rooms.models import Hand, Member, Room, Share


def room_records(room: Room, viewer: Player | None) -> Iterator[HandRecord]:
    """The finished hands that the viewer was dealt into. Someone who never sat gets them all."""
    played = room.hands.filter(number__lte=room.hands_played)
    if (first := played.first()) is None:
        return
    table_id = tracker_id(room.created_at, first.pk)
    if viewer and Member.objects.filter(room=room, player=viewer).exists():
        played = played.filter(shares__member__player=viewer)
    hands = {hand.match_id: hand for hand in played.select_related("match")}
    seats = _seats_by_hand(played)
    matches = (hand.match for hand in hands.values() if _may_see(viewer, hand.match))
    for match, record in hand_records(matches, viewer):
        hand = hands[match.pk]
        tournament = Tournament(buy_in=room.buy_in, level=hand.level)
        yield replace(
            record,
            seats=tuple(seats[hand.pk]),
            seat_count=room.seat_count,
            number=hand.number,
            table_id=table_id,
            tournament=tournament if room.is_tournament else None,
        )


def _may_see(viewer: Player | None, match: Match) -> bool:
    return visibility.has_access(viewer, match) if viewer else visibility.is_open_to_visitors(match)


def _seats_by_hand(hands: QuerySet[Hand]) -> dict[int, list[int]]:
    """For each hand, the room's seat numbers, counted from 1, in the order of the match's
    positions.
    """
    seats = defaultdict(list)
    shares = Share.objects.filter(hand__in=hands).order_by("position")
    for hand_id, seat in shares.values_list("hand", "seat"):
        seats[hand_id].append(seat + 1)
    return seats
