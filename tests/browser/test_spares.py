"""A browser that passes from one test to the next takes nothing with it."""

OPTIONS = {"service_workers": "block", "has_touch": False}  # No other test asks for just these.
STORED = "[localStorage.length, sessionStorage.length]"


def test_a_spare_browser_has_no_cookies_and_nothing_stored(spares, server):
    used = spares.take(server.url, **OPTIONS)
    used.page.goto("/accounts/login/")
    used.page.evaluate("localStorage.a = 1; onpagehide = () => (sessionStorage.b = 2); null")
    assert used.context.cookies()
    spares.give_back(used)
    assert spares.take(server.url, **OPTIONS) is used
    assert (used.context.cookies(), used.page.evaluate(STORED)) == ([], [0, 0])

    used.page.clock.install()
    spares.give_back(used)
    assert used.page.is_closed()
