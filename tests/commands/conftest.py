import os

import pytest

from benchmarks.postgres import Cluster, new_database, programs


@pytest.fixture(scope="session")
def cluster_url():
    if "TEST_DATABASE_URL" in os.environ:
        yield os.environ["TEST_DATABASE_URL"]
    elif not programs():
        pytest.skip("PostgreSQL isn't installed.")
    else:
        with Cluster() as cluster:
            yield cluster.url


@pytest.fixture
def postgresql(cluster_url):
    """The address of an empty database."""
    return new_database(cluster_url)
