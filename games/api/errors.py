"""The site's refusals, as REST framework's errors."""

from typing import Any

from django.core.exceptions import ObjectDoesNotExist
from rest_framework import exceptions
from rest_framework.response import Response
from rest_framework.views import exception_handler

from games.engine.errors import Refused
from games.limits import TooFast
from games.tables.errors import NotAllowed, StaleTurn, TableFull


class Conflict(exceptions.APIException):
    status_code = 409


def as_api_error(error: Any) -> Any:
    match error:
        case StaleTurn() | TableFull():
            return Conflict(str(error.message))
        case NotAllowed():
            return exceptions.PermissionDenied(str(error.message))
        case Refused():
            return exceptions.ValidationError({"non_field_errors": [str(error.message)]})
        case TooFast():
            throttled = exceptions.Throttled(error.seconds)
            throttled.detail = exceptions.ErrorDetail(str(error.message))
            return throttled
        case ObjectDoesNotExist():
            return exceptions.NotFound()
    return error


def handle(error: Exception, context: dict[str, Any]) -> Response | None:
    return exception_handler(as_api_error(error), context)
