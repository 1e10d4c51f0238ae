"""Each player's stack, hand by hand."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from games.rooms.models import Member, Room, Share, Transfer


class Stacks(NamedTuple):
    member: Member
    after: list[int | None]
    """The stack after each number of hands, from 0. It is None while they had no chips in the
    room."""
    purchases: list[int]
    """The hands after which they bought chips again."""


def stacks_of(room: Room, members: Sequence[Member]) -> list[Stacks]:
    shares = Share.objects.filter(hand__room=room, hand__number__lte=room.hands_played).order_by()
    results: dict[int, dict[int, int | None]] = defaultdict(dict)
    for member, number, stack in shares.values_list("member", "hand__number", "stack_after"):
        results[member][number] = stack
    transfers: dict[int, list[Transfer]] = defaultdict(list)
    for transfer in Transfer.objects.filter(member__room=room, after_hand__lte=room.hands_played):
        transfers[transfer.member_id].append(transfer)
    return [
        _stacks(member, results[member.pk], transfers[member.pk], room.hands_played)
        for member in members
    ]


def _stacks(
    member: Member, results: dict[int, int | None], transfers: list[Transfer], hands: int
) -> Stacks:
    moved: dict[int, int] = defaultdict(int)
    for transfer in transfers:
        moved[transfer.after_hand] += transfer.change
    after: list[int | None] = []
    held = 0
    for number in range(hands + 1):
        result = results.get(number, held) or 0
        held = result + moved.get(number, 0)
        # A line starts at the chips that its player arrived with.
        after.append(result if result or number in results else held or None)
    again = {each.after_hand for each in transfers[1:] if each.change > 0}
    return Stacks(member, after, sorted(again))
