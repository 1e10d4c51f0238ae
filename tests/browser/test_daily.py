import pytest
from playwright.sync_api import expect

from tests.browser.visitor import PHONE
from tests.daily.real_server import score_todays_expert


@pytest.mark.parametrize("has_scripts", [True, False])
def test_a_visitor_starts_the_daily_deal_resumes_it_leaves_and_gets_no_second_try(
    visit, server, has_scripts
):
    score_todays_expert(server)
    visitor = visit(viewport=PHONE, java_script_enabled=has_scripts)
    page = visitor.page
    page.goto("/")
    visitor.press("Play today's deal")
    visitor.arrive()
    table, hand = page.url, visitor.cards(".hand")

    page.goto("/daily/")
    page.get_by_role("link", name="Resume your try").click()
    visitor.arrive()
    assert (page.url, visitor.cards(".hand"), len(hand)) == (table, hand, 13)

    page.locator("#open-menu").click()
    expect(page.locator("#menu")).to_contain_text("you get no other for this day")
    visitor.press("Leave the match")
    visitor.result.get_by_role("link", name="The day's scores").click()
    expect(page.get_by_role("heading", name="Your try counts for nothing")).to_be_visible()
    expect(page.get_by_role("button", name="Play today's deal")).to_have_count(0)
