from playwright.sync_api import expect


def refresh_until_my_turn(visitor):
    for _ in range(200):
        if visitor.page.locator("#status .mine, #rematch").count():
            return not visitor.page.locator("#rematch").count()
        visitor.page.reload()
    raise AssertionError("The turn never came.")


def test_hearts_can_be_played_without_scripts(visit):
    ann = visit("Plain", java_script_enabled=False)
    ann.open_table_by_clicks("Standard Hearts", "Play the bots", target=0)
    moves = 0
    while refresh_until_my_turn(ann):
        ann.hearts_move()
        moves += 1
    assert 1 < moves < 14  # The last trick, at least, is played out.
    expect(ann.result).to_contain_text("Plain")
    ann.page.get_by_role("link", name="Replay").click()
    expect(ann.page.locator("#notes")).to_contain_text("step 0 of 56")
    ann.press("Play from here")
    expect(ann.status).to_have_text("Pass three cards left")


def test_rock_paper_scissors_refreshes_by_itself_without_scripts(visit):
    ann, bob = (visit(name, java_script_enabled=False) for name in ("Paperless", "Rocky"))
    url = ann.open_table_by_clicks("Rock Paper Scissors", wins=1)
    expect(ann.page.get_by_label("Send this link")).to_have_value(url)
    bob.join_by_clicks(url)
    expect(bob.page.locator(".plain b")).to_be_visible()
    ann.throw("Scissors")
    bob.throw("Rock")
    expect(ann.result).to_contain_text("Rocky wins")
