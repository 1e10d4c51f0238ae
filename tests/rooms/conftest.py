import pytest

from tests.api.conftest import api_of

__all__ = ["api_of"]


@pytest.fixture(autouse=True)
def _cached_hands(commits):
    """Or every change to a room would read its hand again."""
