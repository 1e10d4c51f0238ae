"""Every language has every message, with the same placeholders and tags as the English."""

import gettext
import re
import shutil
from collections import Counter
from functools import cache
from pathlib import Path

import pytest
from babel.messages.pofile import read_po
from django.apps import apps

from cardsite import catalogues, settings
from cardsite.extraction import DOMAINS
from tests.translation.pseudo import marked

LANGUAGES = [code for code, _ in settings.LANGUAGES if code != settings.LANGUAGE_CODE]
PLACEHOLDER = re.compile(r"%\(\w+\)[sd]|%[sd%]?")
TAG = re.compile(r"<\w[^>]*>|</\w+>")
each_catalogue = pytest.mark.parametrize(
    ("language", "domain"), [(language, domain) for language in LANGUAGES for domain in DOMAINS]
)


@cache
def messages(language, domain):
    with (catalogues.FOLDER / language / f"LC_MESSAGES/{domain}.po").open("rb") as file:
        return [message for message in read_po(file, abort_invalid=True) if message.id]


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def mismatch(english, translated, is_singular=False):
    """A singular may leave one placeholder out, to say "a card" for "%(number)s card"."""
    wanted, found = (set(PLACEHOLDER.findall(each)) for each in (english, translated))
    if found - wanted or len(wanted - found) > is_singular:
        return "placeholders"
    if Counter(TAG.findall(english)) != Counter(TAG.findall(translated)):
        return "tags"
    if re.search('["<]', TAG.sub("", translated)) and not re.search('["<]', TAG.sub("", english)):
        return "a sign that HTML would read"
    return None


@each_catalogue
def test_a_catalogue_has_exactly_the_messages_of_the_source(language, domain):
    listed = {(each.context, *forms(each.id)) for each in messages(language, domain)}
    in_source = {(each.context, *forms(each.id)) for each in marked(domain) if each.id}
    assert in_source ^ listed == set(), "Run `make messages`, and translate what it adds."


@each_catalogue
def test_every_message_is_translated(language, domain):
    found = messages(language, domain)
    assert [each.id for each in found if each.fuzzy or not all(forms(each.string))] == []


@each_catalogue
def test_every_translation_keeps_its_placeholders_and_tags(language, domain):
    found = [
        (translated, fault)
        for each in messages(language, domain)
        for index, translated in enumerate(forms(each.string))
        if (fault := mismatch(forms(each.id)[-1], translated, each.pluralizable and index == 0))
    ]
    assert found == []


@pytest.mark.parametrize(
    ("translated", "fault"),
    [
        ("<b>%(name)s</b> hat 5 %% von %(pot)s", None),
        ("<b>%(name)s</b> hat 5 %%", "placeholders"),
        ("<b>%(Name)s</b> hat 5 %% von %(pot)s", "placeholders"),
        ("<b>%(name)</b> hat 5 %% von %(pot)s", "placeholders"),
        ("<b>%(name)s</b> hat 5 % von %(pot)s", "placeholders"),
        ("<b>%(name)s hat 5 %% von %(pot)s", "tags"),
        ('<b>%(name)s</b> hat 5 %% von "%(pot)s"', "a sign that HTML would read"),
    ],
)
def test_a_broken_translation_is_noticed(translated, fault):
    assert mismatch("<b>%(name)s</b> has 5%% of %(pot)s", translated) == fault


def outline(path):
    """The headings, items and rows of a rules page, and its numbers."""
    text = path.read_text(encoding="utf-8")
    numbers = re.findall(r"\d+", re.sub(r"(?<=\d)[.,](?=\d{3})", "", text))
    return re.findall(r"^(?:#+ |\d\. |- |\|)", text, re.M), Counter(numbers)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("app", ["games", "hearts", "poker", "rps"])
def test_a_rules_page_has_the_parts_and_numbers_of_the_english(app, language):
    folder = Path(apps.get_app_config(app).path)
    assert outline(folder / f"rules.{language}.md") == outline(folder / "rules.md")


@pytest.fixture
def source(tmp_path):
    (tmp_path / "de/LC_MESSAGES").mkdir(parents=True)
    name = "de/LC_MESSAGES/djangojs.po"
    return Path(shutil.copy(catalogues.FOLDER / name, tmp_path / name))


def copied(source):
    with source.with_suffix(".mo").open("rb") as file:
        return gettext.GNUTranslations(file).gettext("Copied")


def test_a_catalogue_is_compiled_again_only_when_it_has_changed(source, tmp_path):
    catalogues.compile_changed(tmp_path)
    first = source.with_suffix(".mo").stat().st_ino
    source.touch()
    catalogues.compile_changed(tmp_path)
    assert (copied(source), source.with_suffix(".mo").stat().st_ino) == ("Kopiert", first)

    source.write_bytes(source.read_bytes().replace(b"Kopiert", b"Fertig"))
    catalogues.compile_changed(tmp_path)
    assert copied(source) == "Fertig"
    assert {each.name for each in source.parent.iterdir()} == {"djangojs.po", "djangojs.mo"}


def test_a_catalogue_that_cant_be_written_is_logged(source, tmp_path, caplog):
    source.with_suffix(".mo").mkdir()
    catalogues.compile_if_allowed(tmp_path)
    assert "can't be compiled" in caplog.text
