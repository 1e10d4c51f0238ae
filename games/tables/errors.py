from games.engine.errors import Refused


class NotSeated(Refused):
    """Only someone with a seat may do this."""


class StaleTurn(Refused):
    """The move was meant for a turn that is over."""


class TableFull(Refused):
    """There is no seat to take."""
