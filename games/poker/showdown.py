"""Ranking hands that were typed in, which need not come from one deck."""

from collections import Counter

from games.engine.cards import read_card, read_rank, repeated
from games.engine.errors import Refused
from games.engine.reading import located, read_list
from games.engine.translation import gettext_lazy as _
from games.poker.rankings import Ranking
from games.poker.strength import Strength

SUITS = 4


def check_size(size: int, ranking: Ranking) -> None:
    if size not in ranking.sizes:
        least, most = ranking.sizes[0], ranking.sizes[-1]
        span = _("%(least)s to %(most)s") % {"least": least, "most": most}
        sizes = least if least == most else span
        raise Refused(
            _("A hand has %(sizes)s cards in the %(ranking)s ranking, not %(given)s."),
            code="wrong_hand_size",
            sizes=sizes,
            ranking=ranking.key,
            given=size,
        )


def read_strength(hand: object, ranking: Ranking) -> Strength | None:
    given = read_list(hand, _("A hand"))
    check_size(len(given), ranking)
    bare = [rank for rank in map(read_rank, given) if rank]
    cards = [read_card(text) for text in given if not read_rank(text)]
    if bare and ranking.uses_suits:
        raise Refused(
            _("Suits count in the %(ranking)s ranking, so %(rank)s needs one."),
            code="suit_needed",
            ranking=ranking.key,
            rank=bare[0].index,
        )
    if twice := repeated(cards):
        raise Refused(
            _("The %(card)s is in the hand twice."), code="repeated_card", card=twice.name
        )
    ranks = bare + [card.rank for card in cards]
    [(commonest, count)] = Counter(ranks).most_common(1)
    if count > SUITS:
        raise Refused(
            _("No hand holds %(count)s cards of rank %(rank)s."),
            code="too_many_of_a_rank",
            count=count,
            rank=commonest.index,
        )
    return ranking.of_ranks(ranks) if bare else ranking.of(cards)


def read_strengths(hands: object, ranking: Ranking) -> list[Strength | None]:
    strengths = []
    for number, hand in enumerate(read_list(hands, "hands"), 1):
        with located(_("Hand %(number)s") % {"number": number}):
            strengths.append(read_strength(hand, ranking))
    if not strengths:
        raise Refused(_("There must be at least one hand to judge."), code="no_hands")
    return strengths
