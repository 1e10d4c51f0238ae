"""Finding Chromium, and starting it so that it uses little processor time."""

import os
import shutil

NAMES = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
CHROMIUM = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-sync"]
# A request to any other host then fails, which the console reports.
QUIET += ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server"]
LEAN = [
    "--js-flags=--max-opt=1",  # No page lives long enough for optimising to pay.
    "--in-process-gpu",
    # One visitor's tabs share a process, and none is started in advance.
    "--renderer-process-limit=1",
    "--disable-site-isolation-trials",
    # The network needs no process of its own either, and a tab keeps its frame from page to page.
    "--enable-features=NetworkServiceInProcess2,RenderDocument:level/subframe",
]
NO_PIXELS = [
    "--force-gpu-mem-available-mb=0",
    "--default-tile-width=1024",
    "--default-tile-height=1024",
]
"""No tile fits in that memory, so Chromium fills none in.

Styles, layout, animations and clicks work as ever, but a screenshot would be blank.
"""


def launch(playwright, needs_pixels=True):
    args = QUIET + LEAN + ([] if needs_pixels else NO_PIXELS)
    return playwright.chromium.launch(executable_path=CHROMIUM, args=args)
