"""A room's pages, by plain forms."""

import re
from html import unescape

import pytest

from games.models import Player
from games.rooms import hosting, services
from games.rooms.evening import Evening
from games.rooms.models import Room
from tests.helpers import move
from tests.rooms.helpers import (
    first_seat_always_wins,
    hand,
    member,
    open_room,
    play_hand,
    shove,
    started_room,
)

pytestmark = pytest.mark.django_db


def text(response):
    return " ".join(unescape(re.sub("<[^>]*>", "", response.text.replace("</div>", " "))).split())


def cards_in(html):
    """The cards that a page draws or names."""
    return set(re.findall(r"\b\w+ of (?:clubs|diamonds|hearts|spades)", html))


def holes(room):
    table = hand(room)
    return {seat.name: {str(c.name) for c in table.view(seat).own.cards} for seat in table.seats}


@pytest.fixture
def look(client_of):
    return lambda room, player: text(client_of(player).get(f"/rooms/{room}/"))


@pytest.fixture
def post(client_of):
    def post(room, player, action, /, **fields):
        return text(client_of(player).post(f"/rooms/{room}/{action}/", fields, follow=True))

    return post


def test_a_visitor_hosts_under_a_name_with_the_defaults(client):
    assert "Your name" in client.get("/rooms/new/").text
    page = client.post("/rooms/new/", {"name": "Zoe"}, follow=True)
    room = Room.objects.get()
    assert (room.host.name, room.host.is_guest, room.private, room.clock) == ("Zoe", True, True, 30)
    assert (room.kind, room.seat_count, room.buy_in) == ("cash", 9, 2000)
    assert room.levels == [(10, 20, 0)]
    assert "1 player is here Start the game" in text(page)
    assert f'value="http://testserver/rooms/{room.pk}/"' in page.text


@pytest.mark.parametrize("variant", ["holdem", "draw", "pairs", "trips", "sets"])
def test_every_variant_is_drawn_for_players_and_watchers(look, ann, bob, cyd, variant):
    room = started_room(ann, bob, variant=variant)
    [mover] = hand(room).waiting
    assert "10 to call" in look(room, mover.player)
    assert f"Waiting for {mover.name} Take a seat You are watching." in look(room, cyd)


def test_a_tournament_takes_a_typed_list_and_ignores_the_fields_that_are_hidden(client_of, ann):
    typed = {"speed": "own", "levels": "10 / 20\r\n25/50/5", "buy_in": "2k", "blinds": "junk"}
    page = client_of(ann).post("/rooms/new/", typed | {"kind": "tournament"}, follow=True)
    assert "Blinds 10/20 Level 2 in 10:00: 25/50, ante 5" in text(page)
    client_of(ann).post("/rooms/new/", typed | {"kind": "cash", "blinds": "5/10/1", "clock": "off"})
    cash = Room.objects.get(kind="cash")
    assert (cash.levels, cash.buy_in, cash.clock) == ([(5, 10, 1)], 2000, None)


OWN_LIST = {"kind": "tournament", "speed": "own"}


@pytest.mark.parametrize(
    ("typed", "sentence"),
    [
        ({"buy_in": "lots"}, "Give a whole number of chips"),
        ({"buy_in": "5"}, "The buy-in is from the big blind, 20, up to 1,000,000 chips."),
        ({"blinds": "20/10"}, "The small blind is at least 1"),
        ({"blinds": "10/20/5", "ante": "2"}, "The blinds already name an ante of 5."),
        ({"ante": "21"}, "The ante is from 0 up to the big blind, which is 20."),
        ({"seats": "9", "variant": "draw"}, "2 to 5"),
        (OWN_LIST, "List the levels, such as"),
        (OWN_LIST | {"levels": "10/20, x"}, "Blinds are whole numbers with a slash"),
        (OWN_LIST | {"levels": "10/20, 5/10"}, "level 2 goes from 10/20 to 5/10"),
        ({"kind": "tournament", "level_minutes": "0"}, "A level lasts from 1 to 240 minutes."),
    ],
)
def test_bad_terms_get_a_sentence_keep_what_was_typed_and_make_nothing(client, typed, sentence):
    page = client.post("/rooms/new/", typed | {"name": "Zoe"})
    assert sentence in text(page)
    assert all(value in page.text for value in [*typed.values(), "Zoe"])
    is_folded = bool({"ante", "seats", "level_minutes"} & set(typed))
    assert ("<details open>" in page.text) == is_folded
    assert not Room.objects.exists()
    assert not Player.objects.exists()


def test_a_host_of_too_many_rooms_is_told_so(client_of, ann, settings, monkeypatch):
    settings.CARDSITE_RATE_LIMITS = True
    monkeypatch.setattr(services, "MOST_ROOMS", 1)
    open_room(ann)
    assert "Close one first." in text(client_of(ann).post("/rooms/new/"))


