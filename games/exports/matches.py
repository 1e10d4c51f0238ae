"""The player's matches as they saw them, and what they wrote and were told there."""

from collections.abc import Iterator

from django.db.models import F

from games.accounts.export import exports
from games.api.serializers.matches import CoachingSerializer, MatchSummarySerializer
from games.api.shapes import encode
from games.engine.reading import Json
from games.models import Coaching, Message, Player, Reservation, Seat
from games.records.bulk import read_matches
from games.records.matches import with_seats
from games.records.visibility import own_position

MOST_MATCHES, MOST_FACTS = 200, 10_000
"""The most to hold in memory at once, unless a single match has more facts than that."""


@exports("matches", Seat)
def matches(player: Player) -> Iterator[Json]:
    """Each round is what `matches/<id>/rounds/<number>/` gives the player, during play too."""
    summary = MatchSummarySerializer()
    for ids in _batches(player):
        rows = with_seats("position").filter(pk__in=ids).order_by("created_at", "pk")
        for match, seats, rounds in read_matches(rows):
            if (own := own_position(seats, player)) is None:
                continue  # The player has just left this open table.
            seat = next(each for each in seats if each.position == own)
            yield {
                **summary.to_representation(match),
                "seat": own,
                "value": seat.own_value,
                "rating_before": seat.rating_before,
                "rating_after": seat.rating_after,
                "rounds": [
                    {"number": row.number, "view": encode(match.game.rules.view(state, own))}
                    for row, state in rounds
                ],
            }


def _batches(player: Player) -> Iterator[list[str]]:
    seats = player.seats.order_by("match__created_at", "match")
    batch: list[str] = []
    facts = 0
    for match_id, fact_count in seats.values_list("match", "match__fact_count"):
        if len(batch) == MOST_MATCHES or facts + fact_count > MOST_FACTS:
            yield batch
            batch, facts = [], 0
        batch.append(match_id)
        facts += fact_count
    yield batch


@exports("chat", Message)
def chat(player: Player) -> Iterator[object]:
    return player.messages.order_by("pk").values("match", "text", "sent_at").iterator()


@exports("reviews")
def reviews(player: Player) -> Iterator[Json]:
    own = Coaching.objects.filter(seat__player=player).select_related("seat__match")
    review = CoachingSerializer()
    for coaching in own.prefetch_related("notes").order_by("pk").iterator(chunk_size=20):
        yield {"match": coaching.seat.match_id, **review.to_representation(coaching)}


@exports("reserved_seats", Reservation)
def reserved_seats(player: Player) -> Json:
    """Invitations from blocked players are left out here, as they are everywhere else."""
    received = player.reservations.exclude(invited_by__in=player.muted.all())
    sent = Reservation.objects.filter(invited_by=player)
    return {
        "received": received.values("match", "is_declined", name=F("invited_by__name")),
        "sent": sent.values("match", "is_declined", name=F("player__name")),
    }
