import json
import subprocess
import sys
from collections import Counter
from random import Random

import pytest

from games.engine.cards import DECK, shuffled
from games.engine.chance import DealersChance, drawn_seat
from games.engine.errors import Refused
from games.hearts.models import Hand
from games.models import Match, Seat
from games.poker import dealer
from games.poker.models import Deal
from games.records.audit import audit
from games.tables import bots, lobby, presence
from games.tables.rematches import rematch
from games.tables.table import Table
from tests.helpers import move, open_table, play_on, settle, start
from tests.server import ROOT

NOT_THE_VALUES = "Your value wasn't used, or one was that no player added."


def add_value(match, player, value):
    lobby.add_value(match, player, value, Table(match).match.seed_hash)


@pytest.fixture
def check(tmp_path):
    def check(deals, *noted):
        (tmp_path / "deals.json").write_text(json.dumps(deals))
        # Isolated, and without site-packages: the standard library alone.
        script = [sys.executable, "-IS", ROOT / "docs/check_deals.py", tmp_path / "deals.json"]
        done = subprocess.run([*script, *noted], capture_output=True, text=True)
        return done.returncode, (done.stdout + done.stderr).splitlines()[-1]

    return check


@pytest.mark.parametrize(
    ("key", "options"),
    [
        ("hearts", {"target": 0}),
        ("poker", {"hands": 10}),
        ("poker", {"variant": "draw", "hands": 10}),
    ],
)
def test_the_script_confirms_real_deals_and_rejects_altered_ones(
    ann, client_of, check, key, options
):
    match = open_table(key, ann, options, seats=4, checkable=True)
    noted = Table(match).match.seed_hash, "mine"
    add_value(match, ann, "mine")
    lobby.fill_with_bots(match, ann)
    play_on(match)
    visitor = client_of(None)
    deals = json.loads(visitor.get(f"/matches/{match}/deals.json").content)
    assert deals == visitor.get(f"/api/v1/matches/{match}/deals/").json()
    assert check(deals, *noted) == (0, "Every deal follows from the seed.")

    assert check(deals, "0" * 64) == (1, "The seed doesn't fit the hash.")
    assert check(deals, noted[0], "other") == (1, NOT_THE_VALUES)
    assert (
        check(deals | {"seed": "0" * 64})[0] == check(deals | {"values": ["x", "", "", ""]})[0] == 1
    )
    assert check(deals | {"values": ["mine", "", "", "565"]}, *noted) == (1, NOT_THE_VALUES)
    opening = deals["rounds"][0]
    reseated = opening | {"seats": opening["seats"][::-1]}
    assert check(deals | {"rounds": [reseated]}) == (1, "Round 1 was not dealt from this seed.")
    first, second, *_ = deals["rounds"][-1]["hands"]
    first[0], second[0] = second[0], first[0]
    assert check(deals) == (1, f"Round {len(deals['rounds'])} was not dealt from this seed.")


def test_a_first_button_that_the_seed_did_not_draw_fails_every_check(
    ann, bob, client_of, check, monkeypatch
):
    monkeypatch.setattr(dealer, "drawn_seat", lambda rng, seats: 1 - drawn_seat(rng, seats))
    match = start("poker", ann, bob, seats=2, checkable=True, options={"hands": 10})
    play_on(match)
    visitor = client_of(None)
    deals = visitor.get(f"/api/v1/matches/{match}/deals/").json()
    assert check(deals) == (1, "The button of round 1 was not drawn from this seed.")
    assert "These differ: hand 1." in visitor.get(f"/matches/{match}/deals/").text
    assert "hand 1 isn't dealt as the seed has it" in next(audit())


@pytest.mark.parametrize(("button", "exit_code"), [(2, 0), (1, 1)])
def test_a_first_button_that_is_not_stored_as_drawn_must_be_on_the_last_seat(
    ann, client_of, check, monkeypatch, button, exit_code
):
    monkeypatch.setattr(dealer, "drawn_seat", lambda rng, seats: button)
    match = start("poker", ann, seats=3, checkable=True, options={"hands": 10})
    play_on(match)
    Deal.objects.update(is_button_drawn=False)
    deals = client_of(None).get(f"/api/v1/matches/{match}/deals/").json()
    assert check(deals)[0] == exit_code
    for deal in deals["rounds"]:
        del deal["is_button_drawn"]  # As in a file from release 0.1.0.
    assert check(deals)[0] == exit_code