def test_an_invitation_names_only_the_host_and_seats_a_guest(client, ann, bob):
    room = started_room(ann, bob)
    page = client.get(f"/rooms/{room}/")
    assert "Ann invites you to a poker night" in text(page)
    assert ("Bob" in page.text, cards_in(page.text)) == (False, set())
    assert client.get(f"/rooms/{room}/guest/").url == f"/rooms/{room}/"
    assert "errorlist" in client.post(f"/rooms/{room}/guest/", {"name": "ann"}).text
    page = client.post(f"/rooms/{room}/guest/", {"name": "Zoe"}, follow=True)
    assert "You are dealt in from the next hand" in text(page)


@pytest.mark.parametrize("button", [{"watch": "on"}, {}])
def test_a_guest_watches_by_choice_or_for_want_of_a_seat(client, ann, bob, button):
    room = open_room(ann, bob, seats=2 + len(button))
    page = client.post(f"/rooms/{room}/guest/", {"name": "Zoe"} | button, follow=True)
    assert "You are watching." in text(page)
    assert len(Evening(room).members) == 2


def test_without_guests_a_visitor_logs_in_first(client, ann, settings):
    settings.CARDSITE_GUESTS = False
    for page in (f"/rooms/{open_room(ann)}/", "/rooms/new/"):
        assert client.get(page).url == f"/accounts/login/?next={page}"


def test_other_addresses_lead_to_the_room_or_its_ledger(client_of, ann, bob):
    room, client = started_room(ann, bob), client_of(ann)
    for address in (hand(room).match.get_absolute_url(), f"/rooms/{room}/leave/"):
        assert client.get(address, follow=True).request["PATH_INFO"] == f"/rooms/{room}/"
    assert "Texas Hold'em with Ann Cash · 2 of 9 seats" in text(client.get("/"))
    assert "<textarea" in client.get(f"/rooms/{room}/report/").text
    hosting.close(room, ann)
    play_hand(room)
    assert client.get(f"/rooms/{room}/").url == f"/rooms/{room}/ledger/"
    assert client.get("/rooms/nothing/").status_code == 404
    assert client.post("/rooms/nothing/join/").status_code == 404


@pytest.mark.parametrize("variant", ["holdem", "draw", "pairs", "trips", "sets"])
def test_no_page_holds_a_card_of_another_seat(client_of, people, variant):
    room = started_room(*people[:3], variant=variant)
    first = holes(room)
    play_hand(room)
    for player in people:
        for page, dealt in (("", holes(room)), ("hand/?number=1", first)):
            shown = client_of(player).get(f"/rooms/{room}/{page}")
            assert cards_in(shown.text) == dealt.get(player.name, set())


def test_earlier_hands_are_linked_and_the_hand_in_play_is_not_one(client, client_of, ann, bob):
    room = started_room(ann, bob)
    address, get = f"/rooms/{room}/hand/?number=", client_of(ann).get
    assert address not in get(f"/rooms/{room}/").text
    play_hand(room)
    play_hand(room)
    for page, linked in ((f"/rooms/{room}/", "2"), (address + "2", "1"), (address + "1", "2")):
        assert re.findall(r'href="[^"]*hand/\?number=(\d+)', get(page).text) == [linked]
    assert {get(address + number).status_code for number in ("0", "3", "x")} == {404}
    assert client.get(address + "1").url.startswith("/accounts/login/")


def test_a_posted_move_counts_only_in_the_hand_that_it_names(post, ann, bob):
    room = started_room(ann, bob)
    first = hand(room).match.pk
    play_hand(room)
    table = hand(room)
    mover, fold = table.waiting[0].player, {"turn": 0, "action": "fold"}
    assert "That hand is over." in post(room, mover, "move", match=first, **fold)
    assert "Hand 2" in post(room, mover, "move", match=table.match.pk, turn=7, action="fold")
    assert hand(room).match.version == table.match.version
    assert "Hand 3" in post(room, mover, "move", match=table.match.pk, **fold)


@pytest.mark.parametrize(
    ("typed", "sentence"),
    [
        ("lots", "Give a whole number of chips"),
        ("1.000", "could mean more than one number"),
        ("0", "from 400 to 2,000"),
        ("3k", "from 400 to 2,000"),
    ],
)
def test_a_bad_amount_gets_a_sentence_and_buys_nothing(post, ann, bob, typed, sentence):
    room = open_room(ann)
    assert sentence in post(room, bob, "join", chips=typed)
    assert member(room, bob) is None


def test_a_player_buys_sits_out_leaves_and_comes_back(post, look, ann, bob):
    room = open_room(ann)
    assert "You have a seat, with 1,000 chips." in post(room, bob, "join", chips="1,000")
    assert "You have a seat, with 1,500 chips." in post(room, bob, "buy", chips=" 500 ")
    hosting.start(room, ann)
    assert "Your chips come after this hand." in post(room, bob, "buy")
    assert "Your chips come" not in post(room, bob, "withdraw")
    assert "You sit out after this hand." in post(room, bob, "sit-out")
    play_hand(room)
    assert "I'm back You are sitting out. Your seat is kept for 15:00." in look(room, bob)
    assert "Hand 2" in post(room, bob, "sit-in")
    post(room, bob, "leave")
    play_hand(room)
    assert "You bring back at least the" in look(room, bob)


