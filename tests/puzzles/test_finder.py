import json
from random import Random

import pytest

from games.hearts.coach import COACH, with_words
from games.hearts.reasons import plays
from games.hearts.reasons.outlook import Outlook
from games.hearts.state import PlayCard
from games.puzzles.bot_play import bot_deal
from games.puzzles.finder import Find, examine, search
from games.puzzles.positions import Position
from games.puzzles.themes import Theme, possible_themes, theme_of
from tests.puzzles.helpers import found


@pytest.mark.parametrize("theme", ["ducking", "stopping"])
def test_a_puzzles_verdicts_are_the_coachs_and_its_answer_is_the_hint(theme):
    position, find = found(theme)
    view, seed = position.view(), COACH.seed(position.view())
    assert find.theme == theme
    for card in view.legal:
        assert find.findings[str(card)] == COACH.study(view, PlayCard(card), Random(seed))
    right = [card for card in view.legal if not find.findings[str(card)]["is_mistake"]]
    assert right == [COACH.advise(view, Random(seed)).move.card]


def test_cards_that_touch_are_all_right():
    _, find = found("shooting")
    right = [card for card, verdict in find.findings.items() if not verdict["is_mistake"]]
    assert (find.theme, right) == ("shooting", ["8d", "Td"])


def test_a_shooting_puzzle_says_what_is_wrong_with_a_card():
    _, find = found("shooting")
    said = {with_words(each)["drawback"] for each in find.findings.values()}
    assert any(each.endswith("so the trick may get away.") for each in said)


def test_a_position_is_no_puzzle_unless_every_other_card_is_clearly_worse(monkeypatch):
    position, find = found("ducking")
    least = min(each["cost"] for each in find.findings.values() if each["is_mistake"])
    monkeypatch.setattr("games.hearts.analysis.SMALLEST_MISTAKE", least + 0.1)
    assert examine(position.view()) is None


def test_a_low_spade_is_a_duck_only_when_it_follows():
    following, leading = (found(name)[0].view() for name in ("ducking", "shooting"))
    assert theme_of(following, [{"code": "under_the_queen"}]) is Theme.DUCKING
    assert theme_of(leading, [{"code": "under_the_queen"}]) is None
    assert theme_of(leading, [{"code": "flush_queen"}]) is Theme.FLUSHING


def test_the_quick_look_rules_out_no_theme_that_a_search_could_give():
    for name in ("ducking", "stopping", "shooting"):
        assert name in possible_themes(found(name)[0].view())
    met = set()
    for view in (position.view() for seed in range(4) for position in bot_deal(Random(seed))):
        merits = (each for card in view.legal for each in plays.merits(Outlook(view), card))
        themes = {theme_of(view, [each]) for each in merits} - {None}
        assert themes <= possible_themes(view)
        met |= themes
    assert met == {Theme.DUCKING, Theme.FLUSHING}


def test_a_deal_gives_one_puzzle_of_a_theme_and_none_where_there_is_little_to_choose():
    asked = []

    def examine(view):
        asked.append(view)
        return Find(Theme.DUCKING, {}, is_obvious=True)

    assert len(list(search(bot_deal(Random(0)), examine))) == 1
    assert min(len(view.legal) for view in asked) == 3
    assert min(len(view.hand) for view in asked) >= 4


def test_a_position_survives_being_stored():
    for position in bot_deal(Random(1))[::9]:
        assert Position.read(json.loads(json.dumps(position.written()))) == position
