import re

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import PHONE

pytestmark = pytest.mark.animated
DIMMED = ".hand:has(.legal) > button:not(.legal)"


def test_a_reload_in_mid_trick_shows_the_same_table(visit):
    ann, bob = visit("Reloader"), visit("Leader")
    ann.join(bob.open_table("Simple Hearts"))
    bob.press("Fill with bots and start")
    bob.hearts_move()
    ann.wait_for_turn()
    before = ann.cards("#trick"), ann.cards(".hand"), ann.cards(".legal")
    assert [len(cards) for cards in before[:2]] == [1, 13]
    ann.page.reload()
    ann.arrive()
    assert (ann.cards("#trick"), ann.cards(".hand"), ann.cards(".legal")) == before
    ann.hearts_move()
    expect(bob.page.locator("#round")).to_have_text("Trick 2")


def test_my_selection_and_focus_stay_while_another_seat_passes(visit):
    ann, bob = visit("Chooser"), visit("Passer")
    bob.join(ann.open_table("Standard Hearts"))
    ann.press("Fill with bots and start")
    ann.wait_for_turn()
    ann.pick(0, 5)
    bob.hearts_move()
    expect(ann.page.locator("#seat-1 .to-move")).to_have_count(0)
    expect(ann.page.locator(".hand :checked")).to_have_count(2)
    expect(ann.page.locator(".hand input").nth(5)).to_be_focused()

    ann.press("Pass left")
    expect(ann.notice).to_have_text("Choose three cards to pass, not 2.")
    ann.pick(9)
    ann.press("Pass left")
    expect(ann.page.locator(".received")).to_have_count(3)
    expect(bob.page.locator(".received")).to_have_count(3)


def test_a_dimmed_card_says_why_it_cannot_be_played(visit):
    ann = visit("Trier")
    ann.play_bots("Standard Hearts")
    ann.hearts_move()
    while ann.wait_for_turn() and not ann.page.locator(DIMMED).count():
        ann.hearts_move()
    hand = ann.cards(".hand")
    ann.page.locator(DIMMED).first.click(force=True, position={"x": 12, "y": 20})
    expect(ann.notice).to_contain_text(re.compile("must|can't"))
    assert ann.cards(".hand") == hand


def test_the_table_fits_a_phone_and_every_card_can_be_tapped(visit):
    ann = visit("Bartholomew Wigglesworth", viewport=PHONE, has_touch=True)
    ann.play_bots("Standard Hearts")
    expect(ann.page.locator(".hand input")).to_have_count(13)
    for screen in ({"width": 740, "height": 360}, PHONE):
        ann.page.set_viewport_size(screen)
        assert ann.size() == screen
    for card in ann.page.locator(".hand input").all():
        for corner, checked in (({"x": 4, "y": 18}, True), ({"x": 40, "y": 54}, False)):
            card.tap(position=corner)
            expect(card).to_be_checked(checked=checked)
