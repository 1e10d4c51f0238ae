"""Reads the source, to check that every refusal can be translated and has a code."""

import ast
import re
from importlib import import_module
from pathlib import Path

import pytest

from games.engine import errors, translation
from games.engine.errors import Refused

ROOT = Path(__file__).parent.parent
ENGLISH_ONLY = {"management", "migrations"}
MARKERS = (translation.gettext_lazy, translation.pgettext_lazy, translation.ngettext_lazy)


def faults(source, names):
    """`names` are the globals of the module that has this source."""

    def meaning(node):
        if isinstance(node, ast.Attribute):
            return getattr(meaning(node.value), node.attr, None)
        return names.get(node.id) if isinstance(node, ast.Name) else None

    def is_refusal(node):
        return isinstance(meaning(node), type) and issubclass(meaning(node), Refused)

    def is_marked(node):
        match node:
            case ast.Call(func, args):
                return meaning(func) in MARKERS and isinstance(args[0], ast.Constant)
            case ast.IfExp(_, first, second):
                return is_marked(first) and is_marked(second)
            case ast.Name(name) if name in names:
                return isinstance(names[name], translation.Text)
        return isinstance(node, ast.Name | ast.Attribute | ast.Subscript)

    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Raise) and is_refusal(node.exc):
            node = ast.copy_location(ast.Call(node.exc, [], []), node)
        if not isinstance(node, ast.Call) or not is_refusal(node.func):
            continue
        given = {keyword.arg: keyword.value for keyword in node.keywords}
        code = given.pop("code", ast.Constant(meaning(node.func).code))
        if isinstance(code, ast.Constant) and not re.fullmatch(
            r"(?!refused$)[a-z\d_]+", code.value
        ):
            yield node.lineno, "no code"
        if node.args and not is_marked(node.args[0]):
            yield node.lineno, "not marked"
        elif node.args and isinstance(node.args[0], ast.Call) and None not in given:
            placeholders = re.findall(r"%\((\w+)\)", ast.unparse(node.args[0]))
            if set(placeholders) != set(given):
                yield node.lineno, "wrong arguments"


def test_every_refusal_has_a_marked_sentence_and_a_code():
    found = []
    for path in sorted((ROOT / "games").rglob("*.py")):
        parts = path.relative_to(ROOT).with_suffix("").parts
        if not set(parts) & ENGLISH_ONLY:
            module = import_module(".".join(parts).removesuffix(".__init__"))
            found += [(str(path), *each) for each in faults(path.read_text("utf-8"), vars(module))]
    assert found == []


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("Refused(_('No %(card)s.'), code='no_card', card=card)", []),
        ("errors.IllegalMove(_('No.'))", []),
        ("Refused(_('No.'))", ["no code"]),
        ("raise Refused", ["no code"]),
        ("Refused(_('No.'), code='No Card')", ["no code"]),
        ("errors.IllegalMove('No.')", ["not marked"]),
        ("errors.IllegalMove(f'No {card}.')", ["not marked"]),
        ("errors.IllegalMove(_(f'No {card}.'))", ["not marked"]),
        ("errors.IllegalMove(_('No.') if card else 'Never.')", ["not marked"]),
        ("errors.IllegalMove(PLAIN)", ["not marked"]),
        ("errors.IllegalMove(djangos_gettext('No.'))", ["not marked"]),
        ("errors.IllegalMove(_('No %(card)s.'), suit=suit)", ["wrong arguments"]),
    ],
)
def test_the_check_finds_each_kind_of_fault(source, expected):
    names = {"Refused": Refused, "errors": errors, "_": translation.gettext_lazy, "PLAIN": "No."}
    assert [fault for _, fault in faults(source, names)] == expected
