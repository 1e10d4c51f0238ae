from games.engine.errors import Refused


class NotAllowed(Refused):
    """This player isn't allowed to do this, though someone else might be."""

    code = "not_allowed"


class NotSeated(NotAllowed):
    """Only someone with a seat may do this."""

    code = "not_seated"


class StaleTurn(Refused):
    """The move was meant for another turn."""

    code = "stale_turn"


class TableFull(Refused):
    """There is no seat to take."""

    code = "table_full"


class LoggedOut(NotAllowed):
    """The caller's login has ended, perhaps since it was last read."""

    code = "logged_out"
