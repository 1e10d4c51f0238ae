"""An admin sets up an authenticator app, and later opens the admin from a phone."""

from playwright.sync_api import expect

from tests.browser.axe import faults_of_access, with_axe
from tests.browser.visitor import PASSWORD, PHONE
from tests.site.phone import code_for

MAKE_ADMIN = "UPDATE games_player SET is_staff = TRUE, is_superuser = TRUE WHERE name = 'Ann'"


def test_an_admin_sets_up_an_app_and_then_needs_a_code(visit, server):
    laptop = with_axe(visit("Ann"))
    server.change(MAKE_ADMIN)
    with server.database() as database:
        [[ann]] = database.execute("SELECT id FROM games_player WHERE name = 'Ann'")
    page = laptop.page
    page.goto("/admin/")
    page.get_by_role("main").get_by_role("link", name="Second factor").click()
    page.get_by_role("link", name="Set up an authenticator app").click()
    key = page.locator("#app-key").inner_text()
    found = list(faults_of_access(laptop, "set-up"))

    def confirm(code):
        page.get_by_label("Password").fill(PASSWORD)
        page.get_by_label("Code", exact=True).fill(code)
        laptop.press("Confirm the app")

    confirm("123")
    expect(page.get_by_text("Type the six digits")).to_be_in_viewport()
    confirm(code_for(key))
    expect(page.locator("#recovery-codes li")).to_have_count(10)
    recovery_codes = page.locator("#recovery-codes li").all_inner_texts()
    found += faults_of_access(laptop, "recovery-codes")
    for name in ("", "recovery-codes/", "remove/"):
        page.goto(f"/accounts/second-factor/{name}")
        found += faults_of_access(laptop, name)

    phone = with_axe(visit(viewport=PHONE))
    phone.page.goto("/admin/games/report/")
    phone.page.get_by_label("Name").fill("Ann")
    phone.page.get_by_label("Password").fill(PASSWORD)
    phone.press("Log in")
    phone.page.get_by_text("Lost your phone?").click()
    found += faults_of_access(phone, "verify")
    phone.page.set_viewport_size(PHONE)
    phone.page.get_by_label("Code").fill(recovery_codes[0])
    phone.press("Go on")
    expect(phone.page).to_have_url(f"{server.url}/admin/games/report/")
    assert found == []
    log = server.log.read_text().splitlines()
    assert [line.partition(f"Player {ann}: ")[2] for line in log] == [
        "Set up an authenticator app.",
        "Used a recovery code.",
    ]
    server.log.write_text("")  # No other test expects anything there.
