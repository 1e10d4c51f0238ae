from playwright.sync_api import expect

from tests.browser.visitor import CORNER, PHONE


def begin(visitor, title):
    visitor.page.goto("/")
    visitor.page.get_by_role("link", name=title).click()
    visitor.press("Start the lesson")
    visitor.arrive()


def test_a_visitor_follows_the_marked_cards_through_a_first_deal_on_a_phone(visit):
    visitor = visit(viewport=PHONE)
    begin(visitor, "Learn Hearts")
    page = visitor.page
    expect(page.locator(".held.suggested")).to_have_count(3)
    for box in page.locator(".held.suggested input").all():
        box.check(position=CORNER)
    visitor.move(page.locator("#pass"))
    while (
        page.locator(".held.suggested, #play-for-real").first.get_attribute("id") != "play-for-real"
    ):
        assert visitor.size() == PHONE
        visitor.move(page.locator(".held.suggested"), position=CORNER)
    expect(page.locator("#guide")).to_contain_text("You scored 1 point")
    with page.expect_navigation():
        visitor.press("Play a full game")
    expect(page.locator("#round")).to_contain_text("Deal 1")


def test_a_move_is_taken_back_and_a_deal_is_played_again_beside_the_first_score(visit):
    visitor = visit("Retrier")
    visitor.play_bots("Simple Hearts")
    visitor.wait_for_turn()
    page, hand = visitor.page, visitor.cards(".hand")
    visitor.hearts_move()
    visitor.press("Undo")
    with page.expect_navigation():
        visitor.press("Take it back")
    visitor.arrive()
    assert visitor.cards(".hand") == hand
    visitor.play_hearts_out()
    with page.expect_navigation():
        visitor.press("Play this deal again")
    assert visitor.cards(".hand") == hand
    expect(page.locator("#to-beat")).to_contain_text("First time")
