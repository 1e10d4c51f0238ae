from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.shortcuts import members_only_exempt


@members_only_exempt
@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    """The metrics. They are protected by their own token, and no player's login opens them."""
    if not settings.CARDSITE_METRICS_TOKEN:
        return HttpResponse("Not found.\n", "text/plain", 404)
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    is_right = constant_time_compare(token.strip(), settings.CARDSITE_METRICS_TOKEN)
    if scheme.lower() != "bearer" or not is_right:
        text = "Send CARDSITE_METRICS_TOKEN as a bearer token.\n"
        return HttpResponse(text, "text/plain", 401, headers={"WWW-Authenticate": "Bearer"})
    return _scrape(request)


@require_safe
def _scrape(request: HttpRequest) -> HttpResponse:
    from games.hosting.metrics import collectors  # A site without metrics never loads the library.

    return HttpResponse(*collectors.exposition(request.headers.get("Accept", "")))


class MetricsMiddleware:
    """Answers before the host's name is checked, since Prometheus asks each server by address."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return metrics(request) if request.path_info == "/metrics" else self.get_response(request)
