"""The examples and links in the docs are real."""

import json
import re

import pytest

from games.referee import judge
from tests.server import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(language):
    return re.findall(rf"```{language}\n(.+?)```", (ROOT / "docs/referee.md").read_text(), re.S)


@pytest.mark.parametrize("block", blocks("json"))
def test_a_referee_example_gets_the_verdict_shown(block):
    record, verdict = map(json.loads, block.splitlines())
    assert json.loads(json.dumps(judge(record))) == verdict


@pytest.mark.parametrize("block", blocks("python"))
def test_a_python_example_holds(block):
    assert "assert " in block
    exec(block, {})


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    links = re.findall(r'(?:\]\(|src=")(?!http)([^)#"]+)', page.read_text())
    assert [link for link in links if not (page.parent / link).exists()] == []
