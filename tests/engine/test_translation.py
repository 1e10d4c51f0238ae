import copy
import json
import pickle

import pytest

from games.engine import translation
from games.engine.cards import name_cards, read_cards
from games.engine.errors import IllegalMove, Refused
from games.engine.reading import located
from games.engine.rules import move_label
from games.engine.translation import (
    alternatives,
    either,
    in_english,
    intcomma,
    listed,
    ngettext_lazy,
    pgettext_lazy,
)
from games.engine.translation import gettext_lazy as _
from games.hearts.state import PlayCard
from tests.hunch.state import Call, Say

pytestmark = pytest.mark.usefixtures("other_language")

[QUEEN] = read_cards("Qs")
HELD = _("%(name)s holds the %(card)s.") % {"name": "100% Ann", "card": QUEEN.name}
ENGLISH = "100% Ann holds the queen of spades."
TRANSLATED = "«100% Ann holds the ««queen» of «spades»».»"


def test_text_is_english_when_it_is_compared_looked_up_or_dumped():
    assert (HELD, hash(HELD), json.dumps(HELD)) == (ENGLISH, hash(ENGLISH), json.dumps(ENGLISH))
    assert (type(in_english(HELD)), in_english(HELD)) == (str, ENGLISH)


def test_text_and_the_text_inside_it_are_translated_when_shown():
    assert str(HELD) == f"{HELD}" == TRANSLATED


def test_text_is_shown_in_english_without_a_translator(monkeypatch):
    monkeypatch.setattr(translation, "_translator", None)
    assert (type(str(HELD)), str(HELD)) == (str, ENGLISH)


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
def test_text_and_refusals_survive_the_trip_to_a_worker_process(duplicate):
    assert (duplicate(HELD), str(duplicate(HELD))) == (ENGLISH, TRANSLATED)
    refusal = duplicate(IllegalMove(_("Not the %(card)s."), code="wrong", card=QUEEN.name))
    assert (type(refusal), refusal.code) == (IllegalMove, "wrong")
    assert str(refusal) == "Not the queen of spades."
    assert str(refusal.message) == "«Not the ««queen» of «spades»».»"


def test_contexts_plurals_and_numbers_reach_the_translator():
    texts = [
        pgettext_lazy("poker action", "call"),
        *(ngettext_lazy("a chip", "chips", number) for number in (1, 2)),
        intcomma(12345),
    ]
    assert texts == ["call", "a chip", "chips", "12,345"]
    assert list(map(str, texts)) == ["«call»", "«a chip»", "«chips»", "12.345"]


def test_lists_are_joined_with_translated_words():
    assert [listed("abc"[:count]) for count in range(4)] == ["", "a", "a and b", "a, b and c"]
    assert (either("abc"), alternatives("abc")) == ("a, b or c", "a or b or c")
    assert str(listed("abc")) == "««a, b» and c»"
    assert name_cards(read_cards("2c Qs")) == "the two of clubs and the queen of spades"


def test_a_located_refusal_keeps_its_code_and_is_english_to_python():
    with pytest.raises(ValueError, match=r"^Play 3: No\.$") as caught, located(_("Play 3")):
        raise Refused(_("No."), code="no")
    assert (caught.value.code, str(caught.value.message)) == ("no", "««Play 3»: «No.»»")


def test_a_move_is_shown_by_its_label_or_else_as_its_str():
    assert str(PlayCard(QUEEN)) == "play the queen of spades"
    assert str(move_label(PlayCard(QUEEN))) == "«play «the queen of «spades»»»"
    assert move_label(Say(Call.LOW)) == "say low"