def test_a_rebuy_is_offered_only_once_the_all_in_is_lost(look, monkeypatch, ann, bob):
    first_seat_always_wins(monkeypatch)
    room = started_room(ann, bob)
    table = hand(room)
    [first] = table.waiting
    move(table.match.pk, first.player, shove(table.view(first)))
    assert "You are all-in, and the hand isn't over yet." in look(room, first.player)
    assert "More chips" not in look(room, first.player)
    play_hand(room, shove)
    assert "Rebuy 2,000 You have no chips left. Your seat is kept for" in look(room, bob)


def test_someone_who_left_stays_in_view_with_their_last_hand_until_their_seat_is_taken(
    client_of, settings, wait, ann, bob, cyd
):
    def names():
        page = client_of(ann).get(f"/rooms/{room}/").text
        return re.findall(r'class="name clip" title="(\w+)"', page)

    room = started_room(ann, bob)
    services.leave(room, bob)
    play_hand(room, shove)
    assert names() == ["Ann"]
    settings.CARDSITE_BOT_DELAY = 1  # So there hasn't been time to see how the hand ended.
    assert names() == ["Ann", "Bob"]
    services.join(room, cyd)
    assert names() == ["Ann", "Cyd"]


def test_a_tournament_shows_the_next_level_and_its_time(look, wait, ann, bob):
    room = started_room(ann, bob, kind="tournament", levels=[[10, 20], [25, 50]], clock=None)
    wait(minutes=6)
    assert "Blinds 10/20 Level 2 in 4:00: 25/50" in look(room, bob)
    wait(minutes=4)
    assert "Blinds 10/20 Level 2, the last Next hand: blinds 25/50." in look(room, bob)


def test_the_host_changes_the_stakes_from_the_next_hand(post, ann, bob):
    room = started_room(ann, bob, ante=5)
    assert "Only the host can do that." in post(room, bob, "stakes", blinds="1/2")
    assert "such as 10/20" in post(room, ann, "stakes", blinds="50", buy_in="5k")
    assert "Blinds 10/20, ante 5 Cash game, buy-in 2,000 My seat" in post(room, ann, "stakes")
    page = post(room, ann, "stakes", blinds="25 / 50", ante="", buy_in="5k")
    assert "Blinds 10/20, ante 5 Cash game, buy-in 5,000 Next hand: blinds 25/50." in page


def test_the_host_approves_declines_removes_and_hands_over(post, look, ann, bob, cyd):
    room = open_room(ann)
    assert "You approve each arrival" in post(room, ann, "approval", needs_approval="on")
    for player in (bob, cyd):
        assert "You have asked the host for a seat." in post(room, player, "join", chips="500")
    assert "Bob asks to sit: 500 Approve Decline +1 waiting" in look(room, ann)
    assert "Bob asks" not in look(room, cyd)
    post(room, ann, "approve", name="Bob")
    post(room, ann, "decline", name="Cyd")
    assert "The host declined your request" in look(room, cyd)
    assert "Your chips wait for the host." in post(room, bob, "buy", chips="100")
    assert "Bob asks to buy 100" in look(room, ann)
    assert "Bob removed Readmit" in post(room, ann, "remove", name="Bob")
    assert "The host has removed you from this room." in look(room, bob)
    post(room, ann, "readmit", name="Bob")
    post(room, ann, "approval", needs_approval="off")
    post(room, bob, "join")
    assert "Waiting for Bob to start" in post(room, ann, "hand-over", name="Bob")


def test_the_host_seats_a_bot_starts_pauses_and_closes(post, look, ann):
    room = open_room(ann)
    assert "A bot's level" in post(room, ann, "bot", level="unbeatable")
    assert "2 players are here" in post(room, ann, "bot", level="easy")
    assert "Hand 1" in post(room, ann, "start")
    assert "The game pauses after this hand." in post(room, ann, "pause")
    play_hand(room)
    assert "The game is paused" in look(room, ann)
    assert "Hand 2" in post(room, ann, "resume")
    assert "The room closes after this hand." in post(room, ann, "close")


def test_the_chat_is_for_those_who_have_sat_and_can_block(post, look, ann, bob, cyd):
    room = open_room(ann, bob)
    assert "Bob <b>Hi</b>" in post(room, bob, "say", text="<b>Hi</b>")
    assert "Hi" not in look(room, cyd)
    assert "<b>Hi</b> Block Bob" in look(room, ann)
    assert "<b>Hi</b>" not in post(room, ann, "mute", mute="Bob")
    assert "<b>Hi</b>" in post(room, ann, "mute", unmute="Bob")
