"""The socket of a room's page. It follows the room, and each of its hands in turn."""

import asyncio
from functools import cached_property

from django.utils import timezone
from django.utils.datastructures import MultiValueDict

from games.live.executor import in_thread
from games.live.hub import Watcher, listening
from games.live.pages import PageSocket
from games.rendering.screen import Screen
from games.rooms.changes import room_topic
from games.rooms.web.moves import submit_move
from games.rooms.web.scene import RoomScene, draw_room
from games.rooms.web.shared_reading import moment, read_room_since
from games.rooms.web.standing import Standing
from games.tables import cache
from games.tables.table import Table


class RoomConsumer(PageSocket):
    _standing: Standing | None = None
    _seen: RoomScene | None = None
    _table: Table | None = None
    _match_id = ""
    _hand_watcher: Watcher | None = None
    _alarm: asyncio.TimerHandle | None = None

    @property
    def topic(self) -> str:
        return room_topic(self.key)

    async def serve(self) -> None:
        try:
            await super().serve()
        finally:
            self._stop_alarm()

    async def refresh(self, watcher: Watcher) -> str:
        """Redraw the page. A move changes only the hand, so the room isn't read again for it."""
        while watcher.has_news:
            doubts_login = watcher.doubts_login
            watcher.take()
            await in_thread(self._read_room, moment(), doubts_login)
        self._follow_hand(watcher)
        if self._hand_watcher and self._hand_watcher.has_news:
            self._note(self._hand_watcher.take())
        watcher.woken.clear()
        update = await self.work(self._draw, is_drawing=True)
        self._set_alarm(watcher)
        return update

    def move(self, fields: MultiValueDict[str, str]) -> None:
        latest = self._standing.evening.hand if self._standing else None
        submit_move(self.key, self.player, fields, latest)

    def _read_room(self, heard_at: int, doubts_login: bool) -> None:
        evening = read_room_since(self.key, heard_at)
        member = evening.find_member(self.player)  # Its row comes with its player's.
        is_vouched_for = member and member.player and member.player.access == self.player.access
        if doubts_login or not is_vouched_for:
            self.read_login()
        self._standing, self._table = Standing(evening, self.player), None

    def _follow_hand(self, watcher: Watcher) -> None:
        hand = self._standing.evening.hand if self._standing else None
        if hand and hand.match_id != self._match_id:
            self._match_id = hand.match_id
            self.attend(hand.match_id)
            following = listening(Watcher(watcher.woken), hand.match_id)
            self._hand_watcher = self.at_match.enter_context(following)

    def _note(self, news: Table | None) -> None:
        """Keep a newer table.

        If the news came without one, forget ours so that `_draw` reads it.
        """
        if news is None or (self._table and news.match.version > self._table.match.version):
            self._table = news

    def _draw(self) -> str:
        assert self._standing
        if self.is_login_stale:
            self.read_login()
        if self._match_id and self._table is None:
            self._table = Table(self._match_id)
            cache.keep(self._table)
        if self._table:
            self._standing.evening.table = self._table
        self._seen = RoomScene(self._standing, self._table, self._seen.bottom if self._seen else 0)
        return self._screen.update(self._seen)

    def _set_alarm(self, watcher: Watcher) -> None:
        self._stop_alarm()
        if self._seen and (stale_at := self._seen.stale_at):
            wait = (stale_at - timezone.now()).total_seconds()
            self._alarm = asyncio.get_running_loop().call_later(wait, watcher.tell, None)

    def _stop_alarm(self) -> None:
        if self._alarm:
            self._alarm.cancel()

    @cached_property
    def _screen(self) -> Screen:
        return Screen(self.origin, draw_room, self.takes_patches)
