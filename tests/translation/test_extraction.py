import pytest
from babel.messages.pofile import read_po

from cardsite import extraction


@pytest.mark.parametrize(
    ("domain", "message", "context", "file"),
    [
        ("django", "Standard Hearts", None, "games/hearts/rules.py"),
        ("django", "clubs", "suit", "games/engine/cards.py"),
        ("django", "Skip to the content", None, "templates/base.html"),
        ("django", "History of %(name)s", None, "templates/games/history.html"),
        ("django", "%(count)s was clearly worse.", None, "templates/hearts/coach.html"),
        ("django", "A new password for %(site)s", None, "templates/accounts/reset_subject.txt"),
        ("django", "%(name)s took the trick.", None, "templates/hearts/table.jinja"),
        ("django", "%(num)s player shares the win", None, "templates/games/table/parts.jinja"),
        ("django", "SB", "marker of the small blind", "templates/poker/parts.jinja"),
        ("django", "Messages", None, "templates/games/table/chat.jinja"),
        ("djangojs", "Raise to %(amount)s", None, "games/poker/static/poker/raise.js"),
        ("djangojs", "Your turn", None, "games/static/games/turn.js"),
    ],
)
def test_a_message_of_each_kind_is_found_in_its_file(catalogs, domain, message, context, file):
    assert file in dict(catalogs[domain].get(message, context).locations)


def test_the_written_template_has_plurals_and_comments_for_translators(tmp_path):
    (tmp_path / "templates").mkdir()
    (tmp_path / "templates/page.html").write_text(
        "    <p>\n  {# Translators: Poker chips. #}\n"
        "{% blocktranslate count n=1 %}{{ n }} chip{% plural %}{{ n }} chips{% endblocktranslate %}"
    )
    extraction.write_templates(tmp_path, tmp_path / "locale")
    with (tmp_path / "locale/django.pot").open("rb") as file:
        message = read_po(file)["%(n)s chip"]
    assert message.id == ("%(n)s chip", "%(n)s chips")
    assert message.auto_comments == ["Translators: Poker chips."]


def test_a_languages_file_changes_only_when_a_message_does(tmp_path):
    (tmp_path / "games").mkdir()
    source, german = tmp_path / "games/a.py", tmp_path / "locale/de/LC_MESSAGES/django.po"

    def updated(code):
        source.write_text(code)
        extraction.write_templates(tmp_path, tmp_path / "locale", ["de"])
        return german.read_text()

    empty = updated('_("Take a seat")\n_("Gone")')
    translated = empty.replace('seat"\nmsgstr ""', 'seat"\nmsgstr "Platz nehmen"')
    german.write_text(translated)
    source = source.rename(tmp_path / "games/b.py")
    assert updated('# Moved.\n_("Gone")\n\n_("Take a seat")') == translated != empty

    reworded = updated('_("Take a seat!")')
    assert reworded.endswith('#, fuzzy\nmsgid "Take a seat!"\nmsgstr "Platz nehmen"\n')
    assert "Gone" not in reworded
