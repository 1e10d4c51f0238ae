import re

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import PHONE, from_the_button

# Without a bot delay, a showdown disappears at once.
pytestmark = pytest.mark.own_server(CARDSITE_BOT_DELAY="0.4")

NOTE_EACH_STATUS = """() => {
  window.said = [];
  const note = () => said.push(document.getElementById("status").innerText);
  addEventListener("htmx:wsAfterMessage", note);
}"""
# The next hand comes a few seconds after a showdown, which a slow machine needs longer to read.
STAY_AT_THE_SHOWDOWN = """() => addEventListener("htmx:wsBeforeMessage", (event) => {
  if (document.querySelector(".pots[aria-label]")) event.preventDefault();
})"""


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
    url = ann.open_table_by_clicks("Texas Hold'em", clock="off")
    bob.join(url)
    cyd.join(url)
    ann.press("Start with 3")
    button, small, big = from_the_button(ann, bob, cyd)

    # A first hand makes the stacks unequal: 990, 980 and 1,030.
    button.wait_for_turn()
    button.page.get_by_label("Raise to").fill("40.5")
    button.page.keyboard.press("Enter")
    expect(button.notice).to_have_text("Raise to a whole number of chips from 40 to 1,000.")
    button.press("Pot")
    expect(button.page.locator("#raise")).to_have_text("Raise to 70")
    button.page.get_by_label("Size of the raise").press("ArrowRight")
    act(button, "#raise")
    expect(small.page.locator("#stay")).to_have_text("Call 61")
    act(small, "#fold")
    # The winner is named only briefly, so the page notes each thing that it says.
    small.page.evaluate(NOTE_EACH_STATUS)
    act(big, "#fold")
    small.page.wait_for_function("told => said.includes(told)", arg=f"{button.name} wins 50")
    expect(small.page.locator(".hole svg")).to_have_count(0)

    all_in(small)
    expect(big.page.locator("#stay")).to_have_text("Call 970, all-in")
    act(big, "#stay")
    expect(bob.page.get_by_label("Who won what")).to_have_count(0)
    bob.page.evaluate(STAY_AT_THE_SHOWDOWN)
    act(button, "#stay")
    expect(bob.page.locator(".pots")).to_contain_text(re.compile(r"Main pot:.* 2,940", re.S))
    expect(bob.page.locator(".pots")).to_contain_text(re.compile(r"Side pot 1:.* 20", re.S))
    assert len({*bob.cards(".board"), *bob.cards(".hole"), *bob.cards(".own")}) == 11
    assert bob.page.locator(".counts").count() >= 5


def test_five_card_draw_lets_a_player_swap_cards_or_keep_them_all(visit):
    host, guest = visit("Host", viewport=PHONE), visit("Guest", viewport=PHONE)
    guest.join(host.open_table_by_clicks("Five-card draw", seats=2, clock="off"))
    bob, ann = from_the_button(host, guest)
    anns_seat = [host, guest].index(ann)
    act(bob, "#stay")
    act(ann, "#stay")
    expect(ann.status).to_have_text("Choose cards to swap")
    before = ann.cards(".own")
    for card in before[:2]:
        ann.page.get_by_role("checkbox", name=card).check()
    ann.page.reload()
    ann.arrive()
    expect(ann.page.locator(".own :checked")).to_have_count(2)
    ann.press("Swap these")
    expect(bob.page.locator(f"#tag-{anns_seat} .tag")).to_have_text("Drew 2")
    bob.press("Keep all")
    act(ann, "#stay")
    after = ann.cards(".own")
    assert (len(after), set(after) & set(before)) == (5, set(before[2:]))
    name = ann.page.locator("#hand-name").text_content()
    bob.page.evaluate(STAY_AT_THE_SHOWDOWN)
    act(bob, "#stay")
    expect(bob.page.locator(".pots")).to_contain_text(re.compile(r"Pot:.* 40", re.S))
    expect(bob.page.locator(".pots")).to_contain_text(name, ignore_case=True)
    assert bob.cards(f"#cards-{anns_seat}") == after


def test_picks_for_a_pass_survive_a_reload_but_not_the_turn_that_they_were_made_in(visit):
    ann = visit("Passer")
    ann.play_bots("Standard Hearts")
    ann.wait_for_turn()
    ann.pick(0, 1)
    url = ann.page.url
    ann.page.reload()
    expect(ann.page.locator(".slots")).to_have_attribute("data-picked", "2")
    ann.page.goto("/rules/hearts/")
    ann.page.evaluate("""() => {
      const place = JSON.parse(sessionStorage.place);
      place.picks.turn = "an earlier turn";
      sessionStorage.place = JSON.stringify(place);
    }""")
    ann.page.goto(url)
    ann.arrive()
    expect(ann.page.locator(".hand :checked")).to_have_count(0)


WATCH_THE_END = """() => addEventListener("htmx:wsAfterMessage", () => {
  const outcome = document.getElementById("outcome");
  if (outcome) window.atTheEnd ??= {
    status: document.getElementById("status").innerText,
    result: getComputedStyle(outcome).visibility,
  };
})"""


def test_the_last_hand_is_seen_and_told_before_the_result(visit):
    host, guest = visit("Shover", viewport=PHONE), visit("Caller")
    guest.join(host.open_table("Texas Hold'em", seats=2, clock="off"))
    host.page.evaluate(WATCH_THE_END)
    first, second = from_the_button(host, guest)
    while first.wait_for_turn():  # Again, if the pot is split.
        all_in(first)
        act(second, "#stay")
        first, second = second, first
    expect(host.result).to_be_visible()
    seen = host.page.evaluate("atTheEnd")
    assert seen["result"] == "hidden"
    assert seen["status"] in ("You win 2,000", "Caller wins 2,000")
    expect(host.status).to_have_text(seen["status"].removesuffix(" 2,000"), use_inner_text=True)
    expect(host.result).to_be_focused()


def test_no_seat_overlaps_another_or_the_board_on_a_phone(visit):
    ann = visit("Bartholomew Wigglesworth", viewport=PHONE)
    for seats in range(2, 10):
        ann.play_bots("Texas Hold'em", seats=seats)
        expect(ann.page.locator(".seat")).to_have_count(seats)
        assert ann.overlaps(".seat, .board, .pot") == []
        assert ann.size() == PHONE
