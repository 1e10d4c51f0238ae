"""A poker room off its happy path: refusals, two tabs, a restart, and no scripts."""

import pytest
from playwright.sync_api import expect

from tests.browser.rooms import arrive, await_hand, come_as_guest, finish_hand, host_room, moment
from tests.browser.visitor import PHONE


def test_a_refusal_in_a_panel_is_said_there_and_keeps_what_was_typed(visit):
    ann, bob = visit("Ann", viewport=PHONE), visit()
    link, panel = host_room(ann), ann.page.locator(":popover-open")
    ann.press("Host")
    ann.page.get_by_label("Blinds").fill("25")
    ann.page.keyboard.press("Enter")
    expect(panel.locator(".refusal")).to_contain_text("such as 10/20")
    come_as_guest(bob, link, "Bob")
    expect(panel.get_by_role("button", name="Remove Bob")).to_be_visible()
    expect(ann.page.get_by_label("Blinds")).to_have_value("25")
    expect(bob.page.locator("#stakes")).to_have_text("Blinds 10/20")

    ann.page.get_by_label("Blinds").fill("25 / 50")
    ann.page.get_by_label("Buy-in").fill("5k")
    ann.press("Change from the next hand")
    expect(bob.page.locator("#stakes")).to_have_text("Blinds 25/50")
    expect(panel).to_have_count(0)

    ann.press("My seat")
    chips = ann.page.get_by_label("More chips")
    chips.fill("4,000")
    ann.press("Top up")
    expect(panel.locator(".refusal")).to_contain_text("from 1 to 3,000")
    expect(chips).to_have_value("4,000")
    chips.fill("2k")
    ann.press("Top up")
    expect(ann.page.locator("#seat-0 .score")).to_have_text("4,000")
    expect(chips).to_have_value("")


def test_the_host_answers_requests_and_hands_the_room_over(visit):
    host, eve = visit("Dee", viewport=PHONE), visit("Eve")
    link = host_room(host)
    host.press("Host")
    host.press("Add a bot")
    host.press("Ask me first")
    eve.page.goto(link)
    eve.press("Ask for a seat")
    asking = host.page.locator("#asking p")
    expect(asking).to_have_text("Eve asks to sit: 2,000")
    assert asking.evaluate("p => p.scrollHeight <= p.closest('.request').clientHeight")
    host.page.locator("#asking").get_by_role("button", name="Approve Eve").click()
    expect(eve.page.locator("#own")).to_contain_text("You have a seat")
    host.press("Host")
    host.press("Make host: Eve")
    expect(host.status).to_have_text("Waiting for Eve to start")
    expect(eve.status).to_have_text("3 players are here")


@pytest.mark.cuts_connections
def test_two_tabs_play_on_after_a_restart_and_stop_at_a_logout(visit, server):
    ann, bob = visit("Anna"), visit()
    link = host_room(ann)
    come_as_guest(bob, link, "Bobby")
    other_tab = ann.context.new_page()
    other_tab.goto(link)
    ann.press("Start the game")
    finish_hand([ann, bob], 1)
    await_hand([ann, bob], 2)
    cards = ann.cards("#own")

    server.stop()
    expect(ann.page.locator("#reconnecting")).to_be_visible()
    server.start()
    for each in (ann, bob):
        arrive(each)
    assert ann.cards("#own") == cards
    finish_hand([ann, bob], 2)
    expect(other_tab.locator("#round")).to_have_text("Hand 3")

    ann.press("Hands")
    expect(ann.page.locator("#past h2")).to_have_text("Hand 2")
    assert ann.cards("#past") == cards
    ann.page.get_by_role("link", name="Earlier").click()
    expect(ann.page.locator("#past h2")).to_have_text("Hand 1")
    assert (ann.page.url, moment(ann)["hand"]) == (link, 3)

    other_tab.goto("/")
    other_tab.locator("form[action*=logout]").first.evaluate("form => form.submit()")
    expect(ann.page.locator("#closed")).to_be_visible()


def test_a_room_can_be_hosted_and_played_without_scripts(visit):
    fay = visit("Fay", java_script_enabled=False)
    fay.page.goto("/rooms/new/")
    fay.press("Open the room")
    link = fay.page.url
    gus = visit()
    come_as_guest(gus, link, "Gus")

    def press(*names):
        """In a new tab, since the last one may be about to refresh itself."""
        fay.page.close()
        fay.page = fay.context.new_page()
        fay.page.goto(f"{link}?still")
        for name in names[:-1]:
            fay.page.get_by_text(name, exact=True).locator("visible=true").first.click()
        with fay.page.expect_navigation():
            fay.press(names[-1])

    press("Start the game")
    await_hand([gus], 1)
    if moment(gus)["turn"]:
        gus.page.locator("#raise").click()
        expect(gus.status).to_have_text("Waiting for Fay")
    press("Host", "Close the room", "Close it for good")
    press("Fold")
    expect(gus.result).to_contain_text("That was the evening")
    fay.page.wait_for_url(f"{link}ledger/")
