import re
from html import unescape
from random import Random

import pytest
from django.template.loader import render_to_string

from games.engine.cards import DECK, Card, Rank, read_card, read_rank
from games.engine.errors import Refused
from games.poker.hand_reader import read_board, read_showdown
from games.poker.rankings import FULL, PAIRS, TRIPS, winners
from games.poker.referee_forms import ShowdownForm, split_cards

PLAIN_NAMES = ["Ann", "Bob", "Ada", "Tad", "Zoë", "O\u2019Neil", "Mary-Jane", "Player 2", "Hand 9"]
CARD_LIKE_NAMES = ["Jack", "King", "Ace", "AJ", "JD", "Kat", "Asad", "Al", "Q", "C", "7"]
SYMBOLS = {"c": "♣♧", "d": "♦♢", "h": "♥♡❤", "s": "♠♤"}


def cards(text):
    return tuple(read_rank(word) or read_card(word) for word in text.split())


def read(text):
    showdown = read_showdown(text)
    return [(hand.name, hand.cards) for hand in showdown.hands], showdown.board


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Ann: As Kd, Bob: Qh Qc", {"Ann": "As Kd", "Bob": "Qh Qc"}),
        ("Ann: Qs/Qd\nBob:\nQh-Qc.", {"Ann": "Qs Qd", "Bob": "Qh Qc"}),
        ("Ann:\nAs\nKd\nBob\nQh Qc", {"Ann": "As Kd", "Bob": "Qh Qc"}),
        ("Ann As Kd Bob Qh Qc", {"Ann": "As Kd", "Bob": "Qh Qc"}),
        ("Al as ah\nJo Ks kh", {"Al": "As Ah", "Jo": "Ks Kh"}),
        ("Jack has the ace of spades and a king of hearts", {"Jack": "As Kh"}),
        ("“Ann”\uff1a “Q ♥\ufe0f Q♣\ufe0e”", {"Ann": "Qh Qc"}),
        ("Jack King: 9 10 Jack Queen King", {"Jack King": "9 T J Q K"}),
        ("A: K K C: J J", {"A": "K K", "C": "J J"}),
        ("Player 1 Kh Kd\nPlayer 2 Qs Qd", {"Player 1": "Kh Kd", "Player 2": "Qs Qd"}),
        ("1. K K\n2. Q Q", {"Hand 1": "K K", "Hand 2": "Q Q"}),
        ("As, Kd; Qh, Qc", {"Hand 1": "As Kd", "Hand 2": "Qh Qc"}),
        ("k 5, a 9", {"Hand 1": "K 5", "Hand 2": "A 9"}),
        ("Ann: a 2 3 4 5\nBob: k k k, A 9", {"Ann": "A 2 3 4 5", "Bob": "K K K A 9"}),
        ("Neil Diamond: 9 9\nTwo Hearts: 2h 3h", {"Neil Diamond": "9 9", "Two Hearts": "2h 3h"}),
        ("AK vs. 1010", {"Hand 1": "A K", "Hand 2": "T T"}),
        ("K K K, 5 5\nQ Q Q, 2 2", {"Hand 1": "K K K 5 5", "Hand 2": "Q Q Q 2 2"}),
    ],
)
def test_hands_are_read_as_people_type_them(typed, meant):
    assert read(typed) == ([(name, cards(text)) for name, text in meant.items()], ())


