"""From a site's first start to its second member, in the browser alone."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import PASSWORD, PHONE

pytestmark = pytest.mark.own_server


def test_a_new_host_names_an_invitation_only_site_and_brings_in_a_member(visit, server):
    host = visit(timezone_id="Europe/Berlin")
    host.page.goto(re.search(r"http\S+/setup/\S+", server.greeting)[0])
    expect(host.page.get_by_label("Time zone")).to_have_value("Europe/Berlin")
    host.page.get_by_label("The site's name").fill("Friday Club")
    host.page.get_by_label("Only people with an invitation").check()
    host.page.get_by_label("Members only").check()
    host.page.get_by_label("Your name").fill("Host")
    host.page.get_by_label("Password", exact=True).fill(PASSWORD)
    host.page.get_by_label("Password again").fill(PASSWORD)
    host.press("Open my site")
    host.page.get_by_role("link", name="Invite people").click()
    host.press("Make the link")
    link = host.page.get_by_label("The link to hand over").input_value()

    friend = visit(viewport=PHONE)
    friend.page.goto("/leaderboards/")
    expect(friend.page.get_by_text("Friday Club is for members only.")).to_be_visible()
    friend.page.goto(link)
    expect(friend.page.get_by_role("heading", level=1)).to_contain_text("Friday Club")
    friend.page.get_by_label("Name").fill("Friend")
    friend.page.get_by_label("Password", exact=True).fill(PASSWORD)
    friend.page.get_by_label("Password again").fill(PASSWORD)
    friend.press("Create my account")
    friend.page.wait_for_url(f"{server.url}/")
    friend.play_bots_by_clicks("Rock Paper Scissors")
    expect(friend.page).to_have_title(re.compile("· Friday Club$"))

    host.page.reload()
    expect(host.page.get_by_role("region", name="Who came by it")).to_contain_text("Friend")
