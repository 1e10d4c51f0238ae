from collections.abc import Callable

from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache

from games.models import Match


@never_cache
def page(request: HttpRequest) -> HttpResponse:
    try:
        Match.objects.exists()
    except DatabaseError:
        return HttpResponse("The database doesn't answer.\n", "text/plain", 503)
    return HttpResponse("ok\n", "text/plain")


class HealthCheckMiddleware:
    """Answers `/healthz` before the host name is checked, since a load balancer uses an IP
    address."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return page(request) if request.path_info == "/healthz" else self.get_response(request)
