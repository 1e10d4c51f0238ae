"""What people do in a poker room's pages."""

import time

from playwright.sync_api import expect

MOMENT = """() => ({
  hand: Number(document.querySelector("#round").textContent.match(/Hand (\\d+)/)?.[1] ?? 0),
  turn: document.querySelector("[name=turn]")?.value ?? "",
  dealtIn: Boolean(document.querySelector("[name=match]")),
})"""
CELLS = "all => all.map(row => [...row.cells].map(c => (c.querySelector('bdi') ?? c).textContent))"
HAS_MOVED = f"(before) => JSON.stringify(({MOMENT})()) !== JSON.stringify(before)"


def arrive(visitor):
    expect(visitor.page.locator(".room")).to_have_attribute("data-connection", "open")


def host_room(host, **typed):
    """Open a room with no clock, so that a slow machine folds nobody."""
    host.page.goto("/rooms/new/")
    host.page.get_by_text("Options", exact=True).click()
    host.page.get_by_label("Clock").select_option("off")
    for name, value in typed.items():
        host.page.locator(f"[name={name}]").fill(value)
    host.press("Open the room")
    arrive(host)
    return host.page.url


def come_as_guest(visitor, link, name):
    visitor.name = name
    visitor.page.goto(link)
    visitor.page.get_by_label("Your name").fill(name)
    visitor.press("Take a seat")
    arrive(visitor)


def moment(visitor):
    return visitor.page.evaluate(MOMENT)


def give_up(visitor):
    visitor.page.locator("#fold, #stay").first.click()


def shove(visitor):
    if visitor.page.locator("#amount").count():
        visitor.press("All-in")
    visitor.page.locator("#stay, #raise").last.click()


def await_hand(people, number):
    for each in people:
        expect(each.page.locator("#round")).to_have_text(f"Hand {number}")


def play_until(people, number, is_done, choose=give_up):
    """Make the moves of whoever is on turn in that hand, until `is_done`."""
    deadline = time.monotonic() + 60
    while not is_done():
        assert time.monotonic() < deadline, [each.status.inner_text() for each in people]
        for each in people:
            now = moment(each)
            if now["hand"] == number and now["turn"] and not is_done():
                choose(each)
                each.page.wait_for_function(HAS_MOVED, arg=now)
                break
        else:
            time.sleep(0.05)  # Nobody is on turn, and asking again at once would slow the server.


def finish_hand(people, number, choose=give_up):
    """Play a hand until every page has moved on from it."""
    await_hand(people, number)
    play_until(people, number, lambda: all(moment(p)["hand"] != number for p in people), choose)


def figures(visitor, column):
    """One column of the page's ledger, by player's name."""
    table = visitor.page.locator("table.ledger").first
    heads = table.locator("thead th").all_text_contents()
    rows = table.locator("tbody tr").evaluate_all(CELLS)
    name, at = heads.index("Player"), heads.index(column)
    return {row[name]: int(row[at].replace(",", "").replace("\N{MINUS SIGN}", "-")) for row in rows}
