"""The `region` tag, which marks a part of a live table that is sent on its own when it changes.

    {% region "trick" class="trick" depends view.trick %}...{% endregion %}

compiles to the same code as

    {% if changed("trick", view.trick) %}
    <div id="trick" class="trick" data-region>...<!--end--></div>
    {% endif %}
"""

from collections.abc import Iterator

from jinja2 import nodes
from jinja2.ext import Extension
from jinja2.parser import Parser

START, END = " data-region>", "<!--end-->"
NESTED = "A region can't be inside another region."


class RegionExtension(Extension):
    tags = {"region"}

    def parse(self, parser: Parser) -> nodes.Node | list[nodes.Node]:
        lineno = next(parser.stream).lineno
        name = parser.parse_expression()
        opening = [nodes.TemplateData("<div"), *_attribute("id", name), *_attributes(parser)]
        inputs = parser.parse_tuple() if parser.stream.skip_if("name:depends") else None
        body = parser.parse_statements(("name:endregion",), drop_needle=True)
        for text in nodes.Template(body).find_all(nodes.TemplateData):
            if START in text.data:
                parser.fail(NESTED, text.lineno)
        region = [
            nodes.Output([*opening, nodes.TemplateData(START)]).set_lineno(lineno),
            *body,
            nodes.Output([nodes.TemplateData(f"{END}</div>")]).set_lineno(lineno),
        ]
        if inputs is None:
            return region
        is_changed = nodes.Call(nodes.Name("changed", "load"), [name, inputs], [], None, None)
        return nodes.If(is_changed, region, [], []).set_lineno(lineno)


def _attributes(parser: Parser) -> Iterator[nodes.Expr]:
    """Reads attributes such as `hidden` and `aria-label=_("Messages")`."""
    stream = parser.stream
    while not stream.current.test_any("block_end", "name:depends"):
        name = stream.expect("name").value
        while stream.skip_if("sub"):
            name += "-" + stream.expect("name").value
        if stream.skip_if("assign"):
            yield from _attribute(name, parser.parse_expression())
        else:
            yield nodes.TemplateData(f" {name}")


def _attribute(name: str, value: nodes.Expr) -> list[nodes.Expr]:
    # Writing out the parts of `"seat-" ~ number` is quicker than joining them first.
    parts = value.nodes if isinstance(value, nodes.Concat) else [value]
    return [nodes.TemplateData(f' {name}="'), *parts, nodes.TemplateData('"')]
