from django.db import transaction
from django.db.models import F

from games.records.audit import audit
from games.rooms import hosting, services
from games.rooms.models import Hand, Member, Room, Share, Transfer
from tests.helpers import move
from tests.rooms.helpers import hand, open_room, play_hand, started_room


def test_honest_rooms_pass_at_every_stage(evening, tournament, people):
    ann, bob, cyd, dee = people
    open_room(dee)
    room = started_room(ann, bob)
    hosting.add_bot(room, ann)
    play_hand(room)
    services.join(room, cyd, 500)  # In the middle of a hand.
    assert list(audit()) == []
    room = started_room(cyd, dee)
    move(hand(room).match.pk, hand(room).waiting[0].player)  # Its job hasn't run yet.
    assert (hand(room).match.has_ended, Room.objects.get(pk=room).hands_played) == (True, 0)
    assert list(audit()) == []


def of(name):
    return Member.objects.filter(player__name=name)


def shift_chips():
    of("Ann").update(stack=F("stack") - 5)
    of("Bob").update(stack=F("stack") + 5)


def forge_a_rebuy():
    Transfer.objects.filter(kind="top-up").update(chips=1000)
    of("Bob").update(bought=3000)


def forge_a_cash_out():
    Transfer.objects.filter(kind="cash-out").update(chips=1000)
    of("Cyd").update(taken=1000)


def forge_the_last_hand():
    shift_chips()
    for name, by in (("Ann", -5), ("Bob", 5)):
        shares = Share.objects.filter(hand__number=3, member__in=of(name))
        shares.update(stack_after=F("stack_after") + by)


def share(**changes):
    return lambda: Share.objects.filter(hand__number=2, position=1).update(**changes)


TAMPERING = {
    "a stack": (lambda: of("Ann").update(stack=1), "nets add up to -4039, not zero"),
    "two stacks": (shift_chips, "the transfers and hands give {'stack': 4040"),
    "what was bought": (lambda: of("Bob").update(bought=1), "'bought': 4000"),
    "a transfer": (forge_a_rebuy, "dealt into hand 3 with 2000, but had 1000"),
    "a cash-out": (forge_a_cash_out, "takes 1000 away after hand 1, but had 1980"),
    "a lost transfer": (lambda: Transfer.objects.first().delete(), "with 2000, but had 0"),
    "a late transfer": (lambda: Transfer.objects.update(after_hand=4), "hasn't been played"),
    "a share's start": (share(stack_before=7), "starts at 7, but the facts give 1980"),
    "a share's winnings": (share(won=7), "won=7"),
    "a share's opening": (share(opening="passed"), "opening='passed'"),
    "shares and stacks alike": (forge_the_last_hand, "in hand 3, player"),
    "a lost share": (lambda: Share.objects.last().delete(), "aren't those of its match"),
    "a pot": (lambda: Hand.objects.update(pot=7), "the pot is 7, but the facts give 3960"),
    "a button": (lambda: Hand.objects.update(button=8), "the button"),
    "a missing hand": (lambda: Hand.objects.get(number=2).delete(), "doesn't fit the 2 stored"),
    "a hand that is hushed up": (
        lambda: (Hand.objects.get(number=3).delete(), Room.objects.update(hands_played=2)),
        "is the hand of none",
    ),
    "a place": (lambda: of("Bob").update(place=1), "is placed 1, but the hands give None"),
}


def test_each_kind_of_tampering_is_caught(evening, subtests):
    for name, (tamper, words) in TAMPERING.items():
        with subtests.test(name), transaction.atomic():
            tamper()
            assert words in "\n".join(audit())
            transaction.set_rollback(True)


def test_a_tournaments_places_are_worked_out_again(tournament):
    of("Bob").update(place=3)
    [fault] = audit()
    assert "is placed 3, but the hands give 2" in fault
