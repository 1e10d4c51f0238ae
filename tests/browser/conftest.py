import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.visitor import CHROMIUM, Visitor, launch
from tests.server import QuickServer

expect.set_options(timeout=15_000)


@pytest.fixture(scope="package")
def browser():
    """It isn't session-scoped, since Django refuses queries while Playwright's event loop runs."""
    if not CHROMIUM:
        pytest.skip("Chromium isn't installed, so the browser tests can't run.")
    with sync_playwright() as playwright:
        browser = launch(playwright)
        yield browser
        browser.close()


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    with QuickServer(tmp_path_factory.mktemp("site")) as server:
        yield server
    assert server.log.read_text() == ""


@pytest.fixture
def visit(browser, server, request):
    """Opens a browser with cookies of its own, signed up under the name if there is one."""
    visitors = []

    def visit(name=None, site=server, **context):
        motion = "no-preference" if request.node.get_closest_marker("animated") else "reduce"
        context.setdefault("reduced_motion", motion)
        visitors.append(Visitor(browser, site.url, **context))
        visitors[-1].may_lose_connection = request.node.get_closest_marker("cuts_connections")
        if name:
            visitors[-1].get_account(name)
        return visitors[-1]

    yield visit
    for visitor in visitors:
        visitor.context.close()
    assert [error for visitor in visitors for error in visitor.errors] == []
