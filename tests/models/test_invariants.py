"""Each invariant is refused by the database, and is a form error on the right field."""

import pytest
from django.db import DataError, IntegrityError, transaction
from django.db.models import Model
from django.forms import modelform_factory
from django.utils import timezone

from games.hearts.models import Hand, Pass, PlayedCard, Trick
from games.models import Match, Player, Round, Seat
from games.poker.models import Action, Award, Deal, Draw, Hole, Showing, Street
from games.rps.models import Choice

NOW = timezone.now()
CLUBS = " ".join(rank + "c" for rank in "23456789TJQKA")


@pytest.fixture
def rows(ann, bob):
    """For each table, a row that is stored, and the values of another that would be valid."""
    match = Match.objects.create(game_key="hearts", seat_count=4)
    first = Seat.objects.create(match=match, position=0, player=ann)
    second = Seat.objects.create(match=match, position=1, bot_level="easy")
    deal = Round.objects.create(match=match, number=1)
    old = {"round": deal, "sequence": 1, "seat": first}
    new = {"round": deal, "sequence": 2, "seat": second}
    Player.objects.create_user("Émile")
    Choice.objects.create(**old, choice="rock")
    Pass.objects.create(**old, cards="2c 3c 4c")
    PlayedCard.objects.create(**old, trick=1, card="2c")
    Trick.objects.create(**old, number=1, points=0)
    Draw.objects.create(**old, discarded="", drawn="")
    Award.objects.create(**old, claim="best hand", amount=40, pot=0)
    return {
        "first seat": first,
        "ann": ann,
        Player: {"name": "Maria"},
        Match: {"game_key": "rps", "seat_count": 2, "status": "finished", "finished_at": NOW},
        Seat: {"match": match, "position": 2, "player": bob, "bot_level": ""},
        Round: {"match": match, "number": 2},
        Choice: new | {"choice": "paper"},
        Hand: new | {"cards": CLUBS, "passing": "left", "total": 0},
        Pass: new | {"cards": "5c 9d Qs"},
        PlayedCard: new | {"trick": 1, "card": "3c"},
        Trick: new | {"number": 13, "points": 0},
        Deal: {"round": deal, "sequence": 2, "button": 0, "small_seat": 0, "big_seat": 1}
        | {"small_blind": 10, "big_blind": 20, "stock": "Qs 2c"},
        Hole: new | {"cards": "2c Qs", "stack": 20, "blind": 20},
        Action: new | {"kind": "call", "chips": 20},
        Street: {"round": deal, "sequence": 2, "stage": "flop", "cards": "2c 3c 4c"},
        Draw: new | {"discarded": "2c", "drawn": "Qs"},
        Showing: new | {"name": "no pair", "cards": ""},
        Award: new | {"claim": "best hand", "amount": 40, "pot": 0},
    }


