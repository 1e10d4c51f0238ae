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
        ("rock", "scissors", "It's a tie The score was 1\u20130 after 1 round. It takes 2 to win"),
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
        ("full", "A♠ 10h\nA♥\ufe0fTh", "Kd,Qc JC", "Hand 1 and Hand 2 tie With a straight"),
        ("full", "<b>x: AsKsQsJsTs", "", "<b>x wins With a straight flush"),
        ("full", "A K Q J 9", "", "Hand 1: Suits count"),
        ("pairs", "K K\nK X", "", "Hand 2: 'X' is not a card"),
        ("full", "As Ks", "Qs Js 1s", "'1s' is not a card"),
        ("", "k k\nA♠\ufe0e 3", "", "With a pair of kings. By the pairs ranking"),
        ("", "2 3 4 5 6\n2 2 7 8 9", "", "With a pair of twos. By the sets ranking"),
        ("", "As Ks", "Qs Js Ts", "By the full ranking"),
        ("full", "k k", "", "A hand has 5 to 7 cards in the full ranking"),
        ("pairs", "K K K", "", "A hand has 2 cards"),
        ("pairs", "/", "", "from 1 to 500 hands"),
    ],
)
def test_the_referee_page_judges_a_poker_showdown(client, ranking, hands, board, answer):
    assert answer in ask(client, "poker", ranking=ranking, hands=hands, board=board)