@pytest.mark.parametrize(
    ("typed", "doubt"),
    [
        ("Jack 5 5\nKing 9 9", "name_or_card"),
        ("AJ Ks Kd\nTJ Qs Qd", "name_or_card"),
        ("Kat 5 5\nTaj 9 9", "name_or_card"),
        ("2 Ks Kd\n3 Qh Qd", "hand_described"),
        ("5 Kh Kd\n6 Qh Qd", "name_or_card"),
        ("Ann 5 5, Jack 9 9", "name_or_card"),
        ("Ann: 8/8 / AJ a, 4", "name_or_card"),
        ("Ann: 5 5, Jack Smith: 9 9", "name_or_card"),
        ("2. K K\n3. Q Q", "number_or_card"),
        ("1. K K 2. Q Q", "number_or_card"),
        ("1 K K\n2 Q Q", "not_a_card"),
        ("Ann: 1 0 5", "not_a_card"),
        ("Ax Kd Qd\nKx Jd Td", "not_a_card"),
        ("Ann: AKs", "suits_in_doubt"),
        ("AKo vs QQ", "suits_in_doubt"),
        ("Ann: ♠A ♥K", "suits_in_doubt"),
        ("Ann: pair of kings", "hand_described"),
        ("Ann: two 5s", "hand_described"),
        ("Ann: K\u2019s 5", "hand_described"),
        ("Ann: a king and a queen", "article_or_ace"),
        ("Ann: 2 3 4 5 and a 9\nBob: K K 7 8 and a 9", "article_or_ace"),
        ("Ann: 2, 3, 4, 5, a 9", "article_or_ace"),
        ("Ann: a K and a 5", "article_or_ace"),
        ("Ann has a 2 3 4 5 9", "article_or_ace"),
        ("Ann: A 10 of hearts, 9 of clubs", "article_or_ace"),
        ("Ann: 2 3\nBoard: a 4, 5, 9", "article_or_ace"),
        ("Ann (all hearts): A K Q J 9", "suits_in_doubt"),
        ("Ann's flush: A K Q J 9", "suits_in_doubt"),
        ("Ann: As Kd\nWild: 2c 2s", "not_a_player"),
        ("As Kd, Qh Qc\n2c 2d, 3c 3d", "one_hand_or_several"),
        ("Ann: As Kd / Qh Qc", "one_hand_or_several"),
        ("Ann: As Kd\nBob: Qh Qc\n2c 3c 4c", "owner_in_doubt"),
        ("Ann:\nK K\nQ Q", "owner_in_doubt"),
        ("Kng 5 5\nBob 9 9 2", "name_in_doubt"),
        ("As\nKd", "lone_card"),
        ("Ann:\nBob: K K", "no_cards"),
        ("Ann: K K\nANN: Q Q", "same_name"),
        ("Ann (folded): K K\nBob: Q Q", "not_a_player"),
        ("Ann: K K\nPot: 25", "not_a_player"),
        ("Ann: As Kd\nRiver: Qh Qc", "board_in_doubt"),
        ("Ann: As Kd\nFlop: 2c 3c 4c\nRiver: 5c", "board_in_doubt"),
        ("K K\n" * 501, "hand_count"),
        ("K" * 10_001, "too_long"),
    ],
    ids=lambda value: value[:30],
)
def test_a_doubtful_reading_is_refused_with_its_cause(typed, doubt):
    with pytest.raises(Refused) as refusal:
        read_showdown(typed)
    assert refusal.value.code == doubt


def test_shared_cards_typed_in_two_places_must_agree():
    board = read_board("Flop: 2c 3c 4c, turn 5c")
    assert read_showdown("As Kd\nBoard: 2c 3c 4c 5c", board).board == cards("2c 3c 4c 5c")
    with pytest.raises(Refused, match="two different sets"):
        read_showdown("As Kd\nBoard: 2c 3c 4c", board)


def test_split_cards_parts_cards_that_run_together():
    assert split_cards("AsKd, 10h x") == ["As", "Kd", "10h", "x"]


def dealt(rng, names):
    deck = rng.sample(DECK, 52)
    if rng.random() < 0.3:
        deck = [card.rank for card in deck]
    size, shared = rng.choice([(2, 0), (3, 0), (5, 0), (7, 0), (2, 3), (2, 4), (2, 5)])
    players = rng.sample(names, rng.randint(2, 4))
    hands = [(name, tuple(deck.pop() for _ in range(size))) for name in players]
    return hands, tuple(deck[:shared])


def written_card(rng, card, spelled):
    rank = card.rank if isinstance(card, Card) else card
    text = rank.label if spelled else rng.choice([rank.letter, rank.index])
    if isinstance(card, Card):
        symbol = rng.choice(SYMBOLS[card.suit]) + rng.choice(["", "\ufe0e", "\ufe0f"])
        suits = [f" of {card.suit.plural}", f" {symbol}", symbol]
        text += rng.choice(suits if spelled else [*suits, card.suit, card.suit])
    return rng.choice([str.lower, str.upper, str.capitalize])(text)


