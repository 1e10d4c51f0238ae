"""Reading a search term as any of the labels that the desk prints.

A term may have several readings: "Report 3" could also be someone's name. Each function gives a
condition for every reading that it recognises, and a list shows the rows that fit any of them.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import Any

from django.db.models import Q

from games.engine.names import name_key
from games.models import Match, Player, Seat
from games.models.match import ID_ALPHABET, ID_LENGTH
from games.models.occupants import BOT_ACCOUNT, BOT_MARKS
from games.models.rulings import LONGEST_REASON
from games.models.zone import end_of, on_site_clock, site_zone, start_of
from games.records import visibility
from games.registry import GAMES
from games.tables.seating import BOT_NAMES

MINUTE_FORMAT = "%Y-%m-%d %H:%M"
SPANS = {
    "%Y-%m-%d": timedelta(days=1),
    MINUTE_FORMAT: timedelta(minutes=1),
    "%Y-%m-%d %H:%M:%S": timedelta(seconds=1),
}
MOST_NAMES = 12
"""This is more than any table seats."""

_MATCH_ID = re.compile(rf"\b[{ID_ALPHABET}]{{{ID_LENGTH}}}\b")
_REPORT = re.compile(r"(?:report )?#?([0-9]{1,9})")


def account_name(label: str) -> str:
    """The name in a seat's label, without the mark that follows a bot account's name."""
    return re.sub(rf"\s*\({re.escape(str(BOT_ACCOUNT))}\)$", "", label.strip(), flags=re.IGNORECASE)


def player(term: str) -> Player | None:
    return Player.objects.named(account_name(term)).first()


def ids(term: str) -> list[str]:
    """The ids in the term. Rooms and tournaments have ids of the same form as matches."""
    return _MATCH_ID.findall(term.lower())


def matches(term: str) -> Iterator[Q]:
    """Conditions that find matches by id, address, label, game, variant, bot or list of seats."""
    if found := ids(term):
        yield Q(pk__in=found)
    for game in GAMES.values():
        yield from labelled("game_key", [(game.key, game.title)], term)
        variants = [(variant.key, variant.title) for variant in game.rules.variants]
        yield from (Q(each, game_key=game.key) for each in labelled("variant_key", variants, term))
    labels = [label for label in term.split(",") if label.strip()]
    if 1 < len(labels) <= MOST_NAMES or _bot(term):
        yield Q(*(Q(pk__in=Seat.objects.filter(_seat(each)).values("match")) for each in labels))


def names_a_match(term: str) -> bool:
    """Whether the term picks out a particular match, by its id or by a report on it."""
    return bool(ids(term) or _REPORT.fullmatch(name_key(term)))


def of_matches(term: str) -> Iterator[Q]:
    """Like `matches`, but for a model that has a `match` field."""
    return (Q(match__in=Match.objects.filter(each)) for each in matches(term))


def reports(admin: Player, term: str, field: str, column: str = "pk") -> Iterator[Q]:
    """If the term names a report that the admin may see, select rows whose `field` is its
    `column`."""
    if found := _REPORT.fullmatch(name_key(term)):
        report = visibility.reports_for(admin).filter(pk=found[1])
        yield Q(**{f"{field}__in": report.values(column)})


def labelled(field: str, choices: Iterable[tuple[Any, Any]], term: str) -> Iterator[Q]:
    for value, label in choices:
        if name_key(term) in (name_key(str(label)), value):
            yield Q(**{field: value})


def times(field: str, term: str) -> Iterator[Q]:
    """Conditions for a term that is a day, a minute or a second in the site's time zone."""
    for form, span in SPANS.items():
        with suppress(ValueError, OverflowError):
            typed = datetime.strptime(term, form).replace(tzinfo=site_zone())
            for start, end in _stretches(typed, span):
                yield Q(**{f"{field}__gte": start, f"{field}__lt": end})


def _stretches(typed: datetime, span: timedelta) -> Iterator[tuple[datetime, datetime]]:
    """The ranges of UTC that a local time covers.

    When the clocks change, a day is longer or shorter, and a minute may occur twice or never.
    """
    if span == timedelta(days=1):
        yield start_of(typed.date()), end_of(typed.date())
        return
    for start in {typed.replace(fold=fold).astimezone(UTC) for fold in (0, 1)}:
        if on_site_clock(start).time() == typed.time():
            yield start, start + span


def text(field: str, term: str) -> Iterator[Q]:
    """Search for text in any letter case, with a regular expression.

    `icontains` won't do, because it folds only ASCII on SQLite and in PostgreSQL's C locale.
    """
    words = term.removesuffix("…").split()
    if words and len(term) <= LONGEST_REASON:
        pattern = r"\s+".join("".join(map(_in_any_case, word)) for word in words)
        yield Q(**{f"{field}__regex": pattern})


def _in_any_case(letter: str) -> str:
    return f"(?:{'|'.join(map(re.escape, sorted({letter, letter.lower(), letter.upper()})))})"


def _seat(label: str) -> Q:
    return Q(player__in=Player.objects.named(account_name(label))) | _bot(label)


def _bot(label: str) -> Q:
    """Selects seats by a built-in bot's label, with or without its mark. Otherwise an empty `Q`."""
    key = name_key(label)
    for level, mark in BOT_MARKS.items():
        if (name := key.removesuffix(f" ({name_key(str(mark))})")) != key:
            return Q(bot_name__iexact=name, bot_level=level)
    return Q(bot_name__iexact=key) if key in map(name_key, BOT_NAMES) else Q()
