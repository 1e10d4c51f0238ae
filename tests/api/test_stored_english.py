"""What is stored, or promised to programs, is English in every language. What is shown is not."""

import pytest

from games.engine.cards import read_cards
from games.engine.coach import Note
from games.poker.coach import COACH
from games.poker.facts import Showed
from games.poker.models import Showing
from games.poker.rankings import FULL, SETS
from games.referee import judge
from games.registry import GAMES
from games.tables.table import Table
from tests.api.conftest import Api
from tests.helpers import move, start, win_rps

pytestmark = pytest.mark.usefixtures("other_language")


def play_to_showdowns(match):
    while (table := Table(match)).match.is_playing:
        [seat] = table.waiting
        view = table.view(seat)
        move(match, seat.player, view.offer and view.offer.stay)


@pytest.mark.parametrize("variant", ["holdem", "pairs"])
def test_a_hands_name_is_stored_in_english_and_shown_translated(ann, bob, variant):
    match = start("poker", ann, bob, options={"variant": variant, "hands": 10}, seats=2)
    play_to_showdowns(match)
    rows = Showing.objects.all()
    assert len(rows) == 20
    for row in rows:
        label = Showed(0, row.name, row.cards).label
        assert (label, "«" in row.name, "«" in str(label)) == (row.name, False, True)
    for path in (f"matches/{match}/replay/", "players/Ann/"):
        assert "«" not in str(Api().get(path))
    if variant == "holdem":
        history = Api().client.get(f"/matches/{match}/hands.phhs")
        assert (history.status_code, "«" in history.text) == (200, False)


@pytest.mark.parametrize(
    ("ranking", "shown"), [(FULL, "«a straight flush, «six» high»"), (SETS, "««six» high»")]
)
def test_the_same_cards_are_labelled_by_the_ranking_that_judged_them(ranking, shown):
    cards = read_cards("2c 3c 4c 5c 6c")
    assert str(Showed(0, ranking.of(cards).name, cards).label) == shown


def test_a_verdict_is_english():
    verdict = judge({"game": "poker", "ranking": "pairs", "hands": [["6", "6"], ["2", "3"]]})
    assert list(map(str, verdict["names"])) == ["a pair of sixes", "no pair"]


@pytest.mark.parametrize("key", GAMES)
def test_the_apis_answers_hold_nothing_translated(api_of, ann, key):
    match = start(key, ann)
    for path in ("games/", f"matches/{match}/"):
        assert "«" not in str(api_of(ann).get(path))


def test_a_profiles_figures_keep_their_english_keys(ann, bob):
    win_rps(ann, bob)
    games = {each["game"]: each for each in Api().get("players/Ann/")["games"]}
    assert games["rps"]["figures"] == {"Rock": "0%", "Paper": "100%", "Scissors": "0%"}


def test_a_coachs_stored_words_are_shown_translated():
    findings = {"street": "first bets", "action": "call", "flag": "loose call", "cost": 5}
    [note] = COACH.sum_up([Note(1, 1, findings)]).costliest
    assert note.findings == findings
    assert list(map(str, note.findings.values())) == ["«first bets»", "«call»", "«loose call»", "5"]
