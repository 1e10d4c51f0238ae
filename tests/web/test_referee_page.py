from html import unescape

import pytest
from django.utils.html import strip_tags


def ask(client, game, **fields):
    response = client.post(
        "/referee/", {"game": game, **{f"{game}-{k}": v for k, v in fields.items()}}
    )
    assert "<b>x" not in response.text
    return " ".join(unescape(strip_tags(response.text)).split())


@pytest.mark.parametrize(
    ("first", "second", "answer"),
    [
        (
            "rock, Paper  SCISSORS",
            "scissors\r\nrock\r\nrock\r\n",
            "Ann wins The score was 2\u20130 after 2",
        ),
        (
            "rock;rock;paper.",
            "scissors paper paper rock",
            "Bob wins by forfeit The score was 1\u20131",
        ),
        (
            "rock",
            "scissors",
            "It's a tie Ann leads 1\u20130 after 1 round. It takes 2 wins, and nobody got there. "
            "Judge it as first to 1",
        ),
        ("scissors", "rock", "It's a tie Bob leads 1\u20130"),
        (
            "rock",
            "scissors, paper",
            "Bob wins by forfeit Ann led 1\u20130 after 1 round. It takes 2 wins, and nobody got "
            "there. Ann has no throw for round 2, and so forfeits.",
        ),
        ("r r r", "s s p", "3Rock (not counted)Paper (not counted)"),
        ("rock x201", "rock x200", "A match ends after round 200. Later choices don't count."),
        ("rock shotgun", "rock", "not 'shotgun'"),
        ("<b>x", "rock", "not '<b>x'"),
        (", ,", "rock", "Type at least one choice"),
    ],
)
def test_the_referee_page_judges_rock_paper_scissors(client, first, second, answer):
    names = {"first_name": " Ann ", "second_name": "Bob"}
    assert answer in ask(client, "rps", first_choices=first, second_choices=second, **names)


def test_the_names_must_differ(client):
    choices = {"first_choices": "rock", "second_choices": "rock"}
    assert "different names" in ask(client, "rps", first_name="Ann", second_name="ANN", **choices)


@pytest.mark.parametrize(
    ("ranking", "hands", "board", "answer"),
    [
        ("pairs", "k k\r\n\r\n10, 10", "", "Hand 1 wins With a pair of kings."),
        ("pairs", "Q 6 / JK", "", "No hand wins It takes at least a pair"),
        (
            "trips",
            "Ann: JJ9\nBob: J J 10",
            "",
            "Bob wins With a pair of jacks, and the better kicker",
        ),
        ("full", "A♠ 10h\nA♥\ufe0fTd", "Kd,Qc JC", "Hand 1 and Hand 2 tie With a straight"),
        ("full", "<b>x: AsKsQsJsTs", "", "<b>x wins With a straight flush"),
        ("full", "A K Q J 9", "", "ace high. By the full ranking, as in usual poker. No suits"),
        ("pairs", "K K\nK X", "", "'X' is not a card"),
        ("full", "As Ks", "Qs Js 1s", "'1s' is not a card"),
        ("", "k k\nA♠\ufe0e 3", "", "With a pair of kings. By the pairs ranking"),
        ("sets", "2 3 4 5 6\n2 2 7 8 9", "", "With a pair of twos. By the sets ranking"),
        ("", "Ann: 5 6 7 8 9\nBob: 2 2 K 4 J", "", "Ann wins With a straight"),
        ("", "Ann: A K\nBob: Q Q", "A 7 2 9 10", "flushes weren't considered"),
        ("", "Ann: As Kd, Bob: Qh Qc", "Ah 7c 2d 9s 10h", "Ann wins With a pair of aces."),
        ("", "Ann: As Kd\nBob: Qh Qc\nBoard: Qd 7c 2d", "", "Bob wins With three queens."),
        ("", "Ann: Ks 3s\nBob: Qs Js", "As 7s 2s", "flush, ace high, and the higher second card"),
        ("", "Ann: As Kd\nBob: As Qc", "", "The ace of spades is there twice"),
        ("", "Ann: As Kd\nBob: Qh Qc", "As 2c 3c", "The ace of spades is there twice"),
        ("", "K K K\nK K 2", "", "There are 5 cards of rank K"),
        ("", "Ann: As Ks\nBob: Q Q", "2s 7s 9s", "Q has none, so a flush could be missed"),
        ("", "Ann: 5 5 3\nBob: J J", "", "Ann has 3 and Bob has 2"),
        ("trips", "Ann: 5 5 3\nBob: J J", "", "The hands have different numbers of cards"),
        ("", "Ann: 2 3 4 5\nBob: 6 7 8 9", "K K K", "look like Omaha"),
        ("", "Ann: 2 3 4 5\nBob: 6 7 8 9", "", "5 to 7 cards, counting any shared cards, not 4"),
        ("", "KK QQ JJ", "", "This was read as one hand"),
        ("", "As Ks", "Qs Js Ts", "By the full ranking"),
        ("full", "k k", "", "A hand has 5 to 7 cards in the full ranking"),
        ("pairs", "K K K", "", "A hand has 2 cards"),
        ("pairs", "/", "", "from 1 to 500 hands"),
    ],
)
def test_the_referee_page_judges_a_poker_showdown(client, ranking, hands, board, answer):
    assert answer in ask(client, "poker", ranking=ranking, hands=hands, board=board)


def test_cards_that_cannot_be_judged_are_still_shown_and_stay_in_the_form(client):
    typed = "Ann: As Kd\nBob: As Qc"
    page = client.post("/referee/", {"game": "poker", "poker-hands": typed}).text
    assert f"{typed}</textarea>" in page
    assert page.count('aria-label="ace of spades"') == 2
    assert "No verdict yet" in page


def test_judging_one_game_keeps_what_was_typed_for_the_other(client):
    typed = {"poker-hands": "K K\nQ Q", "rps-first_name": "Zelda", "rps-first_choices": "rok"}
    page = client.post("/referee/", {"game": "poker", **typed}).text
    assert 'value="Zelda"' in page
    assert "rok</textarea>" in page
    assert "errorlist" not in page


def test_the_enter_key_judges_only_what_was_filled_in(client):
    untouched = {"rps-first_name": "", "rps-wins": "2", "rps-lead": "1"}
    page = client.post("/referee/", {"poker-hands": "K K\nQ Q", **untouched}).text
    assert "<bdi>Hand 1</bdi> wins" in page
    assert "errorlist" not in page


def test_a_shorter_match_is_not_offered_if_it_would_settle_nothing(client):
    names = {"first_name": "Ann", "second_name": "Bob"}
    page = ask(client, "rps", first_choices="r", second_choices="s", lead=2, **names)
    assert "Ann leads" in page
    assert "first to" not in page
