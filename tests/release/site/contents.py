"""What a kept site showed its players, which every later release must show too.

The matches are read from their facts. The rest is the API's answers at one moment, since a release
promises that those only gain keys. Each is kept under its reader and address, so a later release
asks exactly what was asked then.
"""

from games.daily.models import Day
from games.models import Coaching, Match, Message, Rating
from games.models.match import Status
from games.models.sources import Source
from games.puzzles.models import Puzzle, Retry
from games.records.rounds import all_rounds, past_rounds, steps
from games.registry import GAMES
from games.rooms.models import Room
from games.tournaments.models import Tournament
from tests.release.site.stage import browser

NOT_COMPARED = {
    *("title", "share", "reason", "drawback", "figures", "bot_style"),  # A release may reword them.
    *("next", "previous", "default_move"),  # It may choose others.
    *("database_size", "longest_wait_ms"),  # They are about the machine.
}
MAY_GROW = {"games", "inbox", "push", "mail"}
"""A new game, or a new kind of notification, goes at the end of these lists."""


def results():
    matches = {}
    for match in Match.objects.order_by("created_at"):
        seats, rules = list(match.seats.all()), match.game.rules
        rounds = past_rounds(match, seats, all_rounds(match))
        matches[match.pk] = {
            "variant": match.variant_key,
            "status": match.status,
            "seats": [f"{seat} {seat.score} {seat.place} {seat.rating_change}" for seat in seats],
            "rounds": [f"{len(steps(past.facts))} {rules.scores(past.after)}" for past in rounds],
        }
    ratings = [f"{row.player} {row.game_key} {row.points}" for row in Rating.objects.order_by("pk")]
    notes = [each.notes.count() for each in Coaching.objects.order_by("pk")]
    return {"matches": matches, "ratings": ratings, "notes": notes, "chat": Message.objects.count()}


def contents(stage, logins):
    """`lasting` has the answers that must be the same years later, and `answers` the others."""
    with stage.stopped():
        return results() | {
            "at": stage.moment.isoformat(),
            "logins": logins,
            "answers": answers(_passing_questions(), logins),
            "lasting": answers(_lasting_questions(), logins),
        }


def answers(questions, logins):
    found = {}
    for question in questions:
        reader, path = question.split(": ")
        response = browser().get(f"/api/v1/{path}", headers=logins[reader])
        assert response.status_code == 200, (question, response.status_code, response.text)
        found[question] = _compared(response.json())
    return found


def differences(kept, shown, where=""):
    """What is missing or has changed. An object may have gained keys."""
    if isinstance(kept, dict) and isinstance(shown, dict):
        for key, value in _compared(kept).items():
            if key not in shown:
                yield f"{where} {key} is gone".strip()
            elif key in MAY_GROW and isinstance(value, list):
                yield from differences(value, shown[key][: len(value)], f"{where} {key}")
            else:
                yield from differences(value, shown[key], f"{where} {key}")
    elif isinstance(kept, list) and isinstance(shown, list) and len(kept) == len(shown):
        for index, pair in enumerate(zip(kept, shown, strict=True)):
            yield from differences(*pair, f"{where} {index}")
    elif kept != shown:
        yield f"{where} was {kept!r}, and is {shown!r}".strip()


def _compared(value):
    if isinstance(value, list):
        return [_compared(each) for each in value]
    if not isinstance(value, dict):
        return value
    # Text under a title is the site's wording. Other text is a player's.
    left_out = NOT_COMPARED | ({"text"} if "title" in value else set())
    return {key: _compared(each) for key, each in value.items() if key not in left_out}


def _passing_questions():
    in_play = Match.objects.filter(status=Status.PLAYING, seats__player__name="Demo One")
    one = [
        *("friends/", "invitations/", "notifications/", "practice/", "players/Demo One/"),
        *(f"leaderboards/{key}/?board=rating" for key in GAMES),
        *(f"leaderboards/rps/?period={period}" for period in ("all", "month", "week")),
        *("daily/archive/", *(f"daily/{day.date}/" for day in Day.objects.order_by("date"))),
        *(f"matches/{pk}/" for pk in _ids(in_play.exclude(source=Source.LOBBY))),
        *(f"rooms/{pk}/" for pk in _ids(Room.objects.filter(closed_at=None))),
        *(f"tournaments/{pk}/" for pk in _ids(Tournament.objects.filter(ended_at=None))),
    ]
    admin = ["site/invitations/", "site/overview/", "players/Demo Five/reset-links/"]
    return _asked({"Demo One": one, "Demo Admin": admin, "Demo Guest": ["daily/", "rooms/"]})


def _lasting_questions():
    rooms = _ids(Room.objects.exclude(closed_at=None))
    ended = Tournament.objects.exclude(ended_at=None)
    one = [
        *("accounts/preferences/", "tokens/", "blocks/"),
        *("friend-requests/received/", "friend-requests/sent/"),
        *("notifications/preferences/", "notifications/push/", "notifications/mail/"),
        *("puzzles/rating/", "puzzles/attempts/", "puzzles/mistakes/"),
        *(f"puzzles/{pk}/" for pk in _ids(Puzzle.objects.filter(tries__gt=0))),
        *(
            f"puzzles/mistakes/{note.coaching.seat.match_id}/{note.round}/{note.step}/"
            for note in (retry.note for retry in Retry.objects.all())
        ),
        *(f"rooms/{pk}/{part}" for pk in rooms for part in ("", "summary/", "hands/")),
        *(f"tournaments/{pk}/" for pk in _ids(ended)),
        *(f"tournaments/{pk}/rounds/1/deals/" for pk in _ids(ended.filter(duplicate=True))),
    ]
    return _asked({"Demo One": one, "Demo Admin": ["site/settings/", "accounts/second-factor/"]})


def _asked(paths_by_reader):
    return [f"{reader}: {path}" for reader, paths in paths_by_reader.items() for path in paths]


def _ids(rows):
    return list(rows.order_by("created_at").values_list("pk", flat=True))
