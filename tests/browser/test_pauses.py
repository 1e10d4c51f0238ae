"""What is done during a pause. Here none ends by itself, so a slow machine misses nothing."""

from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.test_poker_comforts import seated

pytestmark = pytest.mark.own_server(CARDSITE_BOT_DELAY="60")


def end_the_pause(server):
    """The poker table's last move was then a day ago."""
    then = f"{datetime.now(UTC) - timedelta(days=1):%F %T}"
    server.change(
        f"""UPDATE games_match SET moved_at = '{then}', due_at = '{then}', version = version + 1
        WHERE game_key = 'poker'""",
    )


def test_a_tap_on_the_table_skips_one_pause(visit):
    visitor = visit("Tapper")
    visitor.play_bots("Simple Hearts")
    visitor.hearts_move()
    for played in (2, 3):
        visitor.page.locator(".felt").click(position={"x": 250, "y": 90})
        expect(visitor.page.locator("#trick .played")).to_have_count(played)


def test_keys_play_a_hand_whose_cards_are_then_shown_and_looked_up(visit, server):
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
    expect(button.page.locator("#hand-name")).to_have_text("Folded")
    end_the_pause(server)  # The pot is paid.
    big.press("Show cards")
    expect(button.page.locator(".hole svg")).to_have_count(2)
    assert button.cards(".hole") == held

    end_the_pause(server)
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
