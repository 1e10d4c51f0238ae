"""The answer to a request that ended in an exception."""

import sys

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.html import format_html

from games.api import errors
from games.outages import OUTCOME_UNKNOWN, RETRY_SECONDS, NotSaved, is_failed_write, is_outage


def server_error(request: HttpRequest) -> HttpResponse:
    """Django calls this while it handles the exception, be it from a view or a middleware."""
    error = sys.exception()
    if error is None or not is_outage(error):
        return errors.server_error(request)
    if is_failed_write(error):
        response = _unavailable(request, NotSaved.code, str(NotSaved().message))
    else:
        response = _unavailable(request, "database_unavailable", str(OUTCOME_UNKNOWN))
    response["Retry-After"] = RETRY_SECONDS
    return response


def _unavailable(request: HttpRequest, code: str, reason: str) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": reason, "code": code}, status=503)
    if "HX-Request" in request.headers:
        return HttpResponse(format_html("<p>{}</p>", reason), status=503)
    # Drawn without the request, whose user would have to be read from the database.
    return HttpResponse(render_to_string("503.html", {"reason": reason}), status=503)
