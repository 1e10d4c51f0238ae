import signal

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import PHONE

pytestmark = [pytest.mark.own_server, pytest.mark.service_worker]


@pytest.mark.cuts_connections
def test_two_people_play_then_one_plays_the_bots_and_all_of_it_outlives_a_restart(visit, server):
    ann, bob = visit(), visit(viewport=PHONE)
    ann.sign_up("Ann")
    bob.sign_up("Bob")
    ann.open_table_by_clicks("Rock Paper Scissors")
    bob.page.goto("/")
    bob.press("Join")
    bob.arrive()
    for _ in range(2):
        ann.throw("Paper")
        expect(ann.status).to_have_text("Waiting for Bob")
        bob.throw("Rock")
    expect(ann.result).to_contain_text("You win")
    expect(ann.result.locator(".change")).to_have_text(["+158", "-158"])
    expect(bob.result).to_contain_text("Ann wins")

    ann.play_bots_by_clicks("Standard Hearts")
    for _ in range(15):  # A whole deal, and the next one's pass.
        ann.hearts_move()
    ann.play_hearts_out()
    expect(ann.result).to_be_visible()
    scores = [int(text) for text in ann.result.locator("tbody td:last-child").all_text_contents()]
    assert scores == sorted(scores)
    assert scores[-1] >= 100
    assert sum(scores) % 26 == 0
    hearts_wins = "1" if "1st" in ann.result.locator(".mine").text_content() else "0"

    server.stop(signal.SIGKILL)
    server.start()
    ann.page.goto("/history/")
    expect(ann.page.locator(".rows > li > div > a")).to_have_text(
        ["Standard Hearts", "Rock Paper Scissors"]
    )
    ann.page.goto("/leaderboards/")
    rps, hearts = (
        ann.page.get_by_role("region", name=game).locator("table").last.locator("tbody :is(td, th)")
        for game in ("Rock Paper Scissors", "Hearts")
    )
    expect(rps).to_have_text(["1", "Ann", "1", "1", "2", "Bob", "0", "1"])
    expect(hearts).to_have_text(["1", "Ann", hearts_wins, "1"])


@pytest.mark.animated
def test_an_invitation_brings_a_newcomer_to_the_table_and_a_rematch_keeps_them_there(visit):
    host, guest = visit("Host"), visit()
    host.open_table_by_clicks("Rock Paper Scissors", private=True, wins=1)
    link = host.page.get_by_label("Send this link").input_value()
    guest.page.goto(link)
    expect(guest.page.locator("h1")).to_have_text("Host invites you to Rock Paper Scissors")
    guest.page.get_by_role("link", name="Sign up").click()
    guest.sign_up("Guest")
    assert guest.page.url == link
    guest.join_by_clicks(link)
    host.throw("Rock")
    guest.throw("Paper")
    host.press("Rematch")
    expect(guest.status).to_contain_text("Host wants a rematch")
    expect(host.status).to_contain_text("offered to Guest")
    guest.press("Accept the rematch")
    for visitor in (host, guest):
        expect(visitor.status).to_have_text("Choose your throw")
    assert host.page.url == guest.page.url != link