def test_the_page_claims_no_more_than_it_can_and_sees_an_altered_deal(ann, bob, client_of):
    match = open_table("hearts", ann)
    add_value(match, ann, "mine")
    lobby.join(match, bob)
    lobby.fill_with_bots(match, ann)
    url = f"/matches/{match}/deals/"
    assert "The deals are sealed" in client_of(ann).get(url).text
    move(match, ann)
    for player in (ann, bob):
        presence.leave(match, player)
    pages = [client_of(viewer).get(url).text for viewer in (ann, bob, None)]
    assert all("Every deal follows from the seed" in page for page in pages)
    assert ["couldn't choose the deals" in page for page in pages] == [True, False, False]

    Hand.objects.filter(seat__position=3).update(cards=DECK[:13])
    assert "The deals don't follow from the seed" in client_of(ann).get(url).text


def test_a_value_counts_only_with_the_hash_once_and_before_the_first_deal(ann, bob, cyd):
    match = open_table("hearts", ann)
    lobby.join(match, bob)
    with pytest.raises(Refused, match="isn't this table's hash"):
        lobby.add_value(match, ann, "early", "")
    for value in ("", "a,b", "a:1", "é", "x" * 65):
        with pytest.raises(Refused, match="letters and digits"):
            add_value(match, ann, value)
    with pytest.raises(Refused, match="don't have a seat"):
        add_value(match, cyd, "outsider")
    add_value(match, ann, "first")
    add_value(match, ann, "first")
    lobby.fill_with_bots(match, ann)
    for player in (ann, bob):
        with pytest.raises(Refused, match="only before the first deal"):
            add_value(match, player, "late")
    assert [seat.own_value for seat in Table(match).seats] == ["first", "", "", ""]


def test_the_first_deal_waits_a_moment_for_a_value_that_was_promised(ann, wait):
    prompt, silent = (open_table("hearts", ann, bots=3, will_add_value=True) for _ in range(2))
    wait(seconds=3)
    settle()
    assert [Table(match).match.round_count for match in (prompt, silent)] == [0, 0]
    add_value(prompt, ann, "mine")
    assert [Table(match).match.round_count for match in (prompt, silent)] == [1, 0]
    wait(seconds=1)
    settle()
    assert Table(silent).match.round_count == 1


def test_poker_keeps_its_seed_unless_the_table_says_so_before_anyone_sits(ann, bob, client_of):
    client_of(ann).post("/play/poker/holdem/")
    client_of(ann).post("/play/poker/holdem/", {"checkable": "on"})
    matches = Match.objects.order_by("created_at")
    pages = [client_of(bob).get(match.get_absolute_url()).text for match in matches]
    assert ["folded ones too" in page for page in pages] == [False, True]
    assert matches[1].seed_hash in pages[1]
    assert client_of(bob).get("/").text.count("folded cards are shown afterwards") == 1


def test_a_rematch_has_a_seed_of_its_own(ann):
    match = start("hearts", ann)
    presence.leave(match, ann)
    again = rematch(match, ann)
    assert (again.checkable, len({again.seed, Table(match).match.seed})) == (True, 2)


def test_the_bots_chance_does_not_come_from_the_seed(ann, monkeypatch):
    monkeypatch.setattr("games.tables.dealing.new_seed", lambda: "same")
    monkeypatch.setattr(bots, "chance", Random(0))
    matches = [start("hearts", ann, bot_level="easy") for _ in range(2)]
    assert Table(matches[0]).state == Table(matches[1]).state
    settle()
    assert Table(matches[0]).state.passes != Table(matches[1]).state.passes


def test_every_card_is_as_likely_in_every_place():
    decks = [shuffled(DealersChance("seed", ["a", ""], number)) for number in range(2600)]
    counts = Counter(pair for deck in decks for pair in enumerate(deck))
    chi_square = sum((counts[place, card] - 50) ** 2 / 50 for place in range(52) for card in DECK)
    assert abs(chi_square - 52 * 51) < 4 * 74  # Its mean, and four standard deviations.


def test_a_value_in_a_bots_seat_fails_the_audit(ann):
    match = open_table("hearts", ann, bots=3, will_add_value=True)
    Seat.objects.filter(position=3).update(own_value="565")
    add_value(match, ann, "mine")
    assert "isn't dealt as the seed has it" in next(audit())
