"""Loads a kept site's pages. A site that has no room, say, has none of a room's pages."""

from games.daily.models import Day
from games.models import Match
from games.models.sources import Source
from games.puzzles.models import Puzzle
from games.records.rounds import all_rounds
from games.rooms.models import Room
from games.tournaments.models import Tournament
from tests.release.site.stage import browser, player

LISTS = [
    *("/", "/history/", "/leaderboards/rps/", "/players/Demo One/"),
    *("/daily/archive/", "/friends/", "/notifications/", "/practice/", "/tournaments/"),
    *("/puzzles/history/", "/puzzles/mistakes/", "/api/v1/accounts/export/"),
]
DESK = ["/admin/overview/", "/admin/games/job/", "/admin/games/ruling/", "/admin/games/report/"]


def load_pages(every_round):
    _load(browser(player("Demo One")), [*LISTS, *_match_pages(every_round), *_feature_pages()])


def load_desk(admin):
    _load(admin, DESK)


def _match_pages(every_round):
    """All of the lobby's matches, and of each other source one in each state."""
    own = Match.objects.filter(seats__player__name="Demo One").order_by("created_at")
    others = {(each.source, each.game_key, each.status): each for each in own}
    for match in dict.fromkeys([*own.filter(source=Source.LOBBY), *others.values()]):
        yield (url := match.get_absolute_url())
        if match.has_ended:
            yield f"{url}coach/"
            numbers = all_rounds(match) if every_round else all_rounds(match)[-1:]
            yield from (f"{url}replay/?round={number}&step=-1" for number in numbers)


def _feature_pages():
    for model in (Day, Puzzle, Room, Tournament):
        yield from (each.get_absolute_url() for each in model.objects.all())
    yield from (f"{room.get_absolute_url()}hands/" for room in Room.objects.exclude(closed_at=None))


def _load(client, urls):
    for url in urls:
        response = client.get(url, follow=True)  # A hand leads to its room, for example.
        assert response.status_code == 200, (url, response.status_code)
        assert "/login/" not in response.request["PATH_INFO"], url
