from django.urls import reverse

from tests.rooms.helpers import play_hand, started_room


def test_the_ledger_shows_each_net(client, ann, bob):
    room = started_room(ann, bob)
    play_hand(room)
    client.force_login(ann)
    page = client.get(reverse("room-ledger", args=[room])).text
    assert page.index("+10") < page.index("\N{MINUS SIGN}10")
