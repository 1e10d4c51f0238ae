"""A thread that repeats one job for as long as the server runs."""

import logging
import threading

from django.db import connection

from games.outages import is_outage

LONGEST_SLEEP = 1.0
"""Seconds. Another process, such as a management command, may have left work to do."""

logger = logging.getLogger(__name__)


class Loop(threading.Thread):
    def __init__(self) -> None:
        super().__init__(name=type(self).__name__, daemon=True)
        self._woken = threading.Event()
        self.is_stopping = False

    def step(self) -> float:
        """Do some work, and return the seconds until there may be more."""
        raise NotImplementedError

    def run(self) -> None:
        while not self.is_stopping:
            try:
                sleep = self.step()
            except Exception as error:
                message = "The %s will try again after this: %s"
                logger.error(message, self.name.lower(), error, exc_info=not is_outage(error))
                connection.close()
                sleep = LONGEST_SLEEP
            self._woken.wait(min(sleep, LONGEST_SLEEP))
            self._woken.clear()
        connection.close()

    def wake(self) -> None:
        self._woken.set()

    def stop(self) -> None:
        self.is_stopping = True
        self.wake()
