"""What import-linter can't see: a feature's templates, static files, tags and routes.

Only the feature itself may name them. Shared pages offer it slots instead.
"""

import re
from importlib import import_module

import pytest
from django.template import Context, Template
from django.urls import URLResolver

from tests.server import ROOT

FEATURES = [
    *("daily", "hosting", "notifications", "practice"),
    *("puzzles", "rooms", "social", "tournaments"),
]
SOURCES = {
    path.relative_to(ROOT): path.read_text("utf-8")
    for folder in ("games", "templates")
    for path in (ROOT / folder).rglob("*")
    if path.suffix in (".py", ".html", ".jinja", ".js", ".css")
}
# The Jinja templates here draw live tables, and Jinja has no slots.
EXCEPTIONS = {
    "hosting": {"games/models/setup.py"},  # The setup link's model knows its own address.
    "notifications": {"templates/games/table/playing.jinja", "templates/rooms/panels.jinja"},
    "practice": {"templates/games/table/playing.jinja"},
    "social": {"templates/games/table/playing.jinja", "templates/games/table/waiting.jinja"},
}


def route_names(patterns):
    for each in patterns:
        if isinstance(each, URLResolver):
            yield from route_names(each.url_patterns)
        elif each.name:
            yield each.name


def mention_of(feature):
    routes = "|".join(route_names(import_module(f"games.{feature}.urls").urlpatterns))
    mentions = [
        rf"""["'/]{feature}/[\w/-]+\.(html|jinja|css|js|png)""",
        rf"""(url |url\(|reverse\(|redirect\()["']({routes})["']""",
        *(
            rf"{{% load [\w ]*\b{library.stem}\b"
            for library in (ROOT / "games" / feature / "templatetags").glob("[a-z]*.py")
        ),
    ]
    return re.compile("|".join(mentions))


@pytest.mark.parametrize("feature", FEATURES)
def test_only_a_feature_names_its_own_templates_files_tags_and_routes(feature):
    mention = mention_of(feature)
    naming = {path for path, text in SOURCES.items() if mention.search(text)}
    own = {path for path in naming if feature in path.parts}
    assert own
    assert {path.as_posix() for path in naming - own} == EXCEPTIONS.get(feature, set())


def test_every_template_in_a_slots_folder_has_a_slot_to_fill():
    pages = "".join(text for path, text in SOURCES.items() if path.suffix == ".html")
    fillers = {path.stem for path in SOURCES if path.parent.name == "slots"}
    assert fillers == set(re.findall(r'{% slot "([\w-]+)"', pages))


def test_a_slot_is_filled_in_the_order_of_the_apps_and_keeps_its_values_to_itself():
    page = Template(
        '{% load slots %}{% slot "sections" here="puzzles" %}{% slot "none" %}{{ here }}'
    )
    drawn = page.render(Context({"here": "home"}))
    assert re.findall(r">(\w+)</a>", drawn) == ["Daily", "Puzzles", "Tournaments"]
    assert re.findall(r'aria-current="page">(\w+)', drawn) == ["Puzzles"]
    assert drawn.endswith("</a>\nhome")
