"""A whole evening in a poker room, on pages that never reload or flicker."""

import pytest
from playwright.sync_api import expect

from tests.browser.rooms import (
    arrive,
    await_hand,
    come_as_guest,
    figures,
    finish_hand,
    host_room,
    moment,
    play_until,
    shove,
)
from tests.browser.visitor import PHONE

# It pauses between hands, as a real site does.
pytestmark = pytest.mark.own_server(CARDSITE_BOT_DELAY="0.03")

# After every change, the page's frame must keep the same nodes in the same places, none empty.
WATCH = """() => {
  const parts = ["#table", ".toolbar", ".felt", ".status", ".near-side", "#chat", "#chat-text"];
  const nodes = parts.map((part) => document.querySelector(part));
  const felt = () => JSON.stringify(document.querySelector(".felt").getBoundingClientRect());
  const before = felt();
  window.watch = { changes: 0, faults: new Set() };
  new MutationObserver(() => {
    const fault = (text) => watch.faults.add(text);
    watch.changes++;
    parts.forEach((part, at) => document.querySelector(part) === nodes[at] || fault(`new ${part}`));
    if (document.querySelectorAll(".felt .seat").length !== 9) fault("a seat is missing");
    if (!document.querySelector(".seat:not(.vacant)")) fault("the table is empty");
    if (!document.querySelector("#status").textContent.trim()) fault("no status");
    if (felt() !== before) fault(`the felt moved from ${before} to ${felt()}`);
  }).observe(document.body, { childList: true, subtree: true });
}"""
HALF_TYPED = "I was about to sa"


class Night:
    def __init__(self):
        self.people, self.hand = [], 1

    def watch(self, visitor):
        visitor.page.evaluate(WATCH)
        visitor.reopened = []
        visitor.page.on("websocket", lambda socket: visitor.reopened.append(socket.url))
        visitor.page.on("framenavigated", lambda frame: visitor.reopened.append(frame.url))
        self.people.append(visitor)

    def play(self, **how):
        finish_hand(self.people, self.hand, **how)
        self.hand += 1

    def dealt_in(self):
        await_hand(self.people, self.hand)
        return [each for each in self.people if moment(each)["dealtIn"]]

    def play_until_all_are_in(self):
        for _ in range(5):
            if self.dealt_in() == self.people:
                return
            self.play()
        raise AssertionError("Someone is never dealt in.")


def choose(visitor, panel, *buttons):
    visitor.press(panel)
    for name in buttons:
        visitor.page.locator(":popover-open").get_by_text(name, exact=True).click()


def expect_pending(visitor, text):
    expect(visitor.page.locator("#pending")).to_contain_text(text)


def a_choice_ahead_ends_with_its_hand(night):
    """The big blind would check or fold, but everyone folds first."""
    [big] = [each for each in night.people if each.page.locator("#tag-0 [aria-label^=Big]").count()]
    big.press("Check/fold")
    expect(big.page.locator(".ahead [aria-pressed=true]")).to_have_count(1)
    night.play()
    await_hand(night.people, night.hand)
    expect(big.page.locator(".ahead [aria-pressed=false]")).to_have_count(2)
    play_until(night.people, night.hand, lambda: moment(big)["turn"])
    expect(big.status).to_have_text("10 to call")
    assert "You folded" not in big.page.locator("#events").text_content()


def all_in_before_a_pause(night, host, bought):
    """Afterwards, busted players rebuy and short ones top up. Returns whether anyone went bust."""
    choose(host, "Host", "Pause")
    expect_pending(host, "The game pauses after this hand.")
    night.play(choose=shove)
    stacks = figures(host, "Stack")
    for each in night.people:
        expect(each.status).to_have_text("The game is paused")
        if not (stack := stacks[each.name]):
            expect(each.page.locator("#own")).to_contain_text("You have no chips left.")
            each.press("Rebuy 2,000")
        elif stack < 100:
            choose(each, "My seat", "Top up")
        else:
            continue
        expect(each.page.locator("#seat-0 .score")).to_have_text("2,000")
        bought[each.name] += 2000 - stack
    return 0 in stacks.values()


def test_four_people_come_and_go_all_evening_and_no_page_reloads_or_flickers(visit):
    night = Night()
    ann, bob, cyd, dee = visit("Ann"), visit(viewport=PHONE), visit("Cyd"), visit()
    link = host_room(ann)
    night.watch(ann)
    come_as_guest(bob, ann.page.locator("#invitation").input_value(), "Bob")
    night.watch(bob)
    for each in (ann, bob):
        each.page.locator("#open-chat").click()
        each.page.keyboard.type(HALF_TYPED)
        each.page.keyboard.press("Escape")
    ann.press("Start the game")
    assert night.dealt_in() == [ann, bob]

    # Two come late, during a hand, while Bob is typing.
    bob.page.locator("#open-chat").click()
    cyd.page.goto(link)
    arrive(cyd)
    night.watch(cyd)
    cyd.press("Buy-in")
    cyd.page.get_by_label("Chips to sit down with").fill("1,000")
    cyd.press("Sit down")
    expect(bob.page.locator(".seat:not(.vacant) .name")).to_have_text(["Bob", "Cyd", "Ann"])
    come_as_guest(dee, link, "Dee")
    night.watch(dee)
    expect(bob.page.locator(".seat:not(.vacant) .name")).to_have_text(["Bob", "Cyd", "Ann", "Dee"])
    expect(bob.page.locator("#chat-text")).to_be_focused()
    bob.page.keyboard.press("Escape")
    assert night.dealt_in() == [ann, bob]
    night.play_until_all_are_in()
    a_choice_ahead_ends_with_its_hand(night)

    cyd.press("My seat")
    cyd.page.get_by_label("More chips").fill(" 500 ")
    cyd.press("Top up")
    expect_pending(cyd, "Your chips come after this hand.")
    night.play()
    bought = {"Ann": 2000, "Bob": 2000, "Cyd": 1500, "Dee": 2000}
    assert figures(bob, "Bought") == bought

    choose(bob, "My seat", "Sit out")
    expect_pending(bob, "You sit out after this hand.")
    night.play()
    assert night.dealt_in() == [ann, cyd, dee]
    bob.press("I'm back")
    expect(bob.page.locator("#sit-in")).to_have_count(0)
    night.play_until_all_are_in()

    while not all_in_before_a_pause(night, ann, bought):  # The board played for everyone.
        ann.press("Resume")
        await_hand(night.people, night.hand)

    choose(dee, "My seat", "Leave the room", "Give up my seat")
    expect(bob.page.locator(".seat:not(.vacant) .name")).to_have_text(["Bob", "Cyd", "Ann"])
    ann.press("Resume")
    assert dee not in night.dealt_in()

    choose(ann, "Host", "Close the room", "Close it for good")
    expect_pending(bob, "The room closes after this hand.")
    night.play()
    nets = figures(ann, "Net")
    assert (sum(nets.values()), any(nets.values())) == (0, True)
    for each in night.people:
        expect(each.result).to_contain_text("That was the evening")
        assert (figures(each, "Bought"), figures(each, "Net")) == (bought, nets)
        changes, faults = each.page.evaluate("[watch.changes, [...watch.faults]]")
        assert (faults, each.reopened, each.notice.text_content()) == ([], [], "")
        assert changes >= night.hand
    assert bob.size() == PHONE
    for each in (ann, bob):
        expect(each.page.locator("#chat-text")).to_have_value(HALF_TYPED)

    bob.page.get_by_role("link", name="See the summary").click()
    bob.page.wait_for_url("**/ledger/")
    assert figures(bob, "Net") == nets
