"""What is logged, and what is kept out of it."""

import asyncio
import logging
import re
import time
from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse

RESET_LINK = re.compile(r"(?<=/accounts/reset/)[^\s]+")
CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")

logger = logging.getLogger(__name__)


class Formatter(logging.Formatter):
    """Only a record's first line starts at the margin, so nobody's text can pass for a record."""

    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")

    def format(self, record: logging.LogRecord) -> str:
        lines = RESET_LINK.sub("…", super().format(record)).split("\n")
        text = "\n  ".join(CONTROLS.sub("\ufffd", line) for line in lines)
        for secret in (settings.DATABASES["default"].get("PASSWORD"), settings.EMAIL_HOST_PASSWORD):
            text = text.replace(str(secret), "…") if secret else text
        return text


class NoCancellations(logging.Filter):
    """Django cancels a request whose browser has left, which Python 3.14 reports as a fault."""

    def filter(self, record: logging.LogRecord) -> bool:
        return not (record.exc_info and record.exc_info[0] is asyncio.CancelledError)


class RequestLog:
    """It gives the route and not the address, which may be an invitation or hold a token."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        started = time.monotonic()
        response = self.get_response(request)
        route = f"/{request.resolver_match.route}" if request.resolver_match else "-"
        took, peer = 1000 * (time.monotonic() - started), request.META.get("REMOTE_ADDR")
        logger.info("%s %s %s %d %.0f ms", peer, request.method, route, response.status_code, took)
        return response
