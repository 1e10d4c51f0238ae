"""Choices ahead of a turn."""

from playwright.sync_api import expect

from tests.browser.test_poker import act
from tests.browser.visitor import PHONE, from_the_button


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
