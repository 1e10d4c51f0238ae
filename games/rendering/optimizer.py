"""Rewrites of a parsed Jinja template that make it quicker to draw."""

# ruff: noqa: N802  (Jinja finds a visitor's methods by the names of its node classes.)

import re
from collections.abc import Iterator
from functools import lru_cache
from keyword import iskeyword
from typing import Any

import markupsafe
from django.utils import translation
from django.utils.safestring import SafeString
from jinja2 import nodes
from jinja2.compiler import CodeGenerator, Frame
from jinja2.ext import GETTEXT_FUNCTIONS
from jinja2.visitor import NodeTransformer
from markupsafe import Markup

PLACEHOLDER = re.compile(r"(?<!%)((?:%%)*)%\((\w+)\)s")


class DirectCalls(NodeTransformer):
    """Turns `f(x)` into `f|call(x)`, which compiles to a plain call.

    Jinja's own call first looks whether the function wants the template's context. Only the
    gettext functions do.
    """

    def visit_Call(self, node: nodes.Call) -> nodes.Expr:
        self.generic_visit(node)
        if _function_name(node) in GETTEXT_FUNCTIONS:
            return node
        arguments = node.args, node.kwargs, node.dyn_args, node.dyn_kwargs
        return nodes.Filter(node.node, "call", *arguments, lineno=node.lineno)

    def visit_CallBlock(self, node: nodes.CallBlock) -> nodes.CallBlock:
        """A `{% call %}` block needs its call as it is."""
        return node


class InlineTranslations(NodeTransformer):
    """Writes the active language's text into the template, so that drawing looks nothing up.

    A plural depends on its number, and so is left to be looked up when it is drawn.
    """

    def visit_Output(self, node: nodes.Output) -> nodes.Node:
        node.nodes = [part for child in node.nodes for part in _spliced(child)]
        return self.generic_visit(node)

    def visit_Call(self, node: nodes.Call) -> nodes.Node:
        text = _translation(node)
        self.generic_visit(node)
        if text is None:
            return node
        if node.kwargs:
            values = [nodes.Pair(nodes.Const(each.key), each.value) for each in node.kwargs]
            filled = nodes.Mod(nodes.MarkSafe(nodes.Const(text)), nodes.Dict(values))
            return filled.set_lineno(node.lineno)
        return nodes.MarkSafe(nodes.Const(text % {})).set_lineno(node.lineno)


class QuickCode(CodeGenerator):
    def visit_Template(self, node: nodes.Template, frame: Any = None) -> None:
        """The compiled template writes its values with `escape` below, instead of MarkupSafe's."""
        super().visit_Template(node, frame)
        self.writeline(f"from {__name__} import escape")

    def visit_Getattr(self, node: nodes.Getattr, frame: Frame) -> None:
        """A dot becomes Python's own, and so never looks up a key."""
        if iskeyword(node.attr):
            super().visit_Getattr(node, frame)
        else:
            self.write("(")
            self.visit(node.node, frame)
            self.write(f").{node.attr}")


def escape(value: object) -> object:
    """The same text as `markupsafe.escape`, which spends most of its time on making a `Markup`."""
    kind = type(value)
    if kind is str:
        return _escape_text(value)
    if kind is Markup or kind is SafeString:
        return value
    return str(value) if kind is int or kind is float else markupsafe.escape(value)


_escape_text = lru_cache(maxsize=4096)(markupsafe.escape)


def _function_name(call: nodes.Call) -> str | None:
    return call.node.name if isinstance(call.node, nodes.Name) else None


def _translation(call: nodes.Call) -> str | None:
    """The translated message, if this is a gettext call whose message is written out."""
    match _function_name(call), call.args, call.dyn_kwargs:
        case "_" | "gettext", [nodes.Const(value=message)], None:
            return translation.gettext(message)
        case "pgettext", [nodes.Const(value=context), nodes.Const(value=message)], None:
            return translation.pgettext(context, message)
    return None


def _spliced(node: nodes.Expr) -> Iterator[nodes.Expr]:
    """`{{ _("Deal %(number)s", number=n) }}` as `Deal {{ n }}`. Anything else stays as it is."""
    if not isinstance(node, nodes.Call) or (text := _translation(node)) is None:
        yield node
        return
    values = {keyword.key: keyword.value for keyword in node.kwargs}
    position = 0
    for found in PLACEHOLDER.finditer(text):
        yield nodes.TemplateData(text[position : found.end(1)] % {}, lineno=node.lineno)
        yield values[found[2]]
        position = found.end()
    yield nodes.TemplateData(text[position:] % {}, lineno=node.lineno)
