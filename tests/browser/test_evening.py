"""The waiting room, the chat, preferences and fair deals."""

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import PHONE

COUNT_CHIMES = """
window.tones = 0;
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (when) { window.tones++; start.call(this, when); };
"""


def test_the_host_sees_who_is_here_removes_a_guest_and_chooses_the_bots(visit):
    host, guest = visit("Host", permissions=["clipboard-read"]), visit("Guest", viewport=PHONE)
    url = host.open_table_by_clicks("Standard Hearts")
    host.press("Copy link")
    expect(host.page.locator("#copy")).to_have_text("Copied")
    assert host.page.evaluate("navigator.clipboard.readText()") == url
    host.page.locator("#level-3").select_option("expert")

    guest.join_by_clicks(url)
    expect(host.page.locator("#chair-1 .presence")).to_have_text("here")
    guest.page.goto("/")
    expect(host.page.locator("#chair-1 .presence")).to_have_text("away")
    guest.page.goto(url)
    host.press("Remove Guest")
    expect(guest.page.locator("#controls")).to_contain_text("The host has removed you")
    host.press("Fill with bots and start")
    expect(host.page.locator("#seat-3 .role")).to_have_text("expert bot")
    expect(guest.page.locator(".watching")).to_be_visible()
    assert guest.cards("body") == []


def test_chat_keeps_a_draft_while_the_match_starts_and_can_be_muted(visit):
    ann, bob = visit("Talker"), visit("Listener", viewport=PHONE)
    bob.join(ann.open_table("Simple Hearts"))
    bob.press("Chat")
    bob.page.keyboard.type("<b>hal")
    ann.press("Fill with bots and start")
    expect(bob.status).to_contain_text("Waiting for Talker")
    bob.page.keyboard.type("lo</b>\n")
    expect(ann.page.locator("#overheard")).to_have_text("Listener <b>hallo</b>")
    expect(bob.page.get_by_label("Message", exact=True)).to_have_value("")
    ann.page.get_by_role("button", name="Chat , unread").click()
    ann.press("Block Listener")
    expect(ann.page.locator("[data-line]")).to_have_count(0)
    ann.press("Unblock Listener")
    expect(ann.page.locator("[data-line]")).to_have_count(1)


def test_the_host_keeps_a_draft_and_the_chosen_bots_when_the_page_loads_again(visit):
    host = visit("Drafter")
    draft, level = host.page.get_by_label("Message", exact=True), host.page.locator("#level-3")
    visit("Reader").join(host.open_table("Simple Hearts"))
    level.select_option("expert")
    host.press("Chat")
    draft.fill("Good lu")
    host.page.reload()
    expect(level).to_have_value("expert")
    expect(draft).to_be_visible()
    host.press("Fill with bots and start")
    expect(host.page.locator("#seat-3 .role")).to_have_text("expert bot")
    expect(draft).to_be_visible()
    expect(draft).to_have_value("Good lu")

    host.open_table("Simple Hearts")
    expect(draft).to_be_hidden()
    expect(draft).to_have_value("")
    expect(level).not_to_have_value("expert")


def test_preferences_show_at_the_table_and_a_turn_is_announced(visit):
    ann, bob = visit("Fussy"), visit("Plain")
    ann.page.goto("/accounts/preferences/")
    ann.page.get_by_label("Theme").select_option("dark")
    ann.page.get_by_label("Four-colour deck").check()
    ann.page.get_by_label("Sound").check()
    ann.press("Save")
    for visitor in (ann, bob):
        visitor.page.add_init_script(COUNT_CHIMES)
    ann.join(bob.open_table("Simple Hearts"))
    bob.press("Fill with bots and start")
    expect(bob.page).to_have_title("● Your turn · Simple Hearts · Cardsite")
    expect(ann.page).to_have_title("Simple Hearts · Cardsite")
    bob.hearts_move()
    expect(ann.page).to_have_title("● Your turn · Simple Hearts · Cardsite")
    expect(bob.page).to_have_title("Simple Hearts · Cardsite")
    assert [visitor.page.evaluate("tones") for visitor in (ann, bob)] == [2, 0]

    expect(ann.page.locator("html")).to_have_css("color-scheme", "dark")
    suits_and_colours = """all => [c => c.classList[1], c => getComputedStyle(c).color]
        .map(read => new Set(all.map(read)).size)"""
    suits, colours = ann.page.locator(".hand .card").evaluate_all(suits_and_colours)
    assert suits == colours > 2


@pytest.mark.animated
def test_a_deal_of_hearts_by_keyboard_alone_and_then_its_check(visit):
    ann = visit("Typist")
    keys, focused = ann.page.keyboard, ann.page.locator(":focus")

    def tab_to(selector, key="Tab"):
        for _ in range(60):
            if focused.and_(ann.page.locator(selector)).count():
                return
            keys.press(key)
        raise AssertionError(f"The keyboard can't reach {selector}.")

    ann.open_table_by_clicks("Standard Hearts", "Play the bots", target=0)
    ann.wait_for_turn()
    for _ in range(3):
        tab_to(".hand input:not(:checked)")
        keys.press("Space")
    tab_to("#pass", "Shift+Tab")
    is_my_turn = True
    while is_my_turn:
        turn = ann.page.locator("[name=turn]").input_value()
        keys.press("Enter")
        ann.page.locator(f"[name=turn]:not([value='{turn}'])").wait_for(state="attached")
        is_my_turn = ann.wait_for_turn()
        expect(ann.page.locator(".held:focus" if is_my_turn else "#outcome:focus")).to_be_visible()
        tab_to(".held.legal" if is_my_turn else "#outcome a[href$='deals/']")
    keys.press("Enter")

    expect(ann.page.locator("#finding")).to_have_text("The deals check out")
    expect(ann.page.locator("#unchosen")).to_be_visible()
    expect(ann.page.locator("#remembered")).to_be_visible()
    ann.page.evaluate("localStorage[localStorage.key(0)] = JSON.stringify({hash: 'other'})")
    ann.page.reload()
    expect(ann.page.locator("#changed")).to_be_visible()
    expect(ann.page.locator("#unchosen")).to_have_count(0)
