"""Requests that come at the same moment, each in a thread with its own connection."""

from functools import partial

import pytest

from games.accounts.services import delete_account
from games.jobs.runner import run_due_jobs
from games.models import Job
from games.records.audit import audit
from games.rooms import hosting, services
from games.rooms.changes import attend
from games.rooms.evening import Evening
from games.rooms.models import Hand
from games.tables.errors import TableFull
from games.tables.play import play
from tests.helpers import at_once
from tests.rooms.helpers import give_up, hand, member, open_room, play_hand, started_room

pytestmark = pytest.mark.django_db(transaction=True)


def folding(room):
    """The move of whoever is on turn, to be made later."""
    table = hand(room)
    [seat] = table.waiting
    return partial(play, table.match.pk, seat.player, seat.turn, give_up(table.view(seat)))


def test_of_two_people_who_take_the_last_seat_one_sits(ann, bob, cyd):
    room = open_room(ann, seats=2)
    results = at_once(lambda: services.join(room, bob), lambda: services.join(room, cyd))
    assert sorted(type(each) is TableFull for each in results) == [False, True]
    assert [each.stack for each in Evening(room).members] == [2000, 2000]


def test_someone_who_sits_down_from_two_tabs_buys_in_once(ann, bob):
    room = open_room(ann)
    assert at_once(*[lambda: services.join(room, bob)] * 2) == [None, None]
    assert (len(Evening(room).members), member(room, bob).bought) == (2, 2000)


@pytest.mark.parametrize("moment", ["between hands", "during a hand", "as the hand ends"])
def test_a_purchase_that_is_sent_twice_at_once_is_made_once(api_of, ann, bob, moment):
    room, api = open_room(ann), api_of(bob)
    services.join(room, bob, 500)
    actions = [partial(api.post, f"rooms/{room}/buy/", {"chips": 300})] * 2
    if moment != "between hands":
        hosting.start(room, ann)
    at_once(*actions, *([folding(room)] if moment == "as the hand ends" else []))
    hosting.start(room, ann)
    play_hand(room)
    assert (member(room, bob).bought, Evening(room).requests) == (800, [])


def test_a_hand_that_two_servers_settle_at_once_is_followed_by_one(ann, bob):
    room = started_room(ann, bob)
    folding(room)()
    at_once(run_due_jobs, run_due_jobs, partial(attend, room))
    assert (Hand.objects.count(), Evening(room).room.hands_played) == (2, 1)
    assert sorted(each.net for each in Evening(room).members) == [-10, 10]


def test_changes_to_rooms_hands_and_accounts_take_their_locks_in_one_order(people):
    """PostgreSQL would end a deadlock by raising in one of the threads."""
    ann, bob, cyd, dee = people
    rooms = [started_room(ann, bob, cyd, dee), started_room(dee, cyd, bob, ann)]
    for _ in range(2):
        at_once(*map(folding, rooms))
    at_once(
        *map(folding, rooms),
        *(partial(services.leave, room, bob) for room in rooms),
        *(partial(attend, room) for room in rooms),
        partial(delete_account, cyd),
        run_due_jobs,
    )
    for room in rooms * 2:
        play_hand(room)
    assert [[each.name for each in hand(room).seats] for room in rooms] == [
        ["Ann", "Dee"],
        ["Dee", "Ann"],
    ]
    assert (list(audit()), Job.objects.exclude(error="").count()) == ([], 0)
