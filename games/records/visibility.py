"""Who may see what of a match. Every page, socket, API route, export and admin view asks here.

Which of a round's cards a seat may see is for its game's `Rules.view` to say. This module decides
whose views a viewer may have, and whether they may see the match at all.

Matches that were given the same seed are under embargo until all of them have ended. Meanwhile
only a match's own players can see it, with any to whom its container releases it, and nobody can
see the seed.
"""

from collections.abc import Callable, Sequence
from datetime import datetime
from typing import TypeVar

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from games.engine.translation import gettext_lazy as _
from games.models import Match, Player, Report, Reservation, Ruling, Seat
from games.models.match import UNFINISHED
from games.models.sources import UNEMBARGOED_SOURCES, WATCHED_SOURCES
from games.prepared import prepared
from games.records.containers import CONTAINERS, is_involved, placement
from games.tables.errors import NotAllowed

Row = TypeVar("Row", Report, Ruling)


class Hidden(NotAllowed):
    """The match exists, but this viewer may not see it."""

    code = "match_hidden"


def is_open_to_visitors(match: Match) -> bool:
    """Whether it can be read without logging in."""
    return is_public_record(match.has_result, match.private) and _why_hidden(match) is None


def is_public_record(is_over: bool, private: bool) -> bool:
    """Whether a match, or a whole that matches are part of, may be shown to a visitor at all."""
    return is_over and not private


def shows_invitation(match: Match) -> bool:
    """Whether a visitor with its address is told its game and host, and offered a seat."""
    return match.is_open and _why_hidden(match) is None


def check_access(viewer: Player | None, match: Match) -> None:
    """Raise `Hidden` unless the viewer may see the match.

    Anyone who knows a private match's address may see it, because the address is the secret.
    """
    if (reason := _why_hidden(match)) and not (viewer and _is_let_in(viewer, match)):
        raise reason


def has_access(viewer: Player, match: Match) -> bool:
    return _why_hidden(match) is None or _is_let_in(viewer, match)


def listed_for(viewer: Player | None, now: datetime | None = None) -> Q:
    """The matches whose addresses this viewer may be shown. A prepared query must give `now`."""
    is_free = ~_under_embargo(now or timezone.now())
    if viewer:
        is_free |= _released_to(viewer)
    return listed_among(Q(source__in=WATCHED_SOURCES) & is_free, viewer, has_seat)


def listed_among(watchable: Q, viewer: Player | None, took_part: Callable[[Player], Q]) -> Q:
    """Narrow `watchable` to the matches, rooms or tournaments that may be listed for this viewer.

    Private ones are listed only for staff and for those who took part.
    """
    if not (viewer and viewer.is_staff):
        watchable &= Q(private=False)
    return watchable | took_part(viewer) if viewer and watchable else watchable


def in_history_for(viewer: Player | None) -> Q:
    """The matches in this viewer's history. Those that an admin ended need a login."""
    has_result = ~Q(result_number=None)
    return listed_for(viewer) & (has_result | Q(ended_by_admin=True) if viewer else has_result)


def has_seat(player: Player | int) -> Q:
    return Q(Exists(Seat.objects.filter(match=OuterRef("pk"), player=player)))


def is_under_embargo(match: Match) -> bool:
    return match.shares_seed and bool(_if_under_embargo(match.pk, timezone.now()))


def revealed_seed(match: Match) -> str | None:
    is_revealed = match.checkable and match.has_ended and not is_under_embargo(match)
    return str(match.seed) if is_revealed else None


def own_position(seats: Sequence[Seat], viewer: Player | None) -> int | None:
    """The position of the viewer's own seat, or None. A visitor never matches a bot's seat."""
    return next((seat.position for seat in seats if viewer and seat.player == viewer), None)


def open_positions(match: Match) -> range:
    """The seats whose views are open to anyone who can read the match."""
    is_open = match.has_ended and not match.game.rules.keeps_secrets
    return range(match.seat_count if is_open else 0)


def may_see_moves(admin: Player, match: Match) -> bool:
    """Whether an admin may see the moves. Under embargo, they would reveal other tables' hands."""
    return not is_under_embargo(match) or _is_let_in(admin, match)


def may_see_secrets(admin: Player, match: Match) -> bool:
    """Whether an admin may see the hidden cards.

    Nobody may while the match is in play. In a game that keeps secrets, its own players never may.
    """
    if not match.has_ended or not admin.has_perm("games.review_match") or is_under_embargo(match):
        return False
    if (part := placement(match)) and not part.has_ended:
        return False  # The admin could still join that room or tournament.
    return not match.game.rules.keeps_secrets or not is_involved(admin, match)


def reports_for(admin: Player) -> QuerySet[Report]:
    """A report may be about the reviewer, so they see none from their own matches."""
    if not admin.has_perm("games.view_report"):
        return Report.objects.none()
    reports = Report.objects.all()
    return reports if admin.is_superuser else _without_own(reports, "match", admin)


def rulings_for(admin: Player) -> QuerySet[Ruling]:
    """The rulings that an admin may see: all but those on reports from the admin's own matches."""
    if not admin.has_perm("games.view_ruling"):
        return Ruling.objects.none()
    made = Ruling.objects.all()
    return made if admin.is_superuser else _without_own(made, "report__match", admin)


def _without_own(rows: QuerySet[Row], match: str, admin: Player) -> QuerySet[Row]:
    """`match` is the lookup that leads from a row to its match."""
    for container in CONTAINERS.values():
        rows = rows.exclude(**{f"{match}__in": container.matches_around(admin)})
    return rows.exclude(**{f"{match}__seats__player": admin})


def _why_hidden(match: Match) -> Hidden | None:
    """Why the match is hidden from people who don't play in it, or None if it isn't."""
    if not match.policy.spectators:
        return Hidden(_("Only its players can see this match."))
    if is_under_embargo(match):
        message = _("Others are still to play these cards, so only its players can see this match.")
        return Hidden(message, code="embargo")
    return None


def _is_let_in(player: Player, match: Match) -> bool:
    """Whether the player may see a match that is hidden from others."""
    reservation = Reservation.objects.filter(match=match, player=player)
    if match.has_player(player) or (match.is_open and reservation.exists()):
        return True
    return match.shares_seed and Match.objects.filter(_released_to(player), pk=match.pk).exists()


def _released_to(player: Player) -> Q:
    released = Q(pk__in=[])
    for container in CONTAINERS.values():
        if (ids := container.released_to(player)) is not None:
            released |= Q(pk__in=ids)
    return released


@prepared
def _if_under_embargo(match_id: str, now: datetime) -> QuerySet[Match, str]:
    return Match.objects.filter(_under_embargo(now), pk=match_id).values_list("pk", flat=True)


def _under_embargo(now: datetime) -> Q:
    """Selects the matches whose cards others have yet to play."""
    is_shared = Q(shares_seed=True) & ~Q(source__in=UNEMBARGOED_SOURCES)
    return is_shared & (Q(embargo_until__gt=now) | Q(_has_unfinished_twin()))


def _has_unfinished_twin() -> Exists:
    """Only matches from the same source count, so that practising with old cards doesn't hide the
    original again.
    """
    unfinished = Match.objects.filter(
        shares_seed=True, seed=OuterRef("seed"), source=OuterRef("source"), status__in=UNFINISHED
    )
    return Exists(unfinished)
