from games.engine.errors import Refused


class NotAllowed(Refused):
    """It could be done, but not by this player."""


class NotSeated(NotAllowed):
    """Only someone with a seat may do this."""


class StaleTurn(Refused):
    """The move was meant for another turn."""


class TableFull(Refused):
    """There is no seat to take."""


class LoggedOut(NotAllowed):
    """The caller's login has ended, perhaps since it was last read."""
