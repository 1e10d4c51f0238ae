from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django_htmx.http import HttpResponseClientRefresh

from games.engine.cards import name_cards, read_card
from games.engine.errors import Refused
from games.engine.reading import Json
from games.hearts.coach import with_words
from games.limits import COACH
from games.models import CoachNote
from games.puzzles import mistakes, solving, stock
from games.puzzles.board import Board
from games.puzzles.forms import ThemeForm
from games.puzzles.models import Puzzle
from games.puzzles.themes import Theme
from games.shortcuts import PlayerRequest, page_or_404, viewer
from games.web.guests import admits_guests


@never_cache
def next_puzzle(request: HttpRequest) -> HttpResponse:
    theme = _theme(request)
    puzzle = solving.next_puzzle(viewer(request), theme)
    if "HX-Request" in request.headers:  # The "no puzzle yet" page is polling for one.
        return HttpResponseClientRefresh() if puzzle else HttpResponse(status=204)
    if puzzle:
        return redirect(_address(puzzle, theme))
    is_searching = any(map(stock.is_short, [theme] if theme else Theme))
    context = {"is_searching": is_searching, **_progress(request)}
    return render(request, "puzzles/none.html", context)


@never_cache
def puzzle(request: HttpRequest, puzzle_id: str) -> HttpResponse:
    shown = get_object_or_404(Puzzle.objects.shown(), pk=puzzle_id)
    if request.method == "POST":
        return _answer(request, puzzle=shown, theme=_theme(request))
    context = {"puzzle": shown, "board": Board(shown.view), **_progress(request)}
    context["attempt"] = attempt = solving.attempt_at(shown, viewer(request))
    if attempt and "again" not in request.GET:
        context["found"] = _verdict(shown.findings[str(attempt.latest_card)])
    return render(request, "puzzles/puzzle.html", context)


@admits_guests
def _answer(request: PlayerRequest, puzzle: Puzzle, theme: str) -> HttpResponse:
    solving.ANSWERS.hit(request.user)
    try:
        solving.answer(puzzle, request.user, read_card(request.POST.get("cards", "")))
    except Refused as refusal:
        messages.error(request, str(refusal.message))
        return redirect(request.get_full_path())
    return redirect(_address(puzzle, theme))


@never_cache
@login_required
def own_mistakes(request: PlayerRequest) -> HttpResponse:
    context = {"page": page_or_404(request, mistakes.mistakes_of(request.user))}
    return render(request, "puzzles/mistakes.html", context)


@never_cache
@login_required
def history(request: PlayerRequest) -> HttpResponse:
    attempts, only_unsolved = solving.history(request.user), "unsolved" in request.GET
    page = page_or_404(request, attempts.filter(is_solved=False) if only_unsolved else attempts)
    context = {"page": page, "only_unsolved": only_unsolved, **_progress(request)}
    return render(request, "puzzles/history.html", context)


@never_cache
@login_required
def mistake(request: PlayerRequest, match_id: str, number: int, step: int) -> HttpResponse:
    try:
        note = mistakes.mistake(request.user, match_id, number, step)
    except CoachNote.DoesNotExist:
        raise Http404 from None
    if request.method == "POST":
        COACH.hit(request.user)
        try:
            mistakes.answer(note, tuple(map(read_card, request.POST.getlist("cards"))))
            return redirect(request.path)
        except Refused as refusal:
            messages.error(request, str(refusal.message))
    context: dict[str, Any] = {
        "note": note,
        "board": Board(mistakes.view_of(note)),
        "picked": request.POST.getlist("cards"),
        "next_note": mistakes.unsolved(request.user).exclude(pk=note.pk).first(),
    }
    retry = mistakes.retry_of(note)
    if retry and request.method != "POST" and "again" not in request.GET:
        context["found"] = _verdict(retry.findings)
    return render(request, "puzzles/mistake.html", context)


def _verdict(findings: Json) -> Json:
    return with_words(findings) | {"best_names": name_cards(map(read_card, findings["expert"]))}


def _theme(request: HttpRequest) -> str:
    if not (form := ThemeForm(request.GET)).is_valid():
        raise Http404
    return str(form.cleaned_data["theme"])


def _address(puzzle: Puzzle, theme: str) -> str:
    """The puzzle's address, with the chosen theme so that the next puzzle has it too."""
    return puzzle.get_absolute_url() + (f"?{urlencode({'theme': theme})}" if theme else "")


def _progress(request: HttpRequest) -> dict[str, Any]:
    solver = solving.solver_of(viewer(request))
    return {"solver": solver, "themes": list(Theme), "theme": _theme(request)}
