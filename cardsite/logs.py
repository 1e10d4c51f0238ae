"""What is logged, and what is kept out of it."""

import asyncio
import logging
import re
import time
from collections.abc import Callable
from urllib.parse import quote

from django.conf import settings
from django.http import HttpRequest, HttpResponse

RESET_LINK = re.compile(r"(?<=/accounts/reset/)[\w-]+/[\w-]+|(?<=/setup/)\w+")
HANDED_LINK = re.compile(r"(?:(?<=/join/)|(?<=/reset-link/)|(?<=invitation=))[\w%-]+")
CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")
LONG_PASSWORD = 10
"""A password of this length won't appear inside other text by chance."""

logger = logging.getLogger(__name__)


class Formatter(logging.Formatter):
    """Indents all but a record's first line, so that a user's text can't pass for a log record."""

    def __init__(self) -> None:
        super().__init__("%(message)s")

    def format(self, record: logging.LogRecord) -> str:
        lines = without_secrets(super().format(record)).split("\n")
        text = "\n  ".join(CONTROLS.sub("\ufffd", line) for line in lines)
        return f"{self.formatTime(record)} {record.levelname} {record.name}: {text}"


def without_secrets(text: str) -> str:
    """Mask passwords and secret links.

    A short password, such as `site`, is masked only where it isn't part of a name or a path.
    """
    database = settings.DATABASES["default"]
    in_query = database.get("OPTIONS", {}).get("password")
    passwords = filter(None, (database.get("PASSWORD"), in_query, settings.EMAIL_HOST_PASSWORD))
    spellings = {each for word in map(str, passwords) for each in (word, quote(word, safe=""))}
    for secret in sorted(spellings, key=len, reverse=True):
        pattern = re.escape(secret)
        if len(secret) < LONG_PASSWORD:
            pattern = rf"(?<![\w/])(?<!\w[.-]){pattern}(?![\w/]|[.-]\w)"
        text = re.sub(pattern, "…", text)
    return HANDED_LINK.sub("…", RESET_LINK.sub("…", text))


class NoCancellations(logging.Filter):
    """Django cancels a request whose browser has left, which Python 3.14 reports as a fault."""

    def filter(self, record: logging.LogRecord) -> bool:
        return not (record.exc_info and record.exc_info[0] is asyncio.CancelledError)


class RequestLog:
    """Logs each request's route, and not its address, which may hold an invitation or a token."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        started = time.monotonic()
        response = self.get_response(request)
        route = f"/{request.resolver_match.route}" if request.resolver_match else "-"
        took, peer = 1000 * (time.monotonic() - started), request.META.get("REMOTE_ADDR")
        logger.info("%s %s %s %d %.0f ms", peer, request.method, route, response.status_code, took)
        return response
