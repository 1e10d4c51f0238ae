"""The first ten seconds, on a phone, for someone with no account."""

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import CORNER, PASSWORD, PHONE


@pytest.fixture
def phone(visit):
    return lambda: visit(viewport=PHONE, has_touch=True)


def tap_tile(visitor, variant, button):
    visitor.page.goto("/")
    visitor.page.get_by_role("form", name=variant, exact=True).get_by_text(button).tap()
    visitor.arrive()


def test_a_visitor_plays_a_card_within_two_taps_and_can_keep_the_account_afterwards(phone):
    visitor = phone()
    tap_tile(visitor, "Simple Hearts", "Play the bots")
    visitor.page.locator(".held.legal").last.tap(position=CORNER)
    expect(visitor.page.locator(".held")).to_have_count(12)

    visitor.play_hearts_out()
    visitor.result.get_by_role("link", name="Keep this account").tap()
    visitor.page.get_by_label("Password").fill(PASSWORD)
    visitor.press("Keep this account")
    expect(visitor.notice).to_contain_text("The account is yours")
    expect(visitor.result).not_to_contain_text("guest")


def test_an_invited_friend_is_seated_after_one_form(phone, visit):
    host, friend = visit("Inviter"), phone()
    friend.page.goto(host.open_table("Rock Paper Scissors"))
    friend.page.get_by_label("Your name").fill("Zoë O\u2019Neil ")
    friend.page.keyboard.press("Enter")
    friend.arrive()
    friend.throw("Rock")
    expect(host.page.locator("#seat-1")).to_contain_text("Zoë O'Neil")
    expect(host.page.locator("#seat-1")).to_contain_text("guest")


def test_two_visitors_find_each_other_and_one_who_cancels_is_paired_with_nobody(phone):
    impatient, first, second = phone(), phone(), phone()
    tap_tile(impatient, "Rock Paper Scissors", "Find players")
    expect(impatient.status).to_contain_text("Looking for 1 more player")
    expect(impatient.page.locator("#start")).to_be_hidden()
    impatient.page.locator("#start").evaluate("button => button.getAnimations()[0].finish()")
    expect(impatient.page.locator("#start")).to_be_visible()
    impatient.press("Cancel")
    impatient.page.wait_for_url("/")
    for visitor in (first, second):
        tap_tile(visitor, "Rock Paper Scissors", "Find players")
    assert first.page.url == second.page.url
    first.throw("Rock")


def test_a_challenge_to_a_slow_game_is_accepted_from_the_home_page(visit):
    ann, bob = visit("Challenger"), visit("Challenged", viewport=PHONE)
    ann.page.goto("/players/Challenged/")
    ann.page.get_by_role("link", name="Challenge", exact=True).click()
    ann.page.get_by_label("Clock").select_option(label="1 day a move")
    ann.press("Send the challenge")
    expect(ann.page.locator("#chair-1")).to_contain_text("reserved")
    ann.page.goto("/")
    bob.page.goto("/")
    bob.press("Accept")
    bob.arrive()
    expect(bob.page.locator("#seat-1 .clock")).to_have_text("23h")
    bob.throw("Rock")
    bob.page.get_by_role("link", name="Next game").click()
    expect(bob.page.get_by_role("main")).to_contain_text("No other game")
    ann.page.reload()
    expect(ann.page.get_by_role("region", name="Waiting for you")).to_contain_text("23 hours left")


def test_a_table_goes_on_after_its_guest_keeps_the_account_in_another_tab(phone):
    visitor = phone()
    tap_tile(visitor, "Rock Paper Scissors", "Play the bots")
    other_tab = visitor.context.new_page()
    other_tab.goto("/accounts/claim/")
    other_tab.get_by_label("Password").fill(PASSWORD)
    with visitor.page.expect_navigation():
        other_tab.get_by_role("button", name="Keep this account").tap()
    visitor.arrive()
    expect(visitor.page.locator("#seat-0 .role")).to_have_count(0)
    visitor.throw("Rock")


def test_challenges_reach_an_open_home_page_and_leave_the_focus_where_it_was(visit):
    ann, bob = visit("Caller"), visit("Called", viewport=PHONE)
    bob.page.clock.install()
    bob.page.goto("/")
    waiting = bob.page.get_by_role("region", name="Waiting for you")
    expect(waiting).to_have_count(0)

    def challenge(game):
        ann.page.goto("/challenge/Called/")
        ann.page.get_by_label("Game").select_option(label=game)
        ann.press("Send the challenge")
        expect(ann.status).to_contain_text("Waiting for Called")
        bob.page.clock.fast_forward(10_000)
        expect(bob.page.get_by_role("status")).to_contain_text(f"{game} Caller invites you")
        return waiting.get_by_role("listitem").filter(has_text=game)

    first = challenge("Simple Hearts")
    first.get_by_role("button", name="Accept").focus()
    second = challenge("Rock Paper Scissors")
    expect(first.get_by_role("button", name="Accept")).to_be_focused()

    second.get_by_role("link").click()
    expect(bob.status).to_have_text("A seat is reserved for you")
    bob.press("Decline")
    bob.page.wait_for_url("/")
    expect(ann.status).to_contain_text("Called declined")
    ann.press("Leave")
    ann.page.wait_for_url("/")
