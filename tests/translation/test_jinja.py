import pytest
from django.template import engines
from django.utils import translation

from games.engine.cards import read_card
from games.rendering.jinja import active_environment
from tests.translation.pseudo import PSEUDO


@pytest.mark.parametrize(
    ("source", "drawn"),
    [
        ("{% trans %}Your turn{% endtrans %}", "«Your turn»"),
        ("{% trans %}{{ name }} wins{% endtrans %}", "«&lt;b&gt;%s wins»"),
        ('{{ _("%(name)s wins", name=name) }}', "«&lt;b&gt;%s wins»"),
        ('{{ _("%(name)s wins", name=name) if name }}', "«&lt;b&gt;%s wins»"),
        ('{{ _("%(name)s wins", name=card.suit.plural) }}', "««spades» wins»"),
        ('{{ _("It\'s a tie") if name }}', "«It's a tie»"),
        ('{{ pgettext("suit", "clubs") }}', "«clubs»"),
        ('{{ _("5%% of %%(a)s is %%%(b)s%%", b=2) }}', "5% of %(a)s is %2%"),
        (
            "{% for num in (1, 2) %}{% trans num %}{{ num }} player shares the win"
            "{% pluralize %}{{ num }} players share the win{% endtrans %}{% endfor %}",
            "«1 player shares the win»«2 players share the win»",
        ),
        (
            '{% macro m() %}{{ caller() }}{% endmacro %}{% call m() %}{{ _("Hint") }}{% endcall %}',
            "«Hint»",
        ),
    ],
)
def test_text_is_the_same_compiled_in_as_looked_up_and_values_are_escaped(source, drawn):
    with translation.override(PSEUDO):
        for environment in (active_environment(), engines["jinja2"].env):
            template = environment.from_string(source)
            assert template.render(name="<b>%s", card=read_card("Qs")) == drawn
