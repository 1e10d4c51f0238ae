"""Where practice is refused, because it could help against people or give cards away."""

from games.engine.errors import Refused
from games.engine.translation import gettext_lazy as _
from games.models import Match
from games.records.visibility import is_under_embargo
from games.tables.errors import NotAllowed, StaleTurn


def why_no_undo(match: Match) -> Refused | None:
    if not match.is_playing:
        if match.is_open:
            return StaleTurn(_("The match hasn't started."), code="not_started")
        message = _("The match is over. To try a move again, play on from its replay.")
        return StaleTurn(message, code="match_over")
    if not match.against_bots:
        message = _("Undo is only for matches against the built-in bots alone.")
        return NotAllowed(message, code="no_undo")
    if not match.policy.undo:
        return NotAllowed(_("This kind of match has no undo."), code="no_undo")
    return _why_not_copied(match)


def why_no_fork(match: Match) -> Refused | None:
    if refusal := _why_not_copied(match):
        return refusal
    if not match.has_ended:
        return NotAllowed(_("You can practise from this match once it is over."), code="not_over")
    return None


def why_no_card_list(match: Match) -> Refused | None:
    if not match.against_bots:
        message = _("The cards played are listed only against the built-in bots alone.")
        return NotAllowed(message, code="no_card_list")
    if refusal := _embargo(match):
        return refusal
    if not match.policy.hints:
        message = _("This kind of match has no list of the cards played.")
        return NotAllowed(message, code="no_card_list")
    return None


def _why_not_copied(match: Match) -> Refused | None:
    if match.game.rules.keeps_secrets and not match.game.redeal:
        message = _("%(game)s has no practice, since a copy would give its secrets away.")
        return NotAllowed(message, code="no_practice", game=match.game.title)
    return _embargo(match)


def _embargo(match: Match) -> Refused | None:
    """Refuse a match under embargo, even for those who may read it."""
    if is_under_embargo(match):
        message = _("Others are still to play these cards, so there is no practice with them yet.")
        return NotAllowed(message, code="embargo")
    return None
