"""The badge, push and the offline page in Chromium, which never subscribes to a real service."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import PASSWORD
from tests.notifications.push_service import Device, PushService
from tests.program import Program
from tests.server import QuickServer

pytestmark = pytest.mark.service_worker

MOCK_SUBSCRIPTION = """
const { endpoint, ...keys } = %s;
const subscription = {
  endpoint,
  toJSON: () => ({ endpoint, keys }),
  unsubscribe: async () => localStorage.removeItem("mock"),
};
PushManager.prototype.getSubscription = async () => (localStorage.mock ? subscription : null);
PushManager.prototype.subscribe = async () => ((localStorage.mock = "on"), subscription);
Object.defineProperty(Notification, "permission", { value: "granted" });
Notification.requestPermission = async () => "granted";
"""
SET_HIDDEN = """(value) => {
  Object.defineProperty(document, "hidden", { value, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
# A headless browser has nowhere to show a notification, so this notes what it was asked to show.
PUSH = """(message) => new Promise((done) => {
  registration.showNotification = async (title, { body, tag }) => done([title, body, tag]);
  const event = new PushEvent("push", { data: JSON.stringify(message) });
  event.waitUntil = () => {};
  dispatchEvent(event);
})"""
STORED = "async () => (await (await caches.open('offline')).keys()).map((each) => each.url)"


@pytest.fixture(scope="module")
def service():
    with PushService() as service:
        yield service


@pytest.fixture(scope="module")
def server(browser, service, tmp_path_factory):
    settings = {"CARDSITE_PUSH_SERVICES": service.origin, "no_proxy": "127.0.0.1"}
    with QuickServer(tmp_path_factory.mktemp("site"), **settings) as server:
        yield server
    assert server.log.read_text() == ""


def turn_push_on(visitor, service):
    device = Device(service)
    visitor.context.add_init_script(MOCK_SUBSCRIPTION % json.dumps(device.subscription))
    visitor.page.goto("/notifications/preferences/")
    visitor.press("Turn on for this device")
    expect(visitor.page.get_by_text("Push is on for this device.")).to_be_visible()
    return device


def test_a_hidden_table_pushes_and_the_worker_shows_it(visit, server, service):
    ann, bob = visit("Ann"), Program(server, "Bob")
    device = turn_push_on(ann, service)
    match = bob.call("matches/", {"game": "rps", "clock": 3600})[1]["id"]
    home = ann.context.new_page()
    home.goto("/")
    ann.join(f"/matches/{match}/")
    ann.page.evaluate(SET_HIDDEN, True)
    for _ in range(300):
        if not device.requests:
            ann.page.wait_for_timeout(100)
    [message] = device.messages
    title, text, tag = ann.context.service_workers[0].evaluate(PUSH, message)
    assert (title, tag) == ("Your turn at Rock Paper Scissors", f"/matches/{match}/")
    assert text.startswith("Against Bob.")
    home.get_by_role("link", name="Notifications 1").click()
    expect(home.get_by_role("link", name=title)).to_have_attribute("href", tag)


def test_logging_out_ends_the_browsers_subscription_and_logging_in_renews_it(visit, service):
    cyd = visit("Cyd")
    turn_push_on(cyd, service)
    cyd.press("Cyd")
    cyd.press("Log out")
    for _ in range(150):
        if cyd.page.evaluate("localStorage.mock"):
            cyd.page.wait_for_timeout(100)
    assert not cyd.page.evaluate("localStorage.mock")
    cyd.page.goto("/accounts/login/?next=/notifications/preferences/")
    cyd.page.get_by_label("Name").fill("Cyd")
    cyd.page.get_by_label("Password").fill(PASSWORD)
    cyd.press("Log in")
    expect(cyd.page.get_by_text("Push is on for this device.")).to_be_visible()
    cyd.press("Turn off")
    expect(cyd.page.get_by_text("Push is off for this device.")).to_be_visible()


@pytest.mark.cuts_connections
def test_offline_it_says_so_and_has_stored_no_private_page(visit, server):
    dee = visit("Dee")
    dee.page.goto("/")
    dee.page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    dee.page.goto("/accounts/")
    stored = dee.page.evaluate(STORED)
    assert [url for url in stored if "/static/" not in url] == [f"{server.url}/offline/en/"]
    server.stop()
    try:
        dee.page.reload()
        expect(dee.page.get_by_role("heading")).to_have_text("The site can't be reached")
        expect(dee.page.get_by_role("main")).to_have_css("text-align", "center")
        assert "Dee" not in dee.page.content()
    finally:
        server.start()
    dee.page.get_by_role("link", name="Try again").click()
    expect(dee.page.get_by_role("heading", name="Account")).to_be_visible()
