"""Hands in PokerStars' text format, and what pokerkit's reader makes of them."""

import re
from collections import Counter
from dataclasses import replace
from datetime import UTC, datetime
from random import Random

import pytest
from pokerkit import HandHistory

from games.accounts.services import make_token
from games.engine.cards import read_cards
from games.poker import phh
from games.poker.facts import Muck, Revealed
from games.poker.hand_records import HandRecord, Tournament, tracker_id
from games.poker.pokerstars import write_records
from games.poker.pokerstars_words import hand_words, player_names, roman
from games.poker.rules import RULES
from tests.api.conftest import Api
from tests.helpers import play_on, start, win_rps
from tests.poker.histories import has_a_disputed_raise, has_odd_chips, random_hand, replayed
from tests.poker.positions import after, checked_down, dealt, move

pytestmark = pytest.mark.filterwarnings("ignore:The field .time_zone_abbreviation")

NAMES = ("Ann Lee", "J. R.", "O'Brien", "Zoë", "李小龍", "Seat 1", "Dealt to Bob", "folds", "100")
NOON = datetime(2027, 1, 5, 12, 3, 9, tzinfo=UTC)


def record(hand, seat=None, names=NAMES, **changes):
    count = len(hand.players)
    plain = HandRecord(
        view=RULES.view(hand, seat),
        names=names[:count],
        seats=tuple(range(1, count + 1)),
        seat_count=9,
        number=1,
        id=42,
        started_at=NOON,
        table_id=7,
    )
    return replace(plain, **changes)


def lines(*args, **kwargs):
    return write_records([record(*args, **kwargs)]).strip().splitlines()


def read(text):
    return list(HandHistory.from_pokerstars(text, error_status=True))


def players(history):
    """The players' names, without the marks that keep a name from being misread."""
    return [name.replace("\N{NO-BREAK SPACE}", " ").removeprefix("~") for name in history.players]


def stacks_by_seat(history):
    return [stack for _, stack in sorted(zip(history.seats, replayed(history), strict=True))]


def kinds(hand):
    view = RULES.view(hand, None)
    found = {
        "side pot": len(view.pots) > 1,
        "split pot": any(len(pot.awards) > 1 for pot in view.pots),
        "uncalled bet": view.returned,
        "heads-up": len(view.players) == 2,
        "no showdown": not any(each.showed for each in view.players),
        "shown by choice": any(each.has_revealed for each in view.players),
        "odd chips": has_odd_chips(hand),
    }
    return [kind for kind, is_there in found.items() if is_there]


def test_pokerkit_reads_500_hands_and_replays_them_to_our_stacks():
    rng, records, hands, left_out = Random(0), [], [], 0
    while len(hands) < 500:
        hand = random_hand(rng)
        if has_a_disputed_raise(hand):
            left_out += 1
            continue
        count = len(hand.players)
        seat, seats = rng.choice([None, *range(count)]), sorted(rng.sample(range(1, 10), count))
        event = rng.choice([None, Tournament(buy_in=1000, level=3)])
        names = tuple(rng.sample(NAMES, count))
        records.append(record(hand, seat, names, seats=seats, id=len(hands), tournament=event))
        hands.append(hand)
    seen, exact = Counter(), 0
    for hand, ours, theirs in zip(hands, records, read(write_records(records)), strict=True):
        assert dict(zip(theirs.seats, players(theirs), strict=True)) == dict(
            zip(ours.seats, ours.names, strict=True)
        )
        assert (theirs.hand, theirs.seat_count) == (ours.id, 9)
        odd_chips = len(hand.awards) if has_odd_chips(hand) else 0
        stacks = stacks_by_seat(theirs)
        assert stacks == pytest.approx(list(RULES.scores(hand)), abs=odd_chips, rel=0)
        exact += stacks == list(RULES.scores(hand))
        seen.update(kinds(hand))
    print(f"{exact} exact, {left_out} left out, {dict(seen)}")
    assert exact > 480
    assert left_out < 50
    for kind in ("side pot", "split pot", "uncalled bet", "heads-up", "no showdown"):
        assert seen[kind] >= 20, kind


