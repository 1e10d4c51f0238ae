"""The `region` tag, and the marks that it stands for."""

import pytest
from jinja2 import TemplateRuntimeError, TemplateSyntaxError

from games.records.scene import scene
from games.rendering.jinja import active_environment
from games.rendering.screen import Screen
from tests.helpers import start

TAG = '{% region "seat-" ~ n class=kind aria-hidden="true" hidden depends n, a %}{{ a }}{{ b }}'
TAG += "{% endregion %}"
MARKS = '{% if changed("seat", n, a) %}<div id="seat-{{ n }}" class="{{ kind }}" aria-hidden="true"'
MARKS += " hidden data-region>{{ a }}{{ b }}<!--end--></div>{% endif %}"


@pytest.fixture
def page_of(ann):
    """Returns a function that gives what one socket is sent for these values of a template."""
    seen = scene(start("rps", ann), ann)

    def page_of(source):
        template, context = active_environment().from_string(source), {}
        page = Screen(draw=lambda scene, origin, changed: template.render(context, changed=changed))

        def update(**values):
            context.update(values)
            return page.update(seen)

        return update

    return page_of


@pytest.mark.parametrize("source", [TAG, MARKS], ids=["tag", "marks"])
def test_a_region_is_sent_again_only_when_what_it_depends_on_changes(page_of, source):
    update = page_of(source)
    assert update(n=1, kind='"', a="a", b="b") == (
        '<div id="table" hx-swap-oob="innerHTML">'
        '<div id="seat-1" class="&#34;" aria-hidden="true" hidden data-region>ab<!--end--></div>'
        "</div>"
    )
    assert update(n=1, kind='"', a="a", b="B") == ""
    assert update(n=1, kind='"', a="A", b="B") == (
        '<div id="seat-1" hx-swap-oob="innerHTML">AB</div>'
    )


def test_a_region_that_depends_on_nothing_is_sent_whenever_it_differs(page_of):
    update = page_of('{% region "pot" %}{{ chips }}{% endregion %}')
    update(chips=1)
    assert update(chips=1) == ""
    assert update(chips=2) == '<div id="pot" hx-swap-oob="innerHTML">2</div>'


@pytest.mark.parametrize("inner", [TAG, MARKS], ids=["tag", "marks"])
def test_a_region_inside_another_is_refused_with_its_line(inner):
    with pytest.raises(TemplateSyntaxError, match="inside another region") as refusal:
        active_environment().from_string(f'{{% region "outer" %}}\n\n{inner}{{% endregion %}}')
    assert refusal.value.lineno == 3


def test_a_region_that_a_macro_puts_inside_another_is_refused_when_drawn(page_of):
    update = page_of(
        '{% macro inner() %}{% region "inner" %}{% endregion %}{% endmacro %}'
        '{% region "outer" %}{{ inner() }}{% endregion %}'
    )
    with pytest.raises(TemplateRuntimeError, match="inside another region"):
        update()
