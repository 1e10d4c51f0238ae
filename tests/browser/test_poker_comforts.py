"""Choices ahead of a turn, the keys, showing one's cards, and earlier hands."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_poker import act
from tests.browser.visitor import PHONE, from_the_button

# The bot delay leaves time between hands for showing cards.
pytestmark = pytest.mark.own_server(CARDSITE_BOT_DELAY="0.8")


def seated(visit, *names):
    host, *others = visit(names[0], viewport=PHONE), *map(visit, names[1:])
    url = host.open_table("Texas Hold'em", seats=len(names), clock="off")
    for each in others:
        each.join(url)
    return from_the_button(host, *others)


def choice(page, name):
    return page.get_by_role("group", name="Choose ahead").get_by_role(
        "button", name=name, exact=True
    )


def ticked(page):
    return page.locator(".ahead [aria-pressed=true]")


def raise_to(visitor, typed):
    visitor.wait_for_turn()
    visitor.page.keyboard.press("r")
    visitor.page.keyboard.type(typed)
    visitor.page.keyboard.press("Enter")


def moves_sent_by(page):
    sent = []
    page.on("websocket", lambda socket: socket.on("framesent", lambda text: sent.append(text)))
    return lambda: [text for text in sent if "action" in text]


def test_a_choice_ahead_is_played_once_and_only_for_the_bet_and_street_that_it_was_made_for(visit):
    button, small, big = seated(visit, "Ann", "Bob", "Cyd")
    choice(small.page, "Call 10").click()
    raise_to(button, "200")
    expect(small.status).to_have_text("190 to call")

    # The tick survives a reload, shows in another tab, and is sent by neither until its turn.
    choice(big.page, "Call 180").click()
    other_tab = big.context.new_page()
    sent = [moves_sent_by(big.page), moves_sent_by(other_tab)]
    for page in (big.page, other_tab):
        page.goto(big.page.url)
        expect(page.locator(".room")).to_have_attribute("data-connection", "open")
        expect(ticked(page)).to_have_text("Call 180")
    assert sent[0]() + sent[1]() == []
    act(small, "#stay")
    expect(big.page.locator(".board .card")).to_have_count(3)
    assert len(sent[0]() + sent[1]()) == 1
    other_tab.close()

    # A bet clears "Check", and says so. "Check/fold" stays, as a fold.
    choice(button.page, "Check").click()
    choice(big.page, "Check/fold").click()
    act(small, "#stay")
    expect(big.page.locator(".board .card")).to_have_count(4)
    choice(button.page, "Check").click()
    raise_to(small, "50")
    expect(button.page.locator("#ahead-cleared")).to_contain_text("The bet went up")
    expect(ticked(button.page)).to_have_count(0)
    expect(big.status).to_have_text("50 to call")

    # A choice that was never used is cleared when the next street begins.
    choice(small.page, "Fold to a raise").click()
    act(big, "#stay")
    act(button, "#stay")
    expect(small.page.locator(".board .card")).to_have_count(5)
    choice(big.page, "Check/fold").click()
    raise_to(small, "60")
    expect(button.status).to_have_text("60 to call")
    expect(big.page.locator("#hand-name")).to_have_text("Folded")
    assert big.notice.text_content() == ""


def test_keys_play_a_hand_whose_cards_are_then_shown_and_looked_up(visit):
    button, big = seated(visit, "Dee", "Eve")
    button.wait_for_turn()
    button.page.locator("#open-chat").click()
    button.page.get_by_label("Message", exact=True).press_sequentially("fcr")
    button.press("Close")
    button.press("Hands")
    button.page.locator("#use-keys").click()
    button.page.reload()
    button.arrive()
    button.page.keyboard.press("f")
    button.press("Hands")
    button.page.locator("#use-keys").click()
    button.press("Close")
    button.page.keyboard.press("Control+f")
    button.page.keyboard.press("c")

    expect(big.status).to_have_text("Your turn")
    big.page.keyboard.press("f")  # Checking is free, so it does nothing.
    big.page.keyboard.press("r")
    big.page.keyboard.type("1.000")
    big.page.keyboard.press("Enter")
    expect(big.notice).to_contain_text("'1.000' could mean more than one number.")
    big.page.get_by_label("Raise to").fill(" 1,000 ")
    expect(big.page.locator("#raise")).to_have_text("All-in 1,000")
    big.page.keyboard.press("Enter")
    expect(button.status).to_have_text("980 to call, all-in")
    held = big.cards(".own")
    button.page.keyboard.press("f")
    big.press("Show cards")
    expect(button.page.locator(".hole svg")).to_have_count(2)
    assert button.cards(".hole") == held

    expect(button.page.locator("#round")).to_contain_text("Hand 2")
    expect(button.page.locator(".hole svg")).to_have_count(0)
    button.press("Hands")
    expect(button.page.locator("#past")).to_contain_text(f"chose to show the {held[0]} and")
    expect(button.page.locator("#past")).to_contain_text("The uncalled 980 went back to")
    assert button.page.url == big.page.url

    # The raise was typed, but the next turn's keys aren't lost in its field.
    big.wait_for_turn()
    big.page.keyboard.press("c")
    expect(button.page.locator("#events")).to_contain_text(f"{big.name} called 10.")
