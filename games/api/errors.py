"""The API's errors. Every one has sentences for people, and a stable `code` for programs."""

from collections.abc import Callable
from typing import Any

from django.core.exceptions import ObjectDoesNotExist, PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext_lazy as _
from django.views import defaults
from rest_framework import exceptions
from rest_framework.exceptions import ErrorDetail
from rest_framework.response import Response
from rest_framework.views import exception_handler

from games import languages
from games.api.details import detail_of
from games.engine.errors import BadTerm, Refused
from games.engine.reading import Json
from games.limits import TooFast
from games.outages import NotSaved
from games.second_factor.credentials import credential_of
from games.second_factor.services import SecondFactorRequired
from games.shortcuts import after_refusal, viewer
from games.tables.errors import NotAllowed, StaleTurn, TableFull
from games.tables.overload import SiteFull

_RESERVED = {"code": "field_code", "codes": "field_codes"}
"""New keys for a field named `code` or `codes`, which would clash with the body's own keys."""


class Conflict(exceptions.APIException):
    status_code = 409


class ServiceUnavailable(exceptions.APIException):
    status_code = 503

    def __init__(self, detail: ErrorDetail, wait: int | None = None) -> None:
        """REST framework sends the `wait` as `Retry-After`."""
        super().__init__(detail)
        self.wait = wait


def as_api_error(error: Any) -> Any:
    match error:
        case StaleTurn() | TableFull():
            return Conflict(detail_of(error))
        case NotAllowed():
            return exceptions.PermissionDenied(detail_of(error))
        case NotSaved():
            return ServiceUnavailable(detail_of(error))
        case SiteFull():
            return ServiceUnavailable(detail_of(error), wait=error.seconds)
        case BadTerm():
            return exceptions.ValidationError({error.field: [detail_of(error)]})
        case Refused():
            return exceptions.ValidationError({"non_field_errors": [detail_of(error)]})
        case TooFast():
            throttled = exceptions.Throttled(error.seconds)
            throttled.detail = detail_of(error)
            return throttled
        case ObjectDoesNotExist():
            return exceptions.NotFound()
        case Http404():
            return exceptions.NotFound(*error.args)
        case PermissionDenied():
            return exceptions.PermissionDenied(*error.args)
    return error


def error_body(error: exceptions.APIException) -> Json:
    """Errors by field also get `codes`, in the same shape, and `code` is the first of them."""
    detail: Any = error.detail
    if isinstance(detail, str):
        return {"detail": detail, "code": error.get_codes()}
    by_field = detail if isinstance(detail, dict) else {"non_field_errors": detail}
    sentences = {_RESERVED.get(key, key): _flattened(each) for key, each in by_field.items()}
    codes = {key: [each.code for each in details] for key, details in sentences.items()}
    return {**sentences, "code": next(iter(codes.values()))[0], "codes": codes}


def _flattened(detail: Any) -> list[ErrorDetail]:
    """REST framework nests the errors of a list's items and of an inner object."""
    if isinstance(detail, ErrorDetail):
        return [detail]
    parts = detail.values() if isinstance(detail, dict) else detail
    return [each for part in parts for each in _flattened(part)]


def handle(error: Exception, context: dict[str, Any]) -> Response | None:
    api_error, request = as_api_error(error), context["request"]
    if _is_for_lack_of_a_code(api_error, request):
        has_app = credential_of(request.user).device is not None
        api_error = as_api_error(SecondFactorRequired(has_app))
    response = exception_handler(api_error, context)
    if response is not None:
        response.data = error_body(api_error)
        after_refusal(error, response)
    return response


def error_response(error: exceptions.APIException) -> HttpResponse:
    """For a middleware, which answers without REST framework."""
    headers = {"WWW-Authenticate": "Token"} if error.status_code == 401 else None
    return JsonResponse(error_body(error), status=error.status_code, headers=headers)


def _is_for_lack_of_a_code(error: Any, request: Any) -> bool:
    """Whether a member of staff was denied only because they haven't given a second factor."""
    is_denial = isinstance(error, exceptions.PermissionDenied)
    player = viewer(request) if is_denial and error.get_codes() == error.default_code else None
    return bool(player and player.is_on_staff and player.lacks_second_factor)


def _json_for_the_api(
    page: Callable[..., HttpResponse], status: int, code: str, detail: Any
) -> Callable[..., HttpResponse]:
    """One of Django's error views, for what goes wrong outside REST framework."""

    def view(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if request.path.startswith("/api/"):
            return JsonResponse({"detail": detail, "code": code}, status=status)
        return page(request, *args, **kwargs)

    return view


NO_SUCH_ROUTE = _("There is no such route. Every route ends with a slash.")

bad_request = _json_for_the_api(
    defaults.bad_request, 400, "bad_request", _("The request's address or headers can't be read.")
)
_not_found = _json_for_the_api(defaults.page_not_found, 404, "unknown_route", NO_SUCH_ROUTE)
server_error = _json_for_the_api(
    defaults.server_error, 500, "server_error", _("Something went wrong on the server.")
)


def page_not_found(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
    languages.follow_login(request)  # The middleware does so only for an address that has a view.
    return _not_found(request, *args, **kwargs)
