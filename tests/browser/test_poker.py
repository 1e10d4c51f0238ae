import pytest
from playwright.sync_api import expect

from tests.browser.visitor import PHONE
from tests.server import QuickServer


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    """With a bot delay, since without one a showdown is gone as soon as it is made."""
    with QuickServer(tmp_path_factory.mktemp("site"), CARDSITE_BOT_DELAY="0.4") as server:
        yield server
    assert server.log.read_text() == ""


def act(visitor, control):
    visitor.wait_for_turn()
    visitor.move(visitor.page.locator(control))


def all_in(visitor):
    visitor.wait_for_turn()
    visitor.press("All-in")
    act(visitor, "#raise")


@pytest.mark.animated
def test_holdem_can_be_played_to_a_showdown_with_a_side_pot(visit):
    ann, bob, cyd = visit("Ann"), visit("Bob", viewport=PHONE), visit("Cyd")
    url = ann.open_table("Texas Hold'em", clock="off")
    bob.join(url)
    cyd.join(url)
    ann.press("Start with 3")

    # A first hand makes the stacks unequal: 990, 980 and 1,030.
    cyd.wait_for_turn()
    cyd.page.get_by_label("Raise to").fill("40.5")
    cyd.page.keyboard.press("Enter")
    expect(cyd.notice).to_have_text("Raise to a whole number of chips from 40 to 1,000.")
    cyd.press("Pot")
    expect(cyd.page.locator("#raise")).to_have_text("Raise to 70")
    cyd.page.get_by_label("Size of the raise").press("ArrowRight")
    act(cyd, "#raise")
    expect(ann.page.locator("#stay")).to_have_text("Call 61")
    act(ann, "#fold")
    act(bob, "#fold")
    # It is shown only briefly, so it is looked for in every frame.
    ann.page.wait_for_function(
        "() => document.getElementById('status').innerText === 'Cyd wins 50'"
    )
    expect(ann.page.locator("#cards-2 svg")).to_have_count(0)

    all_in(ann)
    act(bob, "#stay")
    act(cyd, "#stay")
    expect(bob.page.locator(".pots")).to_contain_text("Main pot, 2,940:")
    expect(bob.page.locator(".pots")).to_contain_text("Side pot 1, 20:")
    assert len({*bob.cards(".board"), *bob.cards(".hole"), *bob.cards(".own")}) == 11
    assert bob.page.locator(".counts").count() >= 5


def test_five_card_draw_lets_a_player_swap_cards_or_keep_them_all(visit):
    ann, bob = visit("Drawer", viewport=PHONE), visit("Keeper")
    bob.join(ann.open_table("Five-card draw", seats=2, clock="off"))
    act(bob, "#stay")
    act(ann, "#stay")
    expect(ann.status).to_have_text("Choose cards to swap")
    before = ann.cards(".own")
    for card in before[:2]:
        ann.page.get_by_role("checkbox", name=card).check()
    ann.press("Swap these")
    expect(bob.page.locator("#tag-0 .tag")).to_have_text("Drew 2")
    bob.press("Keep all")
    act(ann, "#stay")
    after = ann.cards(".own")
    assert (len(after), set(after) & set(before)) == (5, set(before[2:]))
    name = ann.page.locator("#hand-name").text_content()
    act(bob, "#stay")
    expect(bob.page.locator(".pots")).to_contain_text("Pot, 40:")
    expect(bob.page.locator(".pots")).to_contain_text(name, ignore_case=True)
    assert bob.cards("#cards-0") == after


def test_no_seat_overlaps_another_or_the_board_on_a_phone(visit):
    ann = visit("Bartholomew Wigglesworth", viewport=PHONE)
    for seats in range(2, 10):
        ann.open_table("Texas Hold'em", "Play the bots", seats=seats)
        expect(ann.page.locator(".seat")).to_have_count(seats)
        assert ann.overlaps(".seat, .board, .pot") == []
        assert ann.size() == PHONE
