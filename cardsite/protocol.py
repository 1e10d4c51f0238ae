"""Uvicorn's protocols: HTTP with a time limit for clients, and WebSocket with less memory.

Uvicorn times only the pause between two requests. It would wait for ever for a client that
connects and sends nothing, sends half a request, or stops reading its response.
"""

import asyncio

import h11
from uvicorn.protocols.http.h11_impl import H11Protocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol


class TimedProtocol(H11Protocol):
    client_timeout: float = 30
    """Seconds in which to send a whole request, or to read more of a response."""
    _timer: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._update_timer()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._stop_timer()

    def handle_events(self) -> None:
        super().handle_events()
        self._update_timer()

    def pause_writing(self) -> None:
        super().pause_writing()
        self._update_timer()

    def resume_writing(self) -> None:
        super().resume_writing()
        self._update_timer()

    def _update_timer(self) -> None:
        """Start or stop the timer.

        A running one isn't reset, so sending a byte at a time doesn't help.
        """
        if not self._is_waiting_for_client():
            self._stop_timer()
        elif self._timer is None:
            self._timer = self.loop.call_later(self.client_timeout, self.transport.abort)

    def _stop_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def _is_waiting_for_client(self) -> bool:
        if self not in self.connections:  # It has become a WebSocket, which has its own pings.
            return False
        if self.flow.write_paused or self.conn.their_state is h11.SEND_BODY:
            return True
        is_between_requests = self.timeout_keep_alive_task and not self.conn.trailing_data[0]
        return self.conn.their_state is h11.IDLE and not is_between_requests


class LeanSocketProtocol(WebSocketsSansIOProtocol):
    def start_keepalive(self) -> None:
        """The handshake is over. Its headers would be a tenth of the socket's memory."""
        super().start_keepalive()
        self.request.headers.clear()
        self.response.headers.clear()
