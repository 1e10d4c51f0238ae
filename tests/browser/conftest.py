import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.chromium import CHROMIUM, launch
from tests.browser.shared_site import tidy
from tests.browser.spares import Spares
from tests.server import QuickServer

expect.set_options(timeout=15_000)


@pytest.fixture(scope="package")
def browser():
    """It isn't session-scoped, since Django refuses queries while Playwright's event loop runs."""
    if not CHROMIUM:
        pytest.skip("Chromium isn't installed, so the browser tests can't run.")
    with sync_playwright() as playwright:
        browser = launch(playwright, needs_pixels=False)
        yield browser
        browser.close()


@pytest.fixture(scope="package")
def spares(browser):
    return Spares(browser)


@pytest.fixture(scope="package")
def shared_server(spares, tmp_path_factory):
    with QuickServer(tmp_path_factory.mktemp("site")) as server, spares.kept_for(server):
        yield server
    assert server.log.read_text() == ""


@pytest.fixture(scope="module")
def server(spares, tmp_path_factory, request):
    """The server that most files share, or a new one for a file that is marked `own_server`."""
    if own := request.node.get_closest_marker("own_server"):
        folder = tmp_path_factory.mktemp("site")
        with QuickServer(folder, **own.kwargs) as server, spares.kept_for(server):
            yield server
        log = server.log.read_text()
    else:
        yield (server := request.getfixturevalue("shared_server"))
        log = server.log.read_text()
        tidy(server)
    assert log == ""


@pytest.fixture
def visit(spares, request):
    """Opens a browser with cookies of its own, signed up under the name if there is one."""
    visitors = []
    is_marked = request.node.get_closest_marker

    def visit(name=None, site=None, **context):
        site = site or request.getfixturevalue("server")
        context.setdefault("reduced_motion", "no-preference" if is_marked("animated") else "reduce")
        context.setdefault("service_workers", "allow" if is_marked("service_worker") else "block")
        visitors.append(spares.take(site.url, **context))
        visitors[-1].may_lose_connection = is_marked("cuts_connections")
        if name:
            visitors[-1].get_account(name)
        return visitors[-1]

    yield visit
    for visitor in visitors:
        spares.give_back(visitor)
    assert [error for visitor in visitors for error in visitor.errors] == []
