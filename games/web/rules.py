"""The rules pages. Each is the `rules.md` of its app, which the docs link to as well."""

from functools import cache
from pathlib import Path

from django.apps import apps
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.safestring import SafeString
from markdown_it import MarkdownIt

from games.registry import GAMES
from games.shortcuts import game_or_404


def page(request: HttpRequest, game_key: str | None = None) -> HttpResponse:
    game = game_or_404(game_key) if game_key else None
    context = {"games": GAMES.values(), "game": game, "text": _html(game_key or "games")}
    return render(request, "games/rules.html", context)


@cache
def _html(app_label: str) -> SafeString:
    text = Path(apps.get_app_config(app_label).path, "rules.md").read_text(encoding="utf-8")
    return SafeString(MarkdownIt("commonmark", {"html": False}).enable("table").render(text))
