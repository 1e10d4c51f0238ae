from playwright.sync_api import expect

from tests.browser.visitor import CORNER, PHONE


def test_hints_against_experts_and_then_a_review_that_leads_into_the_replay(visit):
    ann = visit("Pupil", viewport=PHONE)
    ann.play_bots("Standard Hearts", bot_level="expert", target=0)
    ann.wait_for_turn()
    ann.press("Hint")
    ann.press("Show me a hint")
    expect(ann.notice).to_contain_text("The expert would pass the")
    expect(ann.page.locator(".hand :checked")).to_have_count(3)
    ann.move(ann.page.locator("#pass"))
    ann.wait_for_turn()
    ann.press("Hint")
    ann.move(ann.page.locator(".hinted.legal"), position=CORNER)
    ann.play_hearts_out()

    ann.press("Coach")
    link = ann.page.locator("#lesson a[href*='step=']").first
    link.wait_for(state="attached", timeout=60_000)
    assert ann.size()["width"] == PHONE["width"]
    ann.page.goto(link.get_attribute("href"))
    expect(ann.status).to_contain_text("Pupil")
