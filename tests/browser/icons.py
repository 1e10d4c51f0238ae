"""Draws the home-screen icons from the site's own icon. Run it after changing that."""

from playwright.sync_api import sync_playwright

from tests.browser.chromium import launch
from tests.server import ROOT

ICON = (ROOT / "games/static/games/icon.svg").read_text()
FOLDER = ROOT / "games/notifications/static/notifications"
STYLES = {
    "icon": "margin: 0",
    # A phone cuts its own shape out of this one, so the cards keep away from the edges.
    "maskable": "margin: 10vw; background: #17523c",
}

if __name__ == "__main__":
    with sync_playwright() as playwright:
        page = launch(playwright).new_page()
        for name, size in [("icon", 192), ("icon", 512), ("maskable", 180), ("maskable", 512)]:
            page.set_viewport_size({"width": size, "height": size})
            page.set_content(
                f"<style>svg {{display: block}}</style><body style='{STYLES[name]}'>{ICON}"
            )
            page.screenshot(path=FOLDER / f"{name}-{size}.png", omit_background=True)
