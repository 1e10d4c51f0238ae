from playwright.sync_api import expect


def test_each_panel_keeps_its_text_and_a_lead_can_be_judged_as_a_shorter_match(visit):
    visitor = visit(java_script_enabled=False)
    page = visitor.page
    page.goto("/referee/")
    page.get_by_label("Hands").fill("Ann: As Kd, Bob: Qh Qc")
    for player, name, choice in [("First", "Cyd", "rock"), ("Second", "Dee", "scissors")]:
        page.get_by_label(f"{player} player", exact=True).fill(name)
        page.get_by_label(f"{player} player's choices").fill(choice)
    page.get_by_role("form", name="Rock Paper Scissors").get_by_role("button").click()
    visitor.press("Judge it as first to 1")
    expect(page.get_by_role("heading", name="Cyd wins")).to_be_in_viewport()
    expect(page.get_by_label("Rounds to win")).to_have_value("1")

    page.get_by_label("Shared cards").fill("Ah 7c 2d 9s 10h")
    page.get_by_label("Shared cards").press("Enter")
    expect(page.get_by_role("heading", name="Ann wins")).to_be_visible()
