"""Rate limits, with one count for pages, sockets and the API.

Each server counts in its memory. On PostgreSQL, the limits that guard accounts are also counted in
the database, so that they hold however many servers there are.
"""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from functools import wraps
from ipaddress import ip_address, ip_network
from typing import Any

from django.conf import settings
from django.db import OperationalError, connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.deprecation import MiddlewareMixin
from limits import RateLimitItem, parse
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from games.engine.translation import in_english, ngettext_lazy, pgettext_lazy
from games.models import Player
from games.outages import is_failed_write
from games.transactions import is_shared, writing

counts = MemoryStorage()
_limiter = FixedWindowRateLimiter(counts)

# One statement, so that servers which count at the same moment lose nothing.
_COUNT = """
    INSERT INTO games_ratecount AS old (key, hits, expires_at) VALUES (%(key)s, 1, %(end)s)
    ON CONFLICT (key) DO UPDATE SET
        hits = CASE WHEN old.expires_at > %(now)s THEN old.hits + 1 ELSE 1 END,
        expires_at = CASE WHEN old.expires_at > %(now)s THEN old.expires_at ELSE %(end)s END
    RETURNING hits, expires_at
"""


class TooFast(Exception):
    code = "too_fast"

    def __init__(self, what: str, seconds: int) -> None:
        minutes = math.ceil(seconds / 60)
        if minutes > 2:
            message = ngettext_lazy(
                "Too many %(what)s. Try again in %(minutes)s minute.",
                "Too many %(what)s. Try again in %(minutes)s minutes.",
                minutes,
            )
        else:
            message = ngettext_lazy(
                "Too many %(what)s. Try again in %(seconds)s second.",
                "Too many %(what)s. Try again in %(seconds)s seconds.",
                seconds,
            )
        self.message = message % {"what": what, "seconds": seconds, "minutes": minutes}
        self.seconds = seconds
        super().__init__(in_english(self.message))


@dataclass(frozen=True)
class Limit:
    what: str
    rate: str
    site_wide: bool = False
    """Whether all servers share the count. That costs a write on PostgreSQL, so don't use it for
    anything as frequent as a move."""

    def hit(self, caller: Player | HttpRequest) -> None:
        """Count one for a player, or for the address that a request came from."""
        if not settings.CARDSITE_RATE_LIMITS:
            return
        rate, name = parse(self.rate), in_english(self.what)
        key = str(caller.pk) if isinstance(caller, Player) else address(caller)
        if not _limiter.hit(rate, name, key):
            reset = _limiter.get_window_stats(rate, name, key).reset_time
            raise TooFast(self.what, max(1, math.ceil(reset - time.time())))
        # This comes after the server's own count, so that a flood never reaches the database.
        if self.site_wide and is_shared() and (wait := _count_site_wide(rate, f"{name} {key}")):
            raise TooFast(self.what, wait)


def _count_site_wide(rate: RateLimitItem, key: str) -> int:
    """Count a hit in the database, and return the seconds to wait, or 0.

    While the disk is full this returns 0, and only each server's own count applies.
    """
    now = timezone.now()
    values: dict[str, Any] = {
        "key": salted_hmac(__name__, key, algorithm="sha256").hexdigest(),
        "now": now,
        "end": now + timedelta(seconds=rate.get_expiry()),
    }
    try:
        with writing(), connection.cursor() as cursor:
            cursor.execute(_COUNT, values)
            hits, expires_at = cursor.fetchone()
    except OperationalError as error:
        if is_failed_write(error):
            return 0
        raise
    return math.ceil((expires_at - now).total_seconds()) if hits > rate.amount else 0


SIGN_UP = Limit(pgettext_lazy("too many", "sign-ups"), "60/hour", site_wide=True)
LOG_IN = Limit(pgettext_lazy("too many", "login attempts"), "30/minute", site_wide=True)
GUEST = Limit(pgettext_lazy("too many", "new guests"), "300/hour", site_wide=True)
CLAIM = Limit(pgettext_lazy("too many", "tries"), "20/minute", site_wide=True)
CHALLENGE = Limit(pgettext_lazy("too many", "invitations"), "60/10 minutes")
NEW_TABLE = Limit(pgettext_lazy("too many", "new tables"), "60/minute")
MOVE = Limit(pgettext_lazy("too many", "moves"), "200/10 seconds")
COACH = Limit(pgettext_lazy("too many", "hints and reviews"), "60/minute")
CHAT = Limit(pgettext_lazy("too many", "messages"), "10/30 seconds")
RESET = Limit(pgettext_lazy("too many", "requests for a new password"), "10/hour", site_wide=True)
EXPORT = Limit(pgettext_lazy("too many", "downloads of account data"), "5/hour")
REFEREE = Limit(pgettext_lazy("too many", "requests to the referee"), "300/minute")


def limited(limit: Limit) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Count a view's POSTs by address."""

    def decorate(view: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(view)
        def counted(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
            if request.method not in ("GET", "HEAD"):
                limit.hit(request)
            return view(request, *args, **kwargs)

        return counted

    return decorate


class TooFastMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, TooFast):
            return None
        response = render(request, "429.html", {"reason": error.message}, status=429)
        response["Retry-After"] = error.seconds
        return response


def address(request: HttpRequest) -> str:
    """The client's IP address.

    An IPv6 address is reduced to its /64, which one household shares.
    """
    try:
        peer = ip_address(request.META.get("REMOTE_ADDR", "").removeprefix("::ffff:").split("%")[0])
    except ValueError:
        return "0.0.0.0"
    return str(ip_network((peer, 64), strict=False).network_address if peer.version == 6 else peer)