INVARIANTS = {
    "a name under 3 characters": (Player, {"name": "Al"}, "name"),
    "a name over 24 characters": (Player, {"name": "A" * 25}, "name"),
    "the same name": (Player, {"name": "Ann"}, "name"),
    "the same name in another case": (Player, {"name": "ANN"}, "name"),
    "the same accented name in another case": (Player, {"name": "émile"}, "name"),
    "the same name decomposed": (Player, {"name": "E\u0301mile"}, "name"),
    "the same name in full width": (Player, {"name": "\uff21nn"}, "name"),
    "a finished match with no time": (Match, {"finished_at": None}, "finished_at"),
    "an unknown status": (Match, {"status": "paused"}, "status"),
    "unknown stakes": (Match, {"stakes": "high"}, "stakes"),
    "an unknown outcome": (Seat, {"outcome": "drew"}, "outcome"),
    "a seat with neither player nor bot": (Seat, {"player": None}, "player"),
    "a seat with both": (Seat, {"bot_level": "easy"}, "player"),
    "an unknown level": (Seat, {"player": None, "bot_level": "genius"}, "bot_level"),
    "one player in two seats": (Seat, {"player": "ann"}, "player"),
    "two players in one seat": (Seat, {"position": 0}, "position"),
    "a repeated round number": (Round, {"number": 1}, "number"),
    "round 0": (Round, {"number": 0}, "number"),
    "a fourth sign": (Choice, {"choice": "shotgun"}, "choice"),
    "two choices in a round": (Choice, {"seat": "first seat"}, "seat"),
    "two facts in one place": (Choice, {"sequence": 1}, "sequence"),
    "a hand of twelve": (Hand, {"cards": CLUBS[3:]}, "cards"),
    "a card twice in a hand": (Hand, {"cards": CLUBS.replace("3c", "2c")}, "cards"),
    "a pass of two": (Pass, {"cards": "5c 9d"}, "cards"),
    "a pass of four": (Pass, {"cards": "5c 9d Qs As"}, "cards"),
    "a pass with a card twice": (Pass, {"cards": "5c 5c 9d"}, "cards"),
    "a pass with an unreal card": (Pass, {"cards": "5c 9d Zz"}, "cards"),
    "two passes by a seat": (Pass, {"seat": "first seat"}, "seat"),
    "an unreal card": (PlayedCard, {"card": "1x"}, "card"),
    "a card twice in a deal": (PlayedCard, {"trick": 2, "card": "2c"}, "card"),
    "a seat twice in a trick": (PlayedCard, {"seat": "first seat"}, "seat"),
    "a card in trick 14": (PlayedCard, {"trick": 14}, "trick"),
    "a card in trick 0": (PlayedCard, {"trick": 0}, "trick"),
    "trick 14": (Trick, {"number": 14}, "number"),
    "a trick taken twice": (Trick, {"number": 1}, "number"),
    "a big blind below the small": (Deal, {"big_blind": 5}, "big_blind"),
    "both blinds from one seat": (Deal, {"big_seat": 0}, "big_seat"),
    "an unreal card in the stock": (Deal, {"stock": "Qs 1x"}, "stock"),
    "a hole of one card": (Hole, {"cards": "2c"}, "cards"),
    "a blind above the stack": (Hole, {"blind": 21}, "stack"),
    "an unknown action": (Action, {"kind": "bluff"}, "kind"),
    "a negative action": (Action, {"chips": -1}, "chips"),
    "chips on a fold": (Action, {"kind": "fold"}, "chips"),
    "a call of nothing": (Action, {"chips": 0}, "chips"),
    "an unknown stage": (Street, {"stage": "ocean"}, "stage"),
    "a flop of four": (Street, {"cards": "2c 3c 4c 5c"}, "cards"),
    "more drawn than discarded": (Draw, {"drawn": "Qs Ks"}, "drawn"),
    "an unreal discard": (Draw, {"discarded": "1x"}, "discarded"),
    "two draws by a seat": (Draw, {"seat": "first seat"}, "seat"),
    "a card shown twice": (Showing, {"cards": "2c 2c"}, "cards"),
    "an unknown award": (Award, {"claim": "luck"}, "claim"),
    "a negative award": (Award, {"amount": -1}, "amount"),
    "an award from no pot": (Award, {"pot": None}, "pot"),
    "two shares of one pot": (Award, {"seat": "first seat"}, "seat"),
}
every_invariant = pytest.mark.parametrize(
    ("model", "fault", "field"), INVARIANTS.values(), ids=INVARIANTS
)


def broken(rows, model, fault):
    return rows[model] | {name: rows.get(value, value) for name, value in fault.items()}


def form(model, values):
    data = {name: value.pk if isinstance(value, Model) else value for name, value in values.items()}
    return modelform_factory(model, fields=list(values))(data)


@every_invariant
def test_the_database_refuses_a_row_that_breaks_an_invariant(rows, model, fault, field):
    # On PostgreSQL a column's own length is met before any constraint.
    with pytest.raises((IntegrityError, DataError)), transaction.atomic():
        model.objects.bulk_create([model(**broken(rows, model, fault))])
    model.objects.bulk_create([model(**rows[model])])


@every_invariant
def test_a_form_puts_a_broken_invariant_on_the_right_field(rows, model, fault, field):
    assert list(form(model, broken(rows, model, fault)).errors) == [field]
    assert form(model, rows[model]).errors == {}
