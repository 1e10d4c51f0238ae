"""The sockets of a tournament: one for its page, and one on which a program waits for its table."""

import asyncio
import time
from functools import cached_property

from games.engine.errors import Refused
from games.engine.translation import gettext_lazy as _
from games.live.consumer import HEARTBEAT_SECONDS, Consumer
from games.live.hub import Watcher, listening
from games.live.pages import PageSocket
from games.live.programs import ProgramSocket
from games.live.shelf import Shelf
from games.models import Player
from games.rendering.screen import Screen
from games.tournaments.changes import topic
from games.tournaments.reading import read_tournament
from games.tournaments.serializers import summary
from games.tournaments.web.board import Board, read_board, recent_board
from games.tournaments.web.scene import TournamentScene, draw_tournament

ENTRANTS_A_SECOND = 64
"""A page is brought up to date every second, or less often in a tournament larger than this."""

_few_at_a_time = asyncio.Semaphore(8)
"""A new round wakes hundreds of sockets, and other tables' moves mustn't queue behind them all."""


class TournamentSocket(Consumer):
    """It watches the tournament and the login separately, so news of one needn't reload the
    other."""

    _news: Watcher | None = None

    def update(self, has_news: bool) -> str:
        raise NotImplementedError

    async def refresh(self, watcher: Watcher) -> str:
        if self._news is None:
            following = listening(Watcher(watcher.woken), topic(self.key))
            self._news = self.at_match.enter_context(following)
        async with _few_at_a_time:
            is_login_unsure, has_news = watcher.has_news, self._news.has_news
            watcher.take()
            self._news.take()
            return await self.work(self._update, is_login_unsure, has_news)

    def _update(self, is_login_unsure: bool, has_news: bool) -> str:
        if is_login_unsure or self.is_login_stale:
            self.read_login()
        return self.update(has_news)


class PageConsumer(PageSocket, TournamentSocket):
    """A tournament page's socket. Scores change at every move, so it polls for them on a timer."""

    _board: Board | None = None
    _drawn_at = 0.0
    _timer: asyncio.TimerHandle | None = None

    async def serve(self) -> None:
        try:
            await super().serve()
        finally:
            self._stop_timer()

    async def refresh(self, watcher: Watcher) -> str:
        self._stop_timer()
        update = await super().refresh(watcher)
        if self._board and not self._board.is_final:
            wait = max(1, len(self._board.overview.entrants) / ENTRANTS_A_SECOND)
            self._timer = asyncio.get_running_loop().call_later(wait, watcher.woken.set)
        return update

    def update(self, has_news: bool) -> str:
        board = read_board(self.key) if has_news else recent_board(self.key)
        # The timer suppresses the usual heartbeat, so an update is sent in its place.
        is_quiet = time.monotonic() - self._drawn_at > HEARTBEAT_SECONDS / 2
        if self._board and not board.is_later_than(self._board):
            if not is_quiet:
                return ""
            board = self._board
        self._board, self._drawn_at = board, time.monotonic()
        scene = TournamentScene(board, self.player)
        if not scene.is_onlooker:
            return self._screen.update(scene)
        shelf, key = board.remembered("shelf", Shelf), (self.language, str(scene.refusal))
        return self._screen.show_shared(shelf.get(key, lambda: self._screen.draw(scene)))

    def _stop_timer(self) -> None:
        if self._timer:
            self._timer.cancel()

    @cached_property
    def _screen(self) -> Screen:
        return Screen(self.origin, draw_tournament, self.takes_patches)


class ProgramConsumer(ProgramSocket, TournamentSocket):
    """A program's socket. It is sent the tournament's summary whenever a round begins or ends."""

    def update(self, has_news: bool) -> str:
        shown = summary(read_tournament(self.key), self.player)
        return self.if_new({"type": "tournament", "tournament": shown})

    def move(self, player: Player, data: object) -> None:
        raise Refused(_("Send moves to the match, not to its tournament."), code="no_moves")