def test_each_hands_lines_add_up_to_its_stacks_with_antes_and_short_blinds_too():
    """It adds up the written amounts as a tracker would, with no rules of its own."""
    rng = Random(1)
    for _ in range(300):
        hand = random_hand(rng, ante=rng.choice([0, 5]), least=1)
        names = tuple("ABCDEFGHI")
        stacks, bets = {}, Counter()
        for line in lines(hand, names=names):
            if found := re.fullmatch(r"Seat \d: (\w) \((\d+) in chips\)", line):
                stacks[found[1]] = int(found[2])
            elif found := re.match(r"(\w): (posts \D+|calls |bets |raises \d+ to )(\d+)", line):
                name, verb, chips = found[1], found[2], int(found[3])
                chips -= bets[name] if "raises" in verb else 0
                bets[name] += 0 if "ante" in verb else chips
                stacks[name] -= chips
                assert line.endswith("all-in") == (stacks[name] == 0)
            elif found := re.fullmatch(r"Uncalled bet \((\d+)\) returned to (\w)", line):
                stacks[found[2]] += int(found[1])
            elif found := re.match(r"(\w) collected (\d+) from", line):
                stacks[found[1]] += int(found[2])
            elif re.match(r"\*\*\* (FLOP|TURN|RIVER)", line):
                bets.clear()
        assert tuple(stacks.values()) == RULES.scores(hand)


def test_a_hand_with_an_ante_a_side_pot_and_an_uncalled_bet_is_written_in_full():
    hand = dealt([50, 200, 500, 300], blinds=(5, 10), ante=2)
    hand = after(hand, "30 fold 48 call call check 300 call")
    assert lines(hand, 3, ("Ann", "Bob", "Cyd", "Dee"), seats=(1, 4, 5, 8)) == [
        "PokerStars Hand #42:  Hold'em No Limit (5/10) - "
        "2027/01/05 12:03:09 UTC [2027/01/05 7:03:09 ET]",
        "Table 'Cardsite 7' 9-max (Play Money) Seat #8 is the button",
        "Seat 1: Ann (50 in chips)",
        "Seat 4: Bob (200 in chips)",
        "Seat 5: Cyd (500 in chips)",
        "Seat 8: Dee (300 in chips)",
        *(f"{name}: posts the ante 2" for name in ("Ann", "Bob", "Cyd", "Dee")),
        "Ann: posts small blind 5",
        "Bob: posts big blind 10",
        "*** HOLE CARDS ***",
        "Dealt to Dee [Js Jh]",
        "Cyd: raises 20 to 30",
        "Dee: folds",
        "Ann: raises 18 to 48 and is all-in",
        "Bob: calls 38",
        "Cyd: calls 18",
        "*** FLOP *** [2c 3d 7c]",
        "Bob: checks",
        "Cyd: bets 300",
        "Bob: calls 150 and is all-in",
        "Uncalled bet (150) returned to Cyd",
        "*** TURN *** [2c 3d 7c] [8d]",
        "*** RIVER *** [2c 3d 7c 8d] [4d]",
        "*** SHOW DOWN ***",
        "Ann: shows [As Ah] (a pair of Aces)",
        "Bob: shows [Ks Kh] (a pair of Kings)",
        "Cyd: shows [Qs Qh] (a pair of Queens)",
        "Bob collected 300 from side pot",
        "Ann collected 152 from main pot",
        "*** SUMMARY ***",
        "Total pot 452 Main pot 152. Side pot 300. | Rake 0",
        "Board [2c 3d 7c 8d 4d]",
        "Seat 1: Ann (small blind) showed [As Ah] and won (152) with a pair of Aces",
        "Seat 4: Bob (big blind) showed [Ks Kh] and won (300) with a pair of Kings",
        "Seat 5: Cyd showed [Qs Qh] and lost with a pair of Queens",
        "Seat 8: Dee (button) folded before Flop (didn't bet)",
    ]


@pytest.mark.filterwarnings("ignore:There is no reason for this player to fold")
def test_the_fold_of_someone_who_has_gone_is_replayed_although_checking_was_free():
    hand = move(after(dealt([100] * 3), "call call"), Muck())
    hand = checked_down(move(hand, Muck()))
    [from_text] = read(write_records([record(hand)]))
    [from_phh] = HandHistory.loads_all(phh.write_records([record(hand)]))
    assert replayed(from_text) == replayed(from_phh) == [98, 98, 104]


def test_a_tournaments_hand_names_the_tournament_and_its_level():
    hand = after(dealt([100, 100]), "fold")
    first, second, *_ = lines(hand, tournament=Tournament(buy_in=2000, level=14))
    assert "#42: Tournament #7, 2000+0 Hold'em No Limit - Level XIV (1/2) - " in first
    assert second == "Table '7 1' 9-max Seat #2 is the button"


def test_cards_are_written_only_if_they_are_the_downloaders_or_were_shown():
    def cards(hand, seat):
        return re.findall(r"\[(\w\w \w\w)\]", "\n".join(lines(hand, seat)))

    hand = after(dealt([100] * 3), "fold fold")
    assert (cards(hand, None), cards(hand, 0)) == ([], ["As Ah"])
    assert "J. R.: doesn't show hand" in lines(hand)
    shown = RULES.after(hand, [Revealed(seat, hand.players[seat].cards) for seat in (1, 2)])
    assert cards(shown, None) == ["Ks Kh", "Qs Qh"]
    assert "J. R.: doesn't show hand" not in lines(shown)


