"""Showing one's cards by choice, once a hand is over."""

from dataclasses import replace
from random import Random

import pytest

from games.engine.cards import read_cards
from games.engine.errors import IllegalMove, Refused
from games.poker.facts import Revealed, Show
from games.poker.models import Reveal
from games.poker.rules import RULES
from games.records.audit import audit
from games.records.replay import Moment, Replay
from games.records.scene import scene
from games.rendering.drawing import draw_table
from games.rooms.flow import next_hand_at
from games.rooms.reading import read_room
from games.tables.play import play
from games.tables.table import Table
from tests.api.conftest import api_of, check_against
from tests.helpers import committing, everything_stored, play_on, settle
from tests.poker.contract import disguise
from tests.poker.pages import played, words
from tests.poker.positions import after, checked_down, dealt
from tests.rooms.helpers import hand as room_hand
from tests.rooms.helpers import play_hand, started_room
from tests.web.test_moves import post

__all__ = ["api_of"]

ACES = read_cards("Ah As")


@pytest.fixture
def folded(people, settings, wait):
    """A match between its first two hands."""
    settings.CARDSITE_BOT_DELAY = 1
    match = played(people, [50, 50], "fold")
    wait(seconds=2)
    settle()
    return match


def shown(hand, seat):
    return RULES.after(hand, RULES.play(hand, seat, Show(hand.number)))


@committing()
def show(match, player, number=1):
    play(match, player, None, Show(number))


@pytest.mark.parametrize("seat", [0, 1, 2])
def test_a_winner_or_a_folder_shows_their_own_cards_and_nothing_else_changes(seat):
    before = after(dealt([50, 50, 50]), "fold fold")
    hand = shown(before, seat)
    assert RULES.scores(hand) == RULES.scores(before)
    assert RULES.standings(hand) == RULES.standings(before)
    assert RULES.deal(hand, Random(0)) == RULES.deal(before, Random(0))
    seen = [each.cards for each in RULES.view(hand, None).players]
    assert seen == [each.cards if n == seat else () for n, each in enumerate(hand.players)]
    for viewer in (None, 0, 1, 2):
        assert RULES.view(disguise(hand, viewer, Random(0)), viewer) == RULES.view(hand, viewer)


@pytest.mark.parametrize(
    ("hand", "number", "code"),
    [
        (dealt([50, 50, 50]), 1, "hand_not_over"),
        (after(dealt([50, 50, 50]), "call fold"), 1, "hand_not_over"),
        (after(dealt([50, 50]), "fold"), 2, "wrong_hand"),
        (shown(after(dealt([50, 50]), "fold"), 0), 1, "already_shown"),
        (checked_down(after(dealt([50, 50]), "call")), 1, "already_shown"),
    ],
)
def test_cards_cannot_be_shown_early_or_twice(hand, number, code):
    with pytest.raises(IllegalMove) as refused:
        RULES.play(hand, 0, Show(number))
    assert refused.value.code == code


def test_a_seat_that_was_not_dealt_in_has_nothing_to_show():
    hand = after(dealt([50, 50, 50]), "fold fold")
    hand = replace(hand, players=(replace(hand.players[0], cards=()), *hand.players[1:]))
    assert not RULES.view(hand, 0).may_show
    with pytest.raises(IllegalMove, match="weren't dealt into"):
        RULES.play(hand, 0, Show(1))


def test_showing_from_a_page_puts_the_next_deal_off_and_takes_no_turn(folded, ann, bob, client_of):
    before = Table(folded)
    assert "Show cards" in words(scene(folded, ann), "own")
    assert "ace of" not in draw_table(scene(folded, bob))
    assert post(client_of(ann), folded, turn="", action="show", hand=1) == []
    table = Table(folded)
    assert (table.match.due_at - before.match.due_at).total_seconds() == 3
    assert [seat.turn for seat in table.seats] == [seat.turn for seat in before.seats]
    assert words(scene(folded, ann), "own").endswith("Shown to all")
    assert words(scene(folded, bob), "cards-0") == "Ann shows"


def test_a_request_that_comes_late_never_shows_the_next_hand(folded, ann, client_of, wait):
    match = folded
    wait(seconds=10)
    settle()
    play_on(match, lambda table: not table.waiting)
    wait(seconds=2)
    settle()
    assert (Table(match).state.number, Table(match).state.is_done) == (2, True)
    before = everything_stored()
    assert post(client_of(ann), match, action="show", hand=1) == [
        "Only the latest hand can be shown, until the next is dealt."
    ]
    assert post(client_of(ann), match, action="show") == [
        "The move doesn't say which hand to show."
    ]
    assert everything_stored() == before


def test_a_finished_match_takes_it_for_a_while_and_its_audit_and_replay_agree(
    people, ann, bob, cyd, wait
):
    match = played(people, [50, 50], "fold", is_last=True)
    results = [(seat.score, seat.place, seat.rating_after) for seat in Table(match).seats]
    wait(seconds=11)
    show(match, ann)
    with pytest.raises(Refused, match="don't have a seat"):
        show(match, cyd)
    wait(seconds=1)
    assert "Show cards" not in draw_table(scene(match, bob))
    with pytest.raises(Refused, match="too late"):
        show(match, bob)
    table = Table(match)
    assert [(seat.score, seat.place, seat.rating_after) for seat in table.seats] == results
    assert list(audit()) == []
    last = Replay(table.match, Moment(1, -1))
    assert words(last.scene(1, ()), "commentary").startswith("Ann chose to show the ace of hearts")
    assert "ace of" not in draw_table(Replay(table.match, Moment(1, last.step - 1)).scene(1, ()))


def test_the_audit_finds_shown_cards_that_were_never_held(people, ann):
    show(played(people, [50, 50], "fold", is_last=True), ann)
    Reveal.objects.update(cards=read_cards("2h 2s"))
    [fault] = audit()
    assert repr(Revealed(0, ACES)) in fault


def test_a_program_shows_its_cards_with_no_turn(people, ann, bob, api_of):
    match = played(people, [50, 50], "fold", is_last=True)
    path, move = f"matches/{match}/", {"turn": None, "move": {"action": "show", "hand": 1}}
    assert api_of(ann).get(path)["view"]["may_show"]
    assert not api_of(ann).post(f"{path}moves/", move)["view"]["may_show"]
    assert api_of(ann).post(f"{path}moves/", move, 400)["code"] == "already_shown"
    seen = api_of(bob).get(path)
    check_against("Match", seen)
    assert seen["view"]["players"][0]["cards"] == ["Ah", "As"]


def test_in_a_room_showing_puts_the_next_hand_off(ann, bob, settings, wait):
    room = started_room(ann, bob)
    settings.CARDSITE_BOT_DELAY = 1
    match = room_hand(room).match.pk
    play_on(match, lambda table: not table.waiting)
    wait(seconds=2)
    play_hand(room)
    due = next_hand_at(read_room(room))
    show(match, ann)
    assert (next_hand_at(read_room(room)) - due).total_seconds() == 3
    assert list(audit()) == []
    wait(seconds=5)
    assert read_room(room).hand.match_id == match
    wait(seconds=2)
    assert read_room(room).hand.match_id != match
