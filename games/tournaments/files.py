"""A tournament's standings as a spreadsheet, and its start as a calendar event."""

from datetime import UTC, timedelta

from django.http import Http404, HttpResponse
from django.utils import timezone
from django.utils.translation import gettext as _
from icalendar import Alarm, Calendar, Event

from games.records.spreadsheet import write_csv
from games.shortcuts import download
from games.tournaments.duration import round_length
from games.tournaments.models import Status, Tournament
from games.tournaments.overview import Overview, Row

REMINDER = timedelta(minutes=10)
SHORTEST_EVENT = timedelta(minutes=30)
"""A slow tournament's event is also this long, or it would fill weeks of a calendar."""


def number(points: float) -> float:
    """The points as an integer if they are whole, so that they are written without a fraction."""
    return int(points) if points.is_integer() else points


def download_standings(overview: Overview) -> HttpResponse:
    rounds = [f"round {each.number}" for each in overview.rounds]
    columns = ["rank", "name", "points", "tiebreak", "state", *rounds, "tournament"]
    content = write_csv(columns, (_cells(overview, row) for row in overview.rows))
    return download(content, f"cardsite-tournament-{overview.tournament.pk}.csv", "text/csv")


def _cells(overview: Overview, row: Row) -> list[object]:
    standing, entrant = row.standing, row.entrant
    sat = (each.seats.get(standing.entrant) for each in overview.rounds)
    by_round = [each[1].points if each else None for each in sat]
    return [
        standing.rank,
        entrant.player.name,
        number(standing.points),
        number(standing.tiebreak),
        entrant.state,
        *(each if each is None else number(each) for each in by_round),
        overview.tournament.name,
    ]


def download_calendar(tournament: Tournament, origin: str) -> HttpResponse:
    if (start := tournament.started_at or tournament.starts_at) is None:
        raise Http404(_("This tournament has no set time, so it has no calendar file."))
    address = origin + tournament.get_absolute_url()
    # icalendar would turn these two characters into a line break, so they are kept apart.
    name = tournament.name.replace("\\N", "\\\N{WORD JOINER}N")
    event, alarm, calendar = Event(), Alarm(), Calendar()
    event.add("uid", f"{tournament.pk}@cardsite")
    event.add("sequence", tournament.version)  # So that a later download replaces an earlier one.
    event.add("dtstamp", timezone.now())
    event.add("dtstart", start.astimezone(UTC))
    event.add("dtend", (start + _length(tournament)).astimezone(UTC))
    event.add("summary", name)
    event.add("description", f"{tournament.variant.title}\n{address}")
    event.add("url", address)
    event.add("status", "CANCELLED" if tournament.status == Status.CANCELLED else "CONFIRMED")
    alarm.add("action", "DISPLAY")
    alarm.add("description", name)
    alarm.add("trigger", -REMINDER)
    event.add_component(alarm)
    calendar.add("prodid", "-//Cardsite//Tournaments//EN")
    calendar.add("version", "2.0")
    calendar.add_component(event)
    return download(calendar.to_ical(), f"cardsite-tournament-{tournament.pk}.ics", "text/calendar")


def _length(tournament: Tournament) -> timedelta:
    each = round_length(
        tournament.game, tournament.options, tournament.seat_count, tournament.clock
    )
    if each is None or tournament.is_slow:
        return SHORTEST_EVENT
    rounds = tournament.round_count or max(1, (tournament.entrants.count() - 1).bit_length())
    return max(SHORTEST_EVENT, rounds * each)
