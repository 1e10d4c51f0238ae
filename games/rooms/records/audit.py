"""Checks each room's ledger against the facts of its hands. `cardsite audit` runs it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from games.models import Match
from games.models.sources import Source
from games.records.audit import audits
from games.records.bulk import StoredMatch, read_matches
from games.rooms.hands import Figures, figures
from games.rooms.models import Hand, Member, Room, Transfer
from games.rooms.places import places


@audits
def audit_rooms() -> Iterator[str]:
    for match in Match.objects.filter(source=Source.ROOM, room_hand=None).iterator():
        yield f"{match}: it was dealt in a room, but is the hand of none."
    for room in Room.objects.order_by("created_at").iterator():
        try:
            yield from (f"{room}: {fault}" for fault in _room_faults(room))
        except Exception as error:  # Damaged rows can break anything that reads them.
            yield f"{room}: it can't be read ({error!r})."


def _room_faults(room: Room) -> Iterator[str]:
    members = list(room.members.prefetch_related("transfers"))
    hands = list(room.hands.select_related("match").prefetch_related("shares__member"))
    numbers, played = [hand.number for hand in hands], list(range(1, room.hands_played + 1))
    if numbers != played and (room.is_closed or numbers != [*played, len(played) + 1]):
        yield f"it has played {len(played)} hands, which doesn't fit the {len(hands)} stored."
    for hand, stored in zip(hands, read_matches(each.match for each in hands), strict=True):
        faults = _hand_faults(hand, stored, is_settled=hand.number <= room.hands_played)
        yield from (f"in hand {hand.number}, {fault}" for fault in faults)
    yield from _chip_faults(room, members, hands)
    if total := sum(member.net for member in members):
        yield f"its nets add up to {total}, not zero."
    due = places(room, members) if room.is_closed else {}
    for member in members:
        if member.place != due.get(member):
            yield f"{_who(member)} is placed {member.place}, but the hands give {due.get(member)}."


def _hand_faults(hand: Hand, stored: StoredMatch, is_settled: bool) -> Iterator[str]:
    shares, [(_, state)] = list(hand.shares.all()), stored.rounds
    dealt_in = [(each.position, each.member.player_id, each.member.bot_level) for each in shares]
    if dealt_in != [(seat.position, seat.player_id, seat.bot_level) for seat in stored.seats]:
        yield "its players aren't those of its match."
        return
    blinds = shares[state.opened.button].seat, shares[state.opened.big_seat].seat
    if (hand.button, hand.big_blind) != blinds:
        yield "the button or the big blind isn't where the facts have it."
    if is_settled and not stored.match.has_ended:
        yield "the chips have been counted, but the match hasn't ended."
    results = figures(state)
    for share, player, result in zip(shares, state.players, results, strict=True):
        who, kept = _who(share.member), tuple(getattr(share, name) for name in Figures._fields)
        if share.stack_before != player.first_stack:
            yield f"{who} starts at {share.stack_before}, but the facts give {player.first_stack}."
        if is_settled and kept != result:
            yield f"{who} has {Figures(*kept)}, but the facts give {result}."
    if is_settled and hand.pot != (pot := sum(result.won for result in results)):
        yield f"the pot is {hand.pot}, but the facts give {pot}."


def _chip_faults(room: Room, members: Sequence[Member], hands: Sequence[Hand]) -> Iterator[str]:
    """Follows each player's chips through the evening. A fault is reported where it first shows."""
    transfers: dict[int, list[Transfer]] = defaultdict(list)
    for transfer in (each for member in members for each in member.transfers.all()):
        transfers[transfer.after_hand].append(transfer)
    dealt = {hand.number: hand.shares.all() for hand in hands}
    held: Counter[int] = Counter()
    for number in sorted({*dealt, *transfers}):
        for share in dealt.get(number, ()):
            if share.stack_before != (had := held[share.member_id]):
                who = _who(share.member)
                yield f"{who} is dealt into hand {number} with {share.stack_before}, but had {had}."
            after = share.stack_after if number <= room.hands_played else share.stack_before
            held[share.member_id] = after or 0
        for transfer in transfers[number]:
            who, had = _who(transfer.member), held[transfer.member_id]
            if number > room.hands_played:
                yield f"{who} has a transfer after hand {number}, which hasn't been played."
            if transfer.change < 0 and transfer.chips != had:
                yield f"{who} takes {transfer.chips} away after hand {number}, but had {had}."
            held[transfer.member_id] += transfer.change
    for member in members:
        changes = [each.change for each in member.transfers.all()]
        bought = sum(change for change in changes if change > 0)
        due = {"stack": held[member.pk], "bought": bought, "taken": bought - sum(changes)}
        if (has := {name: getattr(member, name) for name in due}) != due:
            yield f"{_who(member)} has {has}, but the transfers and hands give {due}."


def _who(member: Member) -> str:
    """Name a member by id, since a real name could hold control characters for the terminal."""
    return f"player {member.player_id}" if member.player_id else f"bot {member.pk}"
