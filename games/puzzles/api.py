"""The API's routes for puzzles, and for the caller's own mistakes."""

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view, permission_classes
from rest_framework.exceptions import NotFound
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.calls import PAGE, caller, paged, parameters, query
from games.api.serializers import inputs
from games.engine.cards import read_card
from games.hearts.coach import with_words
from games.limits import COACH
from games.puzzles import mistakes, solving
from games.puzzles.forms import AttemptFilters, ThemeForm
from games.puzzles.models import Puzzle
from games.puzzles.serializers import (
    AttemptPage,
    MistakeAnswer,
    MistakePage,
    MistakeSerializer,
    PuzzleAnswer,
    PuzzleSerializer,
    SolverSerializer,
)
from games.shortcuts import viewer


@extend_schema(parameters=parameters(ThemeForm)[1:], responses=PuzzleSerializer)
@api_view(["GET"])
@permission_classes([AllowAny])
def next_puzzle(request: Request) -> Response:
    """The untried puzzle whose rating is nearest the caller's."""
    inputs.check(form := query(request, ThemeForm))
    if not (found := solving.next_puzzle(viewer(request), form.cleaned_data["theme"])):
        raise NotFound(_("There is no puzzle for you just now."), "no_puzzle")
    return _show(request, found)


@extend_schema(responses=PuzzleSerializer)
@api_view(["GET"])
@permission_classes([AllowAny])
def puzzle(request: Request, id: str) -> Response:
    """A puzzle, with its answer if the caller has tried it."""
    return _show(request, Puzzle.objects.shown().get(pk=id))


@extend_schema(request=PuzzleAnswer, responses=PuzzleSerializer)
@api_view(["POST"])
def answer(request: Request, id: str) -> Response:
    """Play a card. Only the first try at a puzzle is rated."""
    solving.ANSWERS.hit(caller(request))
    shown, given = Puzzle.objects.shown().get(pk=id), PuzzleAnswer.read(request.data)
    solving.answer(shown, caller(request), read_card(given["card"]))
    return _show(request, shown)


@extend_schema(responses=SolverSerializer)
@api_view(["GET"])
def rating(request: Request) -> Response:
    """The caller's puzzle rating."""
    return Response(SolverSerializer(solving.solver_of(caller(request))).data)


@extend_schema(parameters=parameters(AttemptFilters), responses=AttemptPage)
@api_view(["GET"])
def attempts(request: Request) -> Response:
    """The puzzles that the caller has tried, newest first."""
    inputs.check(form := query(request, AttemptFilters))
    tried = solving.history(caller(request))
    listed = tried.filter(is_solved=False) if form.cleaned_data["status"] else tried
    return Response(AttemptPage(paged(request, listed)).data)


@extend_schema("puzzles_mistakes_list", parameters=[PAGE], responses=MistakePage)
@api_view(["GET"])
def own_mistakes(request: Request) -> Response:
    """The mistakes that the coach has found in the caller's matches of Hearts."""
    return Response(MistakePage(paged(request, mistakes.mistakes_of(caller(request)))).data)


@extend_schema(responses=MistakeSerializer)
@api_view(["GET"])
def mistake(request: Request, id: str, number: int, step: int) -> Response:
    """One of those mistakes, by its match, round and step."""
    return Response(MistakeSerializer(mistakes.mistake(caller(request), id, number, step)).data)


@extend_schema(request=MistakeAnswer, responses=MistakeSerializer)
@api_view(["POST"])
def retry(request: Request, id: str, number: int, step: int) -> Response:
    """Try another move there. It is unrated."""
    COACH.hit(caller(request))
    note = mistakes.mistake(caller(request), id, number, step)
    mistakes.answer(note, tuple(map(read_card, MistakeAnswer.read(request.data)["cards"])))
    return Response(MistakeSerializer(note).data)


def _show(request: Request, shown: Puzzle) -> Response:
    data: dict[str, object] = {"puzzle": shown}
    if attempt := solving.attempt_at(shown, viewer(request)):
        later = solving.next_puzzle(viewer(request))
        data |= {
            "attempt": attempt,
            "verdict": with_words(shown.findings[str(attempt.latest_card)]),
            "match": shown.match_id,
            "next": later and later.pk,
        }
    return Response(PuzzleSerializer(data).data)
