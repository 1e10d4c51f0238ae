import gzip

import pytest

from tests.server import ROOT

PATH = "/static/games/connection.js"
WHOLE = (ROOT / f"games{PATH}").read_bytes()


@pytest.fixture
def get(db, client):
    def get(**headers):
        response = client.get(PATH, headers={"Accept-Encoding": "gzip", **headers})
        body = response.getvalue()
        return response, gzip.decompress(body) if "Content-Encoding" in response else body

    return get


@pytest.mark.parametrize("held", ["{}", '"other", {}', "*"])
def test_a_compressed_file_that_the_browser_has_is_not_sent_again(get, held):
    first, body = get()
    assert (first["Content-Encoding"], body) == ("gzip", WHOLE)
    second, body = get(if_none_match=held.format(first["ETag"]))
    assert (second.status_code, second["ETag"], body) == (304, first["ETag"], b"")
    assert "Content-Encoding" not in second
    assert get(if_none_match='W/"other"')[1] == WHOLE


def test_a_range_is_those_bytes_of_the_file(get):
    response, body = get(range="bytes=10-499")
    assert (response.status_code, response["Content-Length"], body) == (206, "490", WHOLE[10:500])
    assert "Content-Encoding" not in response
    assert get(range=f"bytes={len(WHOLE)}-")[0].status_code == 416


@pytest.mark.parametrize(
    "headers", [{"range": "bytes=0-0"}, {"range": "bytes=5-", "if_range": "x"}]
)
def test_a_range_that_whitenoise_would_get_wrong_gets_the_whole_file(get, headers):
    response, body = get(**headers)
    assert (response.status_code, body) == (200, WHOLE)