def written_cards(rng, held):
    separator = rng.choice([" ", "  ", ", ", ",", "/", "-", " and ", "\xa0"])
    # Without suits, "a king" and a lone "Jack" among figures are in doubt.
    spelled = rng.random() < 0.3
    return separator.join(
        written_card(rng, card, rng.random() < 0.3 if isinstance(card, Card) else spelled)
        for card in held
    )


def written(rng, hands, board, *, is_careful):
    """A careful writer puts a colon after any name that could be cards."""
    is_numbered = rng.random() < 0.2
    between = "\n" if is_numbered else rng.choice(["\n", "\r\n\r\n", ", ", "; ", " / ", " vs "])
    parts = []
    for number, (name, held) in enumerate(hands, 1):
        links = [": ", ":", " = ", " has ", *[":\n"] * ("\n" in between)]
        text = written_cards(rng, held)
        if is_careful and re.match(r"a\s", text):  # After "has", it could be an article.
            text = f"A{text[1:]}"
        starts_plainly = not re.match(r"[a-zA-Z]{3}|[A-Z]{2}", text)
        if not is_careful or (name in PLAIN_NAMES and starts_plainly and "\n" in between):
            links += [" ", " - "]
        marker = f"{number}{rng.choice('.)')} " if is_numbered else ""
        parts.append(marker + name + rng.choice(links) + text)
    if board and rng.random() < 0.5:
        parts.append(rng.choice(["Board: ", "the board is ", "TABLE "]) + written_cards(rng, board))
    elif board:
        streets = {"Flop": board[:3], "Turn": board[3:4], "River": board[4:]}
        parts += [f"{name}: {written_cards(rng, each)}" for name, each in streets.items() if each]
    return between.join(parts) + rng.choice(["", ".", "\n"])


def test_any_showdown_written_in_the_accepted_ways_reads_back_as_itself():
    rng = Random(1)
    for _ in range(500):
        showdown = dealt(rng, PLAIN_NAMES + CARD_LIKE_NAMES)
        text = written(rng, *showdown, is_careful=True)
        assert read(text) == showdown, text


def test_a_showdown_written_carelessly_is_judged_as_it_was_meant_or_not_at_all():
    rng, judged = Random(2), 0
    for _ in range(500):
        hands, board = dealt(rng, PLAIN_NAMES + CARD_LIKE_NAMES[:-3])
        text = written(rng, hands, board, is_careful=False)
        form = ShowdownForm({"hands": text})
        if form.is_valid():
            judged += 1
            meant = [(name, [*held, *board]) for name, held in hands]
            assert [(hand.name, hand.cards) for hand in form.verdict] == meant, text
    assert judged > 250


def shown(form):
    """The cards of each hand that the page draws, and which of the hands it marks as winning."""
    page = render_to_string("poker/verdict.html", {"form": form, "verdict": form.verdict})
    by_name = {card.name: card for card in DECK} | {rank.label: rank for rank in Rank}
    rows = page.split("<li>")[1:]
    hands = [[by_name[unescape(n)] for n in re.findall('aria-label="(.*?)"', row)] for row in rows]
    return hands, [index for index, row in enumerate(rows) if "outcome won" in row]


def test_no_text_gets_a_verdict_on_hands_other_than_those_shown():
    rng, judged = Random(3), 0
    slips = ["", "", " ", "\n", ":", ",", "/", "1", "2.", "s", "a", " Jack ", "♥", " of ", "<li>"]
    for _ in range(900):
        text = written(rng, *dealt(rng, PLAIN_NAMES + CARD_LIKE_NAMES), is_careful=False)
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(text))
            text = text[:at] + rng.choice(slips) + text[at + rng.randint(0, 2) :]
        form = ShowdownForm({"hands": text})
        if form.is_valid():
            judged += 1
            hands, marked = shown(form)
            ranking = {2: PAIRS, 3: TRIPS}.get(len(hands[0]), FULL)
            strengths = [
                ranking.of(hand)
                if all(isinstance(card, Card) for card in hand)
                else ranking.of_ranks([getattr(card, "rank", card) for card in hand])
                for hand in hands
            ]
            assert marked == winners(strengths), text
    assert judged > 50
