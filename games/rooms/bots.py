"""Briefs a room's expert on its last few hands, matching players up even if they changed seats."""

from games.engine.rules import Level
from games.models import Seat
from games.models.sources import Source
from games.poker.expert.briefing import Briefing
from games.poker.expert.habits import HANDS_REMEMBERED
from games.poker.memory import BriefedQuestion, PastHand, recall
from games.rooms.models import Hand, Share
from games.tables.bots import Question, asks_bots
from games.tables.table import Table


class RoomQuestion(BriefedQuestion):
    def briefing(self) -> Briefing:
        hand = Hand.objects.select_related("room").get(match=self.table.match.pk)
        positions = dict(hand.shares.values_list("member", "position"))
        own = next(member for member, at in positions.items() if at == self.seat.position)
        earlier = Share.objects.filter(member=own, hand__lt=hand.pk).order_by("-pk")
        # An admin may have ended a hand because its facts can't be read.
        shares = Share.objects.filter(
            hand__in=list(earlier.values_list("hand", flat=True)[:HANDS_REMEMBERED]),
            hand__match__ended_by_admin=False,
            member__in=positions,
        ).values_list("hand__match", "position", "member")
        now = {(match, position): positions[member] for match, position, member in shares}
        moves = [
            move._replace(seat=now[past.match_id, move.seat])
            for past, made in recall({PastHand(match, 1) for match, _ in now}).items()
            for move in made
            if (past.match_id, move.seat) in now
        ]
        is_for_places = hand.room.is_tournament
        return Briefing.recalling(moves, self.seat.position, len(positions), is_for_places)


@asks_bots
def ask_with_the_rooms_memory(table: Table, seat: Seat) -> Question | None:
    is_ours = table.match.source == Source.ROOM and seat.bot_level == Level.EXPERT
    return RoomQuestion(table, seat) if is_ours else None
