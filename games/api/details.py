"""A refusal as the detail of an API error.

It is apart from `errors.py`, which imports DRF's views, because those import our parser.
"""

from rest_framework.exceptions import ErrorDetail

from games.engine.errors import Refused
from games.limits import TooFast


def detail_of(refusal: Refused | TooFast) -> ErrorDetail:
    return ErrorDetail(str(refusal.message), refusal.code)
