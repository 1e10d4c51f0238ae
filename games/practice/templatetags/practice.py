from typing import Any

from django import template

from games.models import Match
from games.practice.lessons import LESSONS
from games.practice.refusals import why_no_fork
from games.registry import Game

register = template.Library()


@register.inclusion_tag("practice/offer.html")
def offer_lessons(game: Game | None = None) -> dict[str, Any]:
    """The offer of one game's lessons, or of all of them."""
    lessons = [each for each in LESSONS.values() if not game or each.game_key == game.key]
    return {"lessons": lessons}


@register.simple_tag(takes_context=True)
def why_no_practice(context: template.Context, match: Match) -> str:
    """Why this match can't be forked, or "".

    It is cached for the page, which has many such buttons.
    """
    asked = context.render_context.dicts[0]
    if __name__ not in asked:
        refusal = why_no_fork(match)
        asked[__name__] = str(refusal.message) if refusal else ""
    return str(asked[__name__])
