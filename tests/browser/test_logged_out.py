"""What someone sees when their login, or their connection, isn't there."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import PASSWORD, PHONE
from tests.server import QuickServer

pytestmark = pytest.mark.service_worker


def log_in(page, name):
    page.get_by_label("Name").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Log in").click()


def forgive(visitor, pattern):
    """Ignore the errors that the browser and htmx report for requests that a test makes fail."""
    visitor.errors[:] = [error for error in visitor.errors if not re.search(pattern, error)]


@pytest.fixture
def site_without_guests(tmp_path):
    with QuickServer(tmp_path, CARDSITE_GUESTS="off") as site:
        yield site


def test_play_the_bots_survives_signing_up_and_a_stale_tab_goes_on(site_without_guests, visit):
    ann = visit(site=site_without_guests)
    stale = ann.context.new_page()
    stale.goto("/accounts/login/?next=/history/")
    ann.page.goto("/")
    ann.page.get_by_role("form", name="Rock Paper Scissors").get_by_text("Play the bots").click()
    ann.page.get_by_role("link", name="Create an account").click()
    ann.page.wait_for_url("**/signup/**")
    ann.sign_up("O\u2019Neil")
    ann.arrive()
    ann.throw("Rock")

    log_in(stale, "O'Neil")
    expect(stale).to_have_url(re.compile("/history/$"))
    expect(stale.get_by_text("You are already logged in as O'Neil.")).to_be_visible()


def test_a_tables_form_says_what_has_gone_and_leads_back_to_the_seat(visit):
    cyd = visit("Cyd", viewport=PHONE)
    table = cyd.open_table("Rock Paper Scissors")
    visit("Dee").join(table)
    cyd.page.locator("#open-chat").click()
    cyd.page.get_by_role("textbox", name="Message").fill("Hello")

    cyd.context.clear_cookies(name=re.compile("csrftoken"))
    cyd.press("Send")
    expect(cyd.notice).to_contain_text("This page has expired")
    expect(cyd.page.get_by_role("textbox", name="Message")).to_have_value("Hello")
    with cyd.page.expect_navigation():
        cyd.notice.get_by_role("link").click()
    cyd.arrive()

    cyd.page.route("**/chat/", lambda route: route.abort(), times=1)
    cyd.press("Send")
    expect(cyd.notice).to_contain_text("can't be reached")

    cyd.context.clear_cookies(name=re.compile("sessionid"))
    cyd.press("Send")
    expect(cyd.notice).to_contain_text("You are logged out")
    cyd.notice.get_by_role("link").click()
    log_in(cyd.page, "Cyd")
    cyd.arrive()
    assert cyd.page.url == table
    forgive(cyd, "403|ERR_FAILED|htmx:(sendError|afterRequest)")


@pytest.mark.cuts_connections
def test_a_replay_step_says_when_it_is_offline_and_asks_for_a_lost_login(visit):
    eve, fay = visit("Eve", viewport=PHONE), visit("Fay")
    fay.join(eve.open_table("Rock Paper Scissors", private=True))
    for _ in range(2):
        eve.throw("Paper")
        fay.throw("Rock")
    eve.page.get_by_role("link", name="Replay").click()
    step, failure = eve.page.get_by_role("link", name="Next move"), eve.page.locator("#step-failed")
    eve.page.wait_for_url("**/replay/**")

    eve.context.set_offline(True)
    step.click()
    expect(failure).to_be_visible()
    eve.context.set_offline(False)
    step.click()
    expect(eve.page.locator(".where")).to_contain_text("step 1 of")
    expect(failure).to_be_hidden()

    eve.context.clear_cookies()
    step.click()
    log_in(eve.page, "Eve")
    expect(eve.page.locator(".where")).to_contain_text("step 2 of")
    forgive(eve, "ERR_INTERNET_DISCONNECTED|htmx:(sendError|afterRequest)")
