import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.cuts_connections


class Line:
    """A proxy between a page and its socket, which can be cut or go silent."""

    def __init__(self, visitor):
        self.is_cut = self.is_dead = False
        visitor.page.route_web_socket("**/socket/*", self._connect)

    def _connect(self, page_end):
        self.page_end, self.is_dead = page_end, False
        if self.is_cut:
            page_end.close(code=1012)
        else:
            server_end = page_end.connect_to_server()
            page_end.on_message(lambda message: self.is_dead or server_end.send(message))

    def cut(self):
        self.is_cut = True
        self.page_end.close(code=1012)


def test_a_match_that_starts_while_the_connection_is_down_is_shown_on_reconnecting(visit):
    ann, bob = visit("Waiter"), visit("Joiner")
    line = Line(ann)
    url = ann.open_table("Rock Paper Scissors")
    line.cut()
    expect(ann.page.get_by_text("Reconnecting")).to_be_visible()
    bob.join(url)
    expect(ann.status).to_have_text("Waiting for 1 more player")
    line.is_cut = False
    expect(ann.status).to_have_text("Choose your throw")
    expect(ann.page.get_by_text("Reconnecting")).to_be_hidden()


def test_a_move_sent_into_a_dead_connection_is_not_lost(visit):
    ann, bob = visit("Unlucky"), visit("Patient")
    line = Line(ann)
    bob.join(ann.open_table("Rock Paper Scissors"))
    ann.wait_for_turn()
    line.is_dead = True
    ann.press("Rock")
    expect(ann.status).to_have_text("Waiting for Patient")


def test_a_connection_that_falls_silent_is_replaced(visit):
    ann = visit("Listener")
    ann.page.clock.install()
    ann.open_table("Rock Paper Scissors")
    with ann.page.expect_websocket():
        ann.page.clock.fast_forward(21_000)
    ann.arrive()
    expect(ann.status).to_have_text("Waiting for 1 more player")


def test_a_replaced_socket_that_closes_late_starts_no_second_reconnection(visit):
    ann, ends = visit("Lingerer"), []

    def connect(page_end):
        ends.append(page_end)
        page_end.connect_to_server()
        page_end.on_close(lambda code, reason: None)  # A dead line doesn't confirm a close.

    ann.page.clock.install()
    ann.page.route_web_socket("**/socket/*", connect)
    ann.open_table("Rock Paper Scissors")
    ann.page.evaluate("dispatchEvent(new Event('online'))")
    ann.arrive()
    ends[0].close(code=1006)
    ann.page.clock.run_for(5000)
    ann.arrive()
    assert len(ends) == 2


def test_a_form_that_the_database_could_not_save_says_so_at_the_table(visit):
    ann = visit("Unsaved")
    ann.play_bots("Standard Hearts")
    ann.page.route("**/hint/", lambda route: route.fulfill(status=503, body="<p>Not saved.</p>"))
    ann.press("Hint")
    ann.press("Show me a hint")
    expect(ann.page.locator("#notice")).to_have_text("Not saved.")
    assert "503" in ann.errors[0]
    ann.errors.clear()  # The browser and htmx both report the status.


def test_a_selection_and_the_match_outlive_a_restart_of_the_server(visit, server):
    ann = visit("Survivor")
    ann.play_bots("Standard Hearts")
    ann.pick(0, 1)
    server.stop()
    expect(ann.page.get_by_text("Reconnecting")).to_be_visible()
    server.start()
    ann.arrive()
    ann.pick(2)
    ann.press("Pass left")
    expect(ann.page.locator(".received")).to_have_count(3)


def test_a_double_click_throws_once(visit):
    ann = visit("Twitchy")
    ann.play_bots("Rock Paper Scissors", wins=5)
    ann.page.get_by_role("button", name="Rock").hover()
    for count in (1, 2):
        ann.page.mouse.down(click_count=count)
        ann.page.mouse.up(click_count=count)
        expect(ann.page.locator("#round")).to_contain_text("Round 2")
    ann.throw("Paper")
    expect(ann.page.locator("#rounds tbody td:nth-child(2)")).to_contain_text(["Rock", "Paper"])


def test_the_clock_counts_down_and_runs_out(visit):
    ann, bob = visit("Quick"), visit("Slow")
    url = ann.open_table("Rock Paper Scissors", clock=10)
    bob.join_by_clicks(url)
    ann.throw("Rock")
    expect(ann.page.locator("#seat-1 .clock.urgent")).to_be_visible()
    expect(ann.result).to_contain_text("You win")
    expect(bob.result).to_contain_text("timed out")
