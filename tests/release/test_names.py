"""A release's public Python names and signatures hold in every later one."""

import sys
from importlib import invalidate_caches

import pytest

from games.moved import MOVED
from tests.release import every_release, names
from tests.server import ROOT

CARDS = """
from dataclasses import dataclass
from json import JSONEncoder
from typing import NamedTuple
LIMIT = 52
def deal(deck, seats=4, *, rng=None): ...
def _shuffle(deck): ...
class Misdeal(ValueError): ...
class Encoder(JSONEncoder):
    def default(self, o): ...
@dataclass
class Card:
    rank: int
    def beats(self, other): ...
    class Suit: ...
Suit = Card.Suit
class Trick(NamedTuple):
    winner: int
"""


@pytest.fixture(scope="module")
def source():
    return names.load(ROOT)


@every_release
def test_griffe_finds_no_breaking_change_since_a_release(release, source):
    assert names.breaks((release / "names.txt").read_text("utf-8"), source, MOVED) == []


@every_release
def test_every_released_module_imports_and_has_its_names(release):
    assert names.import_failures((release / "names.txt").read_text("utf-8")) == []


@pytest.fixture
def breaks_after(tmp_path, monkeypatch):
    """Freezes a package with one module, `cards`. Gives what is found when it has other modules."""
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    package = tmp_path / "sample"
    package.mkdir()

    def write(**modules):
        for file in package.iterdir():
            file.unlink()
            sys.modules.pop(f"sample.{file.stem}", None)
        sys.modules.pop("sample", None)
        for name, code in {"__init__": "", **modules}.items():
            (package / f"{name}.py").write_text(code)
        invalidate_caches()
        return names.load(tmp_path, ["sample"])

    def breaks_after(moved=None, **modules):
        return names.breaks(listed, write(**modules), moved or {}), names.import_failures(listed)

    listed = names.listing(write(cards=CARDS))
    yield breaks_after
    write()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("def deal(", "def _deal(", "cards.deal: Public object was removed"),
        ("def deal(", "def _deal(", "cards has no deal"),
        ("LIMIT", "MOST", "cards.LIMIT: Public object was removed"),
        ("def beats", "def tops", "Card.beats: Public object was removed"),
        ("seats=4", "players=4", "deal(seats): Parameter was removed"),
        ("seats=4", "seats", "deal(seats): Parameter is now required"),
        ("seats=4", "seats=3", "deal(seats): Parameter default was changed"),
        ("seats=4", "cut=0, seats=4", "deal(seats): Positional parameter was moved"),
        ("seats=4, *", "*, seats=4", "deal(seats): Parameter kind was changed"),
        ("rng=None", "rng=None, cut", "deal(cut): Parameter was added as required"),
        ("rank: int", "rank: int; suit: str", "Card.__init__(suit): Parameter was added as"),
        ("winner: int", "winner: int; led: str", "Trick.__init__(led): Parameter was added as"),
        ("rank: int", "def rank(self): ...", "Card.rank: Public object points to a different"),
        ("(ValueError)", "(KeyError)", "Misdeal is not a ValueError"),
    ],
)
def test_what_could_break_a_program_is_reported(breaks_after, old, new, message):
    static, imported = breaks_after(cards=CARDS.replace(old, new))
    assert any(message in line for line in static + imported), static + imported


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("52", "104"),
        ("_shuffle(deck)", "_mix()"),
        ("rng=None", "rng=None, cut=0"),
        ("rank: int", "rank: int; suit: str = 's'"),
        ("(ValueError)", "(UnicodeError)"),
        ("def default(self, o): ...", "pass"),
        ("rng=None): ...", "rng=None): ...\nhand_out = deal"),
        (
            "def deal(deck, seats=4, *, rng=None): ...",
            "def give(deck, seats=4, rng=None): ...\ndeal = give",
        ),
    ],
)
def test_a_compatible_change_is_allowed(breaks_after, old, new):
    assert old in CARDS
    assert breaks_after(cards=CARDS.replace(old, new)) == ([], [])


def test_a_moved_module_needs_its_entry_in_the_table(breaks_after):
    assert breaks_after({"sample.cards": ("sample.deck",)}, deck=CARDS)[0] == []
    assert breaks_after({}, deck=CARDS) == (
        ["sample.cards: Module was removed"],
        ["sample.cards can't be imported"],
    )


def test_a_signature_is_checked_where_the_table_says_that_it_went(breaks_after):
    table = {"sample.cards": ("sample.empty", "sample.deck")}
    static, _ = breaks_after(table, cards="LIMIT = 1", empty="", deck=CARDS.replace("=4", ""))
    assert static == ["sample.deck.deal(seats): Parameter is now required"]


def test_a_signature_is_checked_through_an_import(breaks_after):
    cards = "from sample.deck import LIMIT, Card, Encoder, Misdeal, Suit, Trick, deal"
    assert breaks_after(cards=cards, deck=CARDS.replace("=4", "")) == (
        ["sample.deck.deal(seats): Parameter is now required"],
        [],
    )
