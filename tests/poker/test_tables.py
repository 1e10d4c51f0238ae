"""Poker at a real table: stored, left, and sent by form."""

import pytest
from django.db import connection
from django.utils import translation

from games.engine.cards import read_cards
from games.engine.errors import Refused
from games.poker import dealer
from games.poker.facts import Action, Bet
from games.poker.typed_chips import read_chips
from games.records.scene import scene
from games.rendering.drawing import draw_table
from games.tables import cache
from games.tables.play import play
from games.tables.presence import leave
from games.tables.table import Table
from tests.helpers import everything_stored, move, places, play_on, settle, start, status
from tests.web.test_moves import post

pytestmark = pytest.mark.usefixtures("_last_seat_has_the_button")


def shove(match, player):
    table = Table(match)
    offer = table.view(table.seat_of(player)).offer
    move(match, player, Bet(Action.RAISE, offer.raises[-1]) if offer.raises else offer.stay)


@pytest.fixture
def _seat_order_wins(monkeypatch):
    """Stacks the deck, so that each seat beats the next in the first hand."""
    deck = read_cards("As Ks Qs Ah Kh Qh 2c 3d 7c 8d Jd")
    shuffles = iter([deck])
    real = dealer.shuffled
    monkeypatch.setattr(dealer, "shuffled", lambda rng: next(shuffles, None) or real(rng))


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        *(
            ({"action": "raise", "amount": amount}, "a whole number of chips from 40 to 1,000.")
            for amount in ("39", "1001", "40.5", "-40", "", "lots", "9" * 5000)
        ),
        *(
            ({"action": "raise", "amount": amount}, f"'{amount}' could mean more than one number.")
            for amount in ("1.000", "1,00", "40,5", "4 0", "0,500")
        ),
        ({"action": "check"}, "it costs 10 to stay in."),
        ({"action": "bluff"}, "must be fold or check or call or raise or draw or show"),
        ({"action": "draw"}, "no cards can be swapped"),
        ({}, "Choose what to do."),
    ],
)
def test_a_bad_move_gets_the_allowed_range_and_no_chip_moves(client_of, ann, bob, fields, reason):
    match = start("poker", ann, bob, seats=2)
    before = everything_stored()
    assert reason in post(client_of(bob), match, turn=0, **fields)[0]
    assert post(client_of(ann), match, turn=0, action="raise", amount=40) == ["It isn't your turn."]
    assert everything_stored() == before


@pytest.mark.parametrize(
    "typed",
    ["1,000", " 1 000 ", "1\N{NO-BREAK SPACE}000", "1'000", "1000.00", "\uff11\uff10\uff10\uff10"],
)
def test_an_amount_can_be_typed_as_people_write_it(client_of, ann, bob, typed):
    match = start("poker", ann, bob, seats=2)
    assert post(client_of(bob), match, turn=0, action="raise", amount=typed) == []
    assert Table(match).state.current_bet == 1000


def test_a_point_marks_the_thousands_in_german_and_a_comma_does_not():
    with translation.override("de"):
        assert [read_chips(each) for each in ("1.000", "1 000", "40,0")] == [1000, 1000, 40]
        with pytest.raises(Refused) as refused:
            read_chips("1,000")
    assert refused.value.code == "ambiguous_number"


def test_the_amount_that_a_page_sends_with_a_call_is_ignored(client_of, ann, bob):
    match = start("poker", ann, bob, seats=2)
    assert post(client_of(bob), match, turn=0, action="call", amount="1,5") == []


def test_the_two_who_are_not_to_move_leave_and_the_match_goes_on_to_its_end(ann, bob, cyd, wait):
    match = start("poker", ann, bob, cyd, seats=3, options={"hands": 10})
    leave(match, ann)
    wait(seconds=1)
    leave(match, bob)
    play_on(match)
    assert places(match) == [3, 2, 1]
    assert sum(seat.score for seat in Table(match).seats) == 3000


@pytest.mark.usefixtures("_seat_order_wins")
def test_leaving_while_ahead_is_last_place_and_a_busted_player_loses_nothing_by_going(
    ann, bob, cyd
):
    match = start("poker", ann, bob, cyd, seats=3)
    shove(match, cyd)
    shove(match, ann)
    move(match, bob)
    assert "You are out" in draw_table(scene(match, cyd))
    leave(match, cyd)
    assert (status(match), Table(match).seats[2].absence) == ("playing", "")
    leave(match, ann)
    leave(match, bob)
    assert places(match) == [3, 2, 1]
    assert Table(match).seats[0].score > 2000


def test_leaving_in_mid_hand_against_bots_is_last_place_and_loses_no_chip(ann):
    match = start("poker", ann)
    settle()
    shove(match, ann)
    leave(match, ann)
    assert places(match)[0] == 6
    assert [seat.score for seat in Table(match).seats] == [1000] * 6


@pytest.mark.usefixtures("_seat_order_wins")
def test_the_match_ends_when_no_person_has_chips_to_play_with(ann, bob, cyd):
    match = start("poker", ann, bob, cyd, seats=3)
    shove(match, cyd)
    leave(match, ann)  # Her stand-in calls with the aces.
    leave(match, bob)
    settle()
    assert [seat.place for seat in Table(match).seats] == [3, 2, 1]
    assert (Table(match).match.round_count, Table(match).seats[2].score) == (1, 0)


def test_a_move_reads_as_many_rows_in_hand_300_as_in_hand_1(ann, bob, monkeypatch):
    match = start("poker", ann, bob, seats=2, options={"blinds_double_every": 0})

    def rows_read_by_a_call():
        [seat] = Table(match).waiting
        rows = []

        def count(execute, sql, params, many, context):
            if sql.startswith("SELECT"):
                execute(f"SELECT COUNT(*) FROM ({sql}) AS counted", params, many, context)
                rows.append(context["cursor"].fetchone()[0])
            return execute(sql, params, many, context)

        with connection.execute_wrapper(count), monkeypatch.context() as patch:
            patch.setattr(cache, "find", lambda match_id: None)
            play(match, seat.player, seat.turn, Bet(Action.CALL))
        return rows

    first = rows_read_by_a_call()
    play_on(match, lambda table: table.match.round_count == 300)
    assert rows_read_by_a_call() == first
    assert sum(first) > 0
