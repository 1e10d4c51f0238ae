import pytest
from playwright.sync_api import expect

from tests.browser.visitor import PHONE


def everything_stored(server):
    tables = "SELECT name FROM sqlite_master WHERE type = 'table'"
    if server.env["DATABASE_URL"]:
        tables = "SELECT tablename FROM pg_tables WHERE schemaname = 'public'"
    with server.database() as database:
        names = database.execute(tables).fetchall()
        return str([database.execute(f'SELECT * FROM "{name}"').fetchall() for [name] in names])


def test_a_token_is_shown_once_stored_hashed_and_can_be_revoked(visit, server):
    ann, program = visit("Ann"), visit().context.request
    ann.page.goto("/accounts/")
    ann.press("Make a token")
    token = ann.page.locator("#new-token").text_content()

    def status():
        return program.get("/api/v1/tokens/", headers={"Authorization": f"Token {token}"}).status

    assert status() == 200
    ann.page.goto("/accounts/")
    assert token not in ann.page.content()
    stored = everything_stored(server)
    assert (token[:15] in stored, token in stored) == (True, False)
    ann.press(f"Revoke {token[:15]}")
    expect(ann.page.get_by_text("The token is revoked")).to_be_visible()
    assert status() == 401


@pytest.mark.service_worker
def test_the_api_docs_work_with_nothing_from_another_host(visit, server):
    visitor, requested = visit(), []
    visitor.page.on("request", lambda request: requested.append(request.url))
    visitor.page.goto("/api/docs/")
    visitor.page.locator(".opblock-tag[data-tag=games]").click()
    visitor.page.get_by_text("/api/v1/games/").click()
    visitor.page.get_by_role("button", name="Try it out").click()
    visitor.press("Execute")
    expect(visitor.page.locator(".live-responses-table")).to_contain_text("Standard Hearts")
    assert [url for url in requested if not url.startswith((server.url, "data:", "blob:"))] == []


def test_the_referee_settles_a_showdown_on_a_phone(visit):
    visitor = visit(viewport=PHONE)
    visitor.page.goto("/referee/")
    form = visitor.page.get_by_role("form", name="Poker")
    form.get_by_label("Hands").fill("Ann: A♠ 10h\nBob: kd kc")
    form.get_by_label("Shared cards").fill("Ks Qd Jc 2h 2d")
    form.get_by_role("button").click()
    verdict = visitor.page.get_by_role("heading", name="Bob wins")
    expect(verdict).to_be_in_viewport()
    assert len(visitor.cards(".verdict")) == 14
    assert visitor.size()["width"] == PHONE["width"]


def test_a_request_to_another_host_would_fail_any_of_these_tests(visit):
    visitor = visit()
    with visitor.page.expect_console_message():
        visitor.page.set_content('<img src="http://cards.invalid/deck.svg">')
    assert "ERR_NAME_NOT_RESOLVED" in visitor.errors.pop()
