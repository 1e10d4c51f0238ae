import re

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import PHONE, from_the_button
from tests.server import run

pytestmark = pytest.mark.own_server

PROMOTE = (
    "UPDATE games_player SET is_staff = TRUE WHERE name = 'Reviewer'",
    """INSERT INTO games_player_groups (player_id, group_id)
    SELECT games_player.id, auth_group.id FROM games_player, auth_group
    WHERE games_player.name = 'Reviewer' AND auth_group.name = 'Reviewers'""",
)
BROKEN_WORDS = r"""cells => cells.flatMap(cell => [...cell.childNodes].flatMap(node =>
  [...(node.data ?? "").matchAll(/\w+/g)].filter(word => {
    const range = new Range();
    range.setStart(node, word.index);
    range.setEnd(node, word.index + word[0].length);
    return range.getClientRects().length > 1;
  }).map(String)))"""
CUT_CHOICES = """boxes => boxes.filter(box => {
  const given = box.offsetWidth;
  box.style.width = "max-content";
  return box.offsetWidth > given;
}).map(box => box.name)"""


def where(visitor):
    return visitor.page.locator(".where span").first


def open_replay(visitor):
    visitor.page.get_by_role("link", name="Replay").click()
    expect(where(visitor)).to_contain_text("step 0 of")
    visitor.page.wait_for_load_state()  # The text comes before the script that hears the keys.


def test_stepping_through_rock_paper_scissors_and_autoplay(visit):
    ann, bob = visit("Ann"), visit("Bob")
    bob.join(ann.open_table("Rock Paper Scissors"))
    for _ in range(2):
        ann.throw("Paper")
        bob.throw("Rock")
    open_replay(ann)
    ann.page.get_by_role("link", name="Next move").click()
    expect(ann.page.get_by_role("img", name="Ann chose paper")).to_be_visible()
    ann.page.keyboard.press("Enter")  # The focus has stayed on the button.
    expect(ann.status).to_have_text("Paper beats rock. Ann takes the round")
    ann.press("Autoplay")
    expect(ann.status).to_have_text("Ann wins")
    expect(ann.page.locator("#autoplay")).to_have_attribute("aria-pressed", "false")


def test_stepping_through_hearts_by_keys_and_linking_to_a_moment(visit):
    ann, stranger = visit("Hearty"), visit(viewport=PHONE)
    ann.play_bots("Simple Hearts")
    ann.play_hearts_out()
    open_replay(ann)
    for key in ["Shift+ArrowRight"] * 2 + ["ArrowRight"] * 3:
        ann.page.keyboard.press(key)
    expect(where(ann)).to_have_text("Deal 1 of 1, step 11 of 52")
    ann.page.keyboard.press("ArrowLeft")
    expect(where(ann)).to_have_text("Deal 1 of 1, step 10 of 52")
    assert len(ann.cards("#trick")) == 2
    ann.page.get_by_role("link", name="All hands").click()
    expect(ann.page.locator(".open-hand")).to_have_count(3)
    ann.page.wait_for_url(re.compile("seat=all"))

    stranger.page.goto(ann.page.url)
    assert stranger.cards("#trick") == ann.cards("#trick")
    assert stranger.size()["width"] == PHONE["width"]
    stranger.page.get_by_role("link", name="Trick 13").click()
    expect(stranger.page.locator(".held")).to_have_count(0)


def test_stepping_through_poker_shows_only_my_cards_from_any_seat(visit):
    ann, bob = visit("Folder"), visit("Winner")
    bob.join(ann.open_table("Texas Hold'em", seats=2, hands=10))
    order = from_the_button(ann, bob)
    expect(bob.page.locator(".own svg.card")).to_have_count(2)
    mine = bob.cards(".own")
    for _ in range(5):
        for visitor in order:
            visitor.wait_for_turn()
            visitor.move(visitor.page.locator("#fold"))
    open_replay(bob)
    assert bob.cards("#table") == mine
    bob.page.locator("#side-0").click()
    expect(bob.page.locator("#cards-1 svg")).to_have_count(2)
    assert bob.cards("#table") == mine
    bob.page.keyboard.press("ArrowRight")
    expect(bob.page.locator("#commentary")).to_contain_text(f"{order[0].name} folded.")
    bob.page.keyboard.press("ArrowDown")
    expect(where(bob)).to_contain_text("Hand 2 of 10, step 0")


def test_every_choice_fits_its_box_in_the_history_filters(visit):
    page = visit().page
    for width in (360, 520, 1280):
        page.set_viewport_size({"width": width, "height": 800})
        page.goto("/history/?game=rps")
        assert page.locator(".filters select").evaluate_all(CUT_CHOICES) == [], width


def test_a_reviewer_goes_from_a_report_to_a_voided_match(visit, server):
    ann, bob, reviewer = visit("Honest"), visit("Cheat"), visit("Reviewer")
    for statement in PROMOTE:
        server.change(statement)
    url = ann.open_table("Rock Paper Scissors", wins=1)
    bob.join(url)
    ann.throw("Rock")
    bob.throw("Paper")
    ann.press("Table")
    ann.page.get_by_role("link", name="Report this match").click()
    ann.page.get_by_label("What happened?").fill("They looked over my shoulder.")
    ann.press("Send the report")
    expect(ann.notice).to_contain_text("An admin will look")

    desk = reviewer.page
    desk.goto("/admin/")
    desk.get_by_role("link", name="Reports").click()
    desk.get_by_role("link", name="Report 1").click()
    desk.get_by_role("link", name=re.compile("^rps match")).click()
    expect(desk.get_by_role("cell", name="choice: paper")).to_be_visible()
    desk.set_viewport_size(PHONE)
    assert desk.locator("table.desk td").evaluate_all(BROKEN_WORDS) == []
    desk.get_by_role("link", name="Void this match").click()
    desk.get_by_label("Reason").fill("Peeking")
    reviewer.press("Void this match")
    expect(bob.result).to_contain_text("Voided by an admin")
    desk.get_by_role("link", name="Report 1").click()
    desk.get_by_role("link", name="Resolve").click()
    desk.get_by_label("Reason").fill("Voided")
    reviewer.press("Resolve")
    desk.goto("/admin/games/report/")
    expect(desk.get_by_text("0 reports")).to_be_visible()
    bob.page.goto("/leaderboards/rps/")
    expect(bob.page.locator("main")).not_to_contain_text("Cheat")
    assert run("audit", data=server.data).returncode == 0
