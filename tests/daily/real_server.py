"""The daily deal on a real server."""

from http.client import HTTPConnection


def score_todays_expert(server):
    """Or the first try at the daily deal would set the expert playing a match for nobody."""
    connection = HTTPConnection("127.0.0.1", server.port)
    connection.request("GET", "/api/v1/daily/")
    assert connection.getresponse().status == 200
    assert server.change("UPDATE daily_day SET expert_deals = '[3, 0, 13, 2]'")
