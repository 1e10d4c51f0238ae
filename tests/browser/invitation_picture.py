"""Draws the picture that chat apps show for an invitation. Run it after changing the cards."""

import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.chromium import launch
from tests.browser.visitor import Visitor
from tests.server import ROOT, QuickServer

CARDS = "".join(
    f'<svg class="card suit-{card[1]}" viewBox="0 0 100 140"><use href="/deck.svg#{card}"/></svg>'
    for card in ("Td", "Jc", "Qh", "Ks", "Ah")
)
PICTURE = f"""
<link rel="stylesheet" href="/static/poker/table.css">
<style>
  .lounge {{ height: 100vh; padding-top: 70px; border-width: 22px; border-radius: 0; }}
  .fan {{ --card: 215px; }}
  .pile {{ position: absolute; top: 290px; width: 190px; }}
  h1 {{ margin-top: 62px; font-size: 96px; text-align: center; }}
</style>
<div class="lounge">
  <div class="fan">{CARDS}</div><h1>Cardsite</h1>
  <i class="pile pile-3" style="left: 90px"></i><i class="pile pile-4" style="right: 90px"></i>
</div>
"""

if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        QuickServer(Path(folder)) as site,
        sync_playwright() as playwright,
    ):
        size = {"width": 1200, "height": 630}
        page = Visitor(launch(playwright), site.url, size, bypass_csp=True).page
        page.goto("/rules/")
        page.evaluate("html => document.body.innerHTML = html", PICTURE)
        page.wait_for_timeout(1000)
        page.screenshot(path=ROOT / "games/static/games/invitation.jpg", quality=80)
