"""Browsers that one test has finished with, wiped for the next.

A new one starts a process, and fetches and compiles every file, which costs more than many a test.
"""

from contextlib import contextmanager
from inspect import getmembers, isfunction
from unittest.mock import Mock

from playwright.sync_api import Error

from tests.browser.visitor import Visitor

MOST_KEPT = 6
USUAL_OPTIONS = {"viewport", "has_touch", "reduced_motion", "service_workers"}
UNDONE_BY_WIPING = (
    *("goto", "go_back", "reload", "locator", "get_by_", "content", "evaluate"),
    *("expect_", "wait_for_", "cookies", "add_cookies", "clear_cookies"),
)
"""How the names of those methods begin. A call to any other, such as `route`, may last."""
EMPTY_PAGE = "/static/games/tokens.css"


class Spare(Visitor):
    """It notices if a test does something to it that wiping wouldn't undo."""

    def __init__(self, browser, url, **options):
        super().__init__(browser, url, **options)
        self.url, self.options, self._spies = url, options, []
        for part in (self.context, self.page, self.page.clock):
            for name, _ in getmembers(type(part), isfunction):
                if not name.startswith(("_", *UNDONE_BY_WIPING)):
                    self._spies.append(Mock(wraps=getattr(part, name)))
                    setattr(part, name, self._spies[-1])

    def wipe(self):
        """Returns whether it is now as good as new, but for its cache of the site's files."""
        if any(spy.called for spy in self._spies) or self.context.pages != [self.page]:
            return False
        self.page.mouse.move(0, 0)
        errors = self.errors.copy()
        try:
            self.page.goto(EMPTY_PAGE)
            self.page.evaluate("localStorage.clear(), sessionStorage.clear()")
        except Error:  # The page was leaving for somewhere else.
            return False
        finally:
            self.errors = errors  # htmx reports the requests that leaving cuts short.
        self.context.clear_cookies()
        return True


class Spares:
    def __init__(self, browser):
        self._browser, self._urls, self._kept = browser, set(), []

    @contextmanager
    def kept_for(self, server):
        """Any other site's visitors always get a new browser, with an empty cache."""
        self._urls.add(server.url)
        yield
        self._urls.remove(server.url)
        for spare in [each for each in self._kept if each.url == server.url]:
            self._kept.remove(spare)
            spare.context.close()

    def take(self, url, **options):
        is_usual = options.keys() <= USUAL_OPTIONS and options["service_workers"] == "block"
        if not (is_usual and url in self._urls):
            return Visitor(self._browser, url, **options)
        for spare in self._kept:
            if (spare.url, spare.options) == (url, options):
                self._kept.remove(spare)
                spare.errors.clear()
                return spare
        return Spare(self._browser, url, **options)

    def give_back(self, visitor):
        if isinstance(visitor, Spare) and visitor.wipe():
            self._kept.append(visitor)
        else:
            visitor.context.close()
        if len(self._kept) > MOST_KEPT:
            self._kept.pop(0).context.close()
