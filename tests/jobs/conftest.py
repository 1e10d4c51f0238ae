import pytest

from tests.jobs import tasks


@pytest.fixture(autouse=True)
def _fresh_tasks():
    tasks.calls.clear()
    tasks.may_go_on.clear()
    yield
    tasks.may_go_on.set()
