"""What the play-outs showed of the best move, beside the next best."""

from games.engine.coach import reason
from games.engine.reading import Json
from games.hearts.analysis import MOON_SWING, Analysis
from games.hearts.expert.masks import Mask, cards_of
from games.hearts.reasons.outlook import Outlook


def moon(analysis: Analysis, other: Mask, seen: Outlook) -> Json | None:
    best, taken = analysis.best, seen.penalties()
    if analysis.shoots:
        code = "pass_for_moon" if seen.view.is_passing else "shoot_moon"
        return reason(code, percent=round(100 * analysis.moons(best, seen.seat)))
    if len(taken) != 1 or seen.seat in taken:
        return None
    [(seat, points)] = taken.items()
    after, otherwise = analysis.moons(best, seat), analysis.moons(other, seat)
    if otherwise - after < MOON_SWING:
        return None
    return reason(
        "stop_moon",
        place=seen.place(seat),
        points=points,
        percent=round(100 * after),
        otherwise=round(100 * otherwise),
        cards=_written(other),
    )


def margin(analysis: Analysis, other: Mask) -> Json:
    verdict = analysis.verdict(cards_of(other))
    if verdict.is_mistake:
        return reason("clear_margin", cards=_written(other), cost=verdict.cost)
    if analysis.is_for_the_match(other):
        return reason("for_the_match", cards=_written(other))
    if analysis.view.is_passing:
        return reason("close_pass")
    return reason("close_margin", cards=_written(other))


def _written(move: Mask) -> list[str]:
    return list(map(str, cards_of(move)))
