"""The examples, commands and links in the docs are real."""

import json
import re
import shlex
from functools import cache
from string import Template

import pytest
from django.core.management import get_commands, load_command_class

from games.hearts.rules import RULES
from games.hearts.turns import legal_cards
from games.referee import judge
from games.tables.table import Table
from tests.api.conftest import Api
from tests.hearts import test_legal_cards
from tests.helpers import settle
from tests.server import ROOT

DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(DOCS.glob("*.md"))]
FIRST_PAGES = sorted(DOCS.glob("for-*.md"))
CODE = re.compile(r"```.+?```", re.S)


def each(pages):
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


def blocks(name, language):
    return re.findall(rf"```{language}\n(.+?)```", (DOCS / name).read_text(), re.S)


def commands(name):
    """The words of each shell command on a page."""
    lines = "".join(blocks(name, "sh")).replace("\\\n", "").splitlines()
    return [shlex.split(line, comments=True) for line in lines]


def links(page):
    """The file and the anchor of each link or picture that isn't on the web."""
    found = re.findall(r'(?:\]\(|src=")(?!http)([^)#"]*)#?([^)"]*)', page.read_text())
    return [((page.parent / path).resolve() if path else page, anchor) for path, anchor in found]


def anchors(page):
    headings = re.findall(r"^#+ (.+)", CODE.sub("", page.read_text()), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@cache
def site_source():
    files = [*(ROOT / "templates").rglob("*.*"), *(ROOT / "games").rglob("*.py")]
    return "".join(file.read_text() for file in files)


@pytest.mark.parametrize("block", blocks("referee.md", "json"))
def test_a_referee_example_gets_the_verdict_shown(block):
    record, verdict = map(json.loads, block.splitlines())
    assert json.loads(json.dumps(judge(record))) == verdict


@pytest.mark.parametrize("block", blocks("referee.md", "python"))
def test_a_python_example_holds(block):
    assert "assert " in block
    exec(block, {})


@each(PAGES)
def test_links_lead_to_files_and_headings(page):
    assert [file for file, _ in links(page) if not file.exists()] == []
    assert [(file, name) for file, name in links(page) if name and name not in anchors(file)] == []


def test_the_readme_lists_every_page():
    assert set(DOCS.glob("*.md")) <= {file for file, _ in links(ROOT / "README.md")}


def test_every_picture_is_shown():
    assert set(DOCS.glob("pictures/*")) <= {file for page in PAGES for file, _ in links(page)}


@each(FIRST_PAGES)
def test_the_labels_that_a_first_page_has_in_bold_are_on_the_site(page):
    labels = re.findall(r"\*\*(.+?)\*\*", page.read_text())
    written = [rf"""["'>}}]{re.escape(label)}["'<{{]""" for label in labels]
    assert [each for each in written if not re.search(each, site_source())] == []


@each(FIRST_PAGES)
def test_a_first_page_names_real_targets_commands_and_files(page):
    targets = re.findall(r"^([\w./-]+):", (ROOT / "Makefile").read_text(), re.M)
    for words in commands(page.name):
        match [word for word in words if not re.match(r"[A-Z_]+=", word)]:
            case ["make", target]:
                assert target in targets
            case [".venv/bin/cardsite", name, *arguments]:
                command = load_command_class(get_commands()[name], name)
                command.create_parser("cardsite", name).parse_args(arguments)
            case _:
                paths = [word for word in words if re.match("(docs|games|tests)/", word)]
                assert [path for path in paths if not (ROOT / path).exists()] == []


def test_the_bot_writers_requests_play_a_round(client, db):
    variables, answers = {}, []
    for words in commands("for-bot-writers.md"):
        if words[0] == "curl":
            _, address, *rest = (Template(word).substitute(variables) for word in words)
            options = list(zip(rest[::2], rest[1::2], strict=True))
            headers = dict(value.split(": ") for flag, value in options if flag == "-H")
            body, kind = dict(options).get("-d", ""), headers.pop("Content-Type", None)
            method = "POST" if body else "GET"
            response = client.generic(method, address, body, kind, headers=headers)
            assert response.status_code in (200, 201), response.text
            answers.append(response.json())
            variables = {"TOKEN": answers[0]["token"], "MATCH": answers[-1].get("id")}
            settle()
    assert answers[-1]["view"]["played"][0]["choices"][0] == "paper"


def test_the_bot_writers_strategy_plays_a_deal(db):
    [block] = blocks("for-bot-writers.md", "python")
    exec(block, strategy := {})
    api = Api(Api().post("guests/", status=201)["token"])
    table = {"game": "hearts", "options": {"target": 0}, "bots": 3, "bot_level": "easy"}
    route = f"matches/{api.post('matches/', table, 201)['id']}/"
    settle()
    while (match := api.get(route))["status"] == "playing":
        api.post(f"{route}moves/", {"turn": match["turn"], "move": strategy["choose"](match)})
        settle()
    assert Table(match["id"]).match.is_finished


def test_the_contributors_exercise_fits_the_code():
    [block] = blocks("for-contributors.md", "python")
    [(deal, legal)] = eval(f"{{{block}}}", vars(test_legal_cards)).values()
    assert " ".join(map(str, legal_cards(deal, *RULES.waiting(deal)))) == legal
    [line] = re.findall(r"change `(.+?)` to", (DOCS / "for-contributors.md").read_text())
    assert line in (ROOT / "games/hearts/turns.py").read_text()
