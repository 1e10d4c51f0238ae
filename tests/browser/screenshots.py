"""Takes the manual's pictures, of a staged site. `make screenshots` runs it."""

import re
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.chromium import launch
from tests.browser.tour import staged_site
from tests.browser.visitor import DESKTOP, PASSWORD, PHONE, Visitor
from tests.server import ROOT, QuickServer

NAMES = [f"Demo {number}" for number in range(5, 13)]
TALL = {"width": 720, "height": 1060}
PICTURES = [
    ("welcome", DESKTOP, "light"),
    ("waiting", DESKTOP, "light"),
    ("hearts-pass", PHONE, "light"),
    ("hearts", DESKTOP, "light"),
    ("hearts-result", PHONE, "light"),
    ("hearts-coach-reasons", PHONE, "dark"),
    ("hearts-replay", DESKTOP, "light"),
    ("holdem", PHONE, "dark"),
    ("holdem-showdown", DESKTOP, "dark"),
    ("rps-reveal", PHONE, "light"),
    ("puzzle", PHONE, "light"),
    ("room-crowd", DESKTOP, "dark"),
    ("tournament-bracket", DESKTOP, "light"),
]


def take(visitor, name, address):
    visitor.page.goto(address, wait_until="networkidle")
    visitor.page.screenshot(path=ROOT / f"docs/pictures/{name}.jpg", quality=80)
    visitor.context.close()


def take_staged_pages(browser):
    with tempfile.TemporaryDirectory() as folder, staged_site(Path(folder), NAMES) as site:
        for name, size, theme in PICTURES:
            visitor = Visitor(browser, site.url, size, color_scheme=theme, reduced_motion="reduce")
            if name in site.pages:
                visitor.context.add_cookies([site.cookie])
            take(visitor, name, (site.visitors_pages | site.pages)[name])


def take_new_hosts_pages(browser):
    """The staged site already has an admin and makes no backups, so these need a new site."""
    with (
        tempfile.TemporaryDirectory() as folder,
        QuickServer(Path(folder), CARDSITE_BACKUPS=f"{folder}/backups") as site,
    ):
        [link] = re.findall(r"/setup/\w+/", site.greeting)
        take(Visitor(browser, site.url, TALL), "setup", link)
        host = Visitor(browser, site.url)
        host.page.goto(link)
        host.page.get_by_label("Your name").fill("Demo One")
        host.page.get_by_label("Password", exact=True).fill(PASSWORD)
        host.page.get_by_label("Password again").fill(PASSWORD)
        host.press("Open my site")
        host.page.wait_for_url("**/setup/")
        take(host, "admin", "/admin/")


if __name__ == "__main__":
    with sync_playwright() as playwright:
        browser = launch(playwright)
        take_staged_pages(browser)
        take_new_hosts_pages(browser)