@pytest.mark.parametrize(
    "name",
    [
        *(
            "Big Hand",
            "Table",
            "Board",
            "Dealt",
            "calls",
            "bets 5",
            "Ann folds",
            "Hold'em No Limit",
        ),
        *("Seat 2", "Dealt to", "Dealt to Ann", "Ann collected", "Ann folded before Flop"),
        *("PokerStars Hand 1", "Total pot 5", "5 in chips", "Uncalled bet", "1 is the button"),
    ],
)
def test_a_name_that_looks_like_the_format_stays_a_name(name):
    for hand in (
        checked_down(after(dealt([90] * 3), "9 call call")),
        after(dealt([90] * 3), "fold fold"),
    ):
        for names in ((name, "Ann", "Bob"), ("Ann", name, "Bob"), ("Bob", "Ann", name)):
            [history] = read(write_records([record(hand, names.index(name), names)]))
            assert players(history) == list(names)
            assert (history.seats, replayed(history)) == ([1, 2, 3], list(RULES.scores(hand)))


def test_a_name_is_changed_only_if_it_has_to_be():
    ordinary = ["Ann Lee", "J. R.", "O'Brien", "Zoë", "Big Hand", "Folds", "betsy"]
    assert player_names(ordinary) == ordinary
    assert player_names(["folds", "Seat 1"]) == ["~folds", "Seat\N{NO-BREAK SPACE}1"]
    assert player_names(["Bot", "Bot", "A: folds\nB (1)"]) == ["Bot", "Bot~", "A~ folds~B ~1~"]


@pytest.mark.parametrize(
    ("cards", "words"),
    [
        ("2c 5d 9h Js Kc", "high card King"),
        ("6c 6d 2h 2s Kc", "two pair, Sixes and Deuces"),
        ("6c 6d 6h 2s Kc", "three of a kind, Sixes"),
        ("Ac 2d 3h 4s 5c", "a straight, Ace to Five"),
        ("2c 5c 9c Jc Kc", "a flush, King high"),
        ("3c 3d 3h As Ac", "a full house, Threes full of Aces"),
        ("3c 3d 3h 3s Ac", "four of a kind, Threes"),
        ("9c Tc Jc Qc Kc", "a straight flush, Nine to King"),
        ("Tc Jc Qc Kc Ac", "a Royal Flush"),
    ],
)
def test_hands_are_named_in_the_formats_words(cards, words):
    assert hand_words(read_cards(cards)) == words


def test_levels_are_in_roman_numerals():
    assert [roman(level) for level in (1, 4, 9, 49, 100)] == ["I", "IV", "IX", "XLIX", "C"]


def test_a_hands_id_survives_a_reader_that_keeps_numbers_as_floats():
    id_ = tracker_id(datetime(2200, 1, 1, tzinfo=UTC), 10**9 - 1)
    assert int(float(id_)) == id_


def test_hand_ids_are_the_same_for_everyone_and_differ_between_matches(client_of, ann, bob):
    matches = [start("poker", ann, bob, seats=2, options={"hands": 10}) for _ in range(2)]
    ids = {}
    for match in matches:
        play_on(match)
        for viewer in (ann, bob, None):
            response = client_of(viewer).get(f"/matches/{match}/hands.txt")
            assert response["Content-Type"] == "text/plain; charset=utf-8"
            assert match not in response.text
            own = re.findall(r"Dealt to (\w+)", response.text)
            assert own == ([viewer.name] * 10 if viewer else [])
            found = [history.hand for history in read(response.text)]
            assert ids.setdefault(match, found) == found
    assert len({id_ for found in ids.values() for id_ in found}) == 20


def test_the_result_and_the_replay_link_to_both_formats(client_of, ann, bob):
    match = start("poker", ann, bob, seats=2, options={"hands": 10})
    play_on(match)
    for page in ("", "replay/"):
        html = client_of(ann).get(f"/matches/{match}/{page}").text
        assert set(re.findall(rf'href="/matches/{match}/hands\.(\w+)"', html)) == {"txt", "phhs"}


@pytest.mark.parametrize("file", ["hands.txt", "hands.phhs"])
def test_a_match_with_no_hand_histories_says_why(client_of, ann, bob, file):
    reasons = {
        start("poker", ann, bob, seats=2, options={"variant": "draw"}): "em has hand histories",
        win_rps(ann, bob): "em has hand histories",
        start("poker", ann, bob, seats=2): "once it has a result",
    }
    for match, reason in reasons.items():
        for client in (client_of(ann), Api(make_token(ann)).client):
            response = client.get(f"/matches/{match}/{file}")
            assert response.status_code == 404
            assert reason in response.text
