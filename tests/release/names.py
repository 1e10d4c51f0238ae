"""Lists the public Python names and signatures, and finds what later code breaks in such a list.

The list is one text file. It has a `# module` line for each module, and under it Python stubs.
"""

import re
from importlib import import_module
from pkgutil import resolve_name
from textwrap import indent

import griffe

PACKAGES = ("cardsite", "games")
Kind = griffe.ParameterKind


class NamedTuples(griffe.Extension):
    """Gives a named tuple its constructor, as griffe does for a dataclass."""

    def on_class_members(self, *, cls, **kwargs):
        if "NamedTuple" in map(str, cls.bases):
            fields = [each for each in cls.members.values() if "property" not in each.labels]
            given = [("self", None), *((f.name, f.value) for f in fields if f.is_attribute)]
            parameters = griffe.Parameters(
                *(griffe.Parameter(n, kind=Kind.positional_or_keyword, default=v) for n, v in given)
            )
            cls.set_member("__init__", griffe.Function("__init__", parameters=parameters))


def load(root, packages=PACKAGES):
    """Reads the source, without importing it."""
    loader = griffe.GriffeLoader(
        extensions=griffe.load_extensions(NamedTuples), search_paths=[root], allow_inspection=False
    )
    for package in packages:
        loader.load(package, try_relative_path=False)
    return loader.modules_collection


def listing(source):
    sections = []
    for module in sorted(_modules(source), key=lambda module: module.path):
        # Some names exist only for the type checker, or only under other settings.
        present = vars(import_module(module.path))
        stubs = [_stub(name, each) for name, each in _public(module) if name in present]
        sections.append(f"# module {module.path}\n{''.join(stubs)}")
    return "\n".join(sections)


def breaks(listed, source, moved):
    """What griffe finds, when each name is looked up as `games.moved` would look it up."""
    found = []
    for old in _parse(listed):
        homes = [
            home for path in (old.path, *moved.get(old.path, ())) if (home := _at(source, path))
        ]
        if not homes:
            found.append(f"{old.path}: Module was removed")
            continue
        new = griffe.Module(old.name)
        for name in old.members:
            if holder := next((home for home in homes if name in home.members), None):
                new.members[name] = _definition(source, holder.members[name])
        found += [
            _explain(each) for each in griffe.find_breaking_changes(old, new) if _matters(each)
        ]
    return found


def import_failures(listed):
    """Really imports each name, and checks that each class is still a kind of what it was."""
    found = []
    for old in _parse(listed):
        try:
            module = import_module(old.path)
        except ImportError:
            found.append(f"{old.path} can't be imported")
            continue
        for name, member in old.members.items():
            if not hasattr(module, name):
                found.append(f"{old.path} has no {name}")
            elif member.is_class:
                found += [
                    f"{member.path} is not a {base}"
                    for base in map(str, member.bases)
                    if not issubclass(getattr(module, name), _imported(base))
                ]
    return found


def _modules(parent):
    for name, member in parent.members.items():
        if not member.is_alias and member.is_module and name[0] != "_" and name != "migrations":
            yield member
            yield from _modules(member)


def _public(parent):
    exported = getattr(parent, "exports", None) or ()
    for name, member in sorted(parent.members.items()):
        if member.is_alias:
            if name in exported:
                yield name, _definition(parent.modules_collection, member)
        elif not member.is_module and (
            name[0] != "_" or (member.is_function and member.is_special)
        ):
            yield name, member


def _stub(name, member):
    if member.is_alias or member.is_attribute or member.is_module:
        return f"{name} = ...\n"
    if member.is_function:
        return f"def {name}({', '.join(_parameters(member))}): ...\n"
    # Of its bases, those that a program would catch or test for: ours and Python's own.
    paths = [base.canonical_path for base in member.bases]
    bases = [path for path in paths if path.split(".")[0] in {path, member.package.name, *PACKAGES}]
    bases = [base for base in bases if "._" not in base]
    head = f"class {name}({', '.join(bases)}):" if bases else f"class {name}:"
    body = "".join(_stub(*each) for each in _public(member) if each[0] != "__post_init__")
    return f"{head}\n{indent(body, '    ')}" if body else f"{head} ...\n"


def _parameters(function):
    kinds = [each.kind for each in function.parameters]
    for before, each, after in zip(
        [None, *kinds], function.parameters, [*kinds[1:], None], strict=False
    ):
        if each.kind is Kind.keyword_only and before not in (
            Kind.keyword_only,
            Kind.var_positional,
        ):
            yield "*"
        if stars := {Kind.var_positional: "*", Kind.var_keyword: "**"}.get(each.kind):
            yield stars + each.name
        else:
            yield each.name if each.required else f"{each.name}={each.default}"
        if each.kind is Kind.positional_only and after is not Kind.positional_only:
            yield "/"


def _parse(listed):
    _, *parts = re.split(r"^# module (.+)\n", listed, flags=re.MULTILINE)
    for path, code in zip(parts[::2], parts[1::2], strict=True):
        yield griffe.visit(path, None, code)


def _at(source, path):
    try:
        return source.get_member(path)
    except (KeyError, griffe.AliasResolutionError):
        return None


def _definition(source, member):
    """Follows imports, and assignments such as `OldName = NewName`, within the source."""
    if member.is_alias:
        target = _at(source, member.target_path)
    elif member.is_attribute and isinstance(member.value, griffe.ExprName | griffe.ExprAttribute):
        target = _at(source, member.value.canonical_path)
    else:
        return member
    return member if target is None or target is member else _definition(source, target)


def _matters(breakage):
    match breakage.kind:
        case griffe.BreakageKind.ATTRIBUTE_CHANGED_VALUE:
            return False
        case griffe.BreakageKind.CLASS_REMOVED_BASE:
            return False  # `import_failures` asks Python, which also knows of indirect bases.
        case griffe.BreakageKind.PARAMETER_CHANGED_DEFAULT:
            return _unmarked(breakage.old_value.default) != _unmarked(breakage.new_value.default)
        case griffe.BreakageKind.OBJECT_CHANGED_KIND:
            # A module's `Name = Other.Name` is listed as an attribute, and found as what it names.
            is_method = breakage.obj.parent.is_class and not breakage.obj.is_class
            return breakage.old_value is not griffe.Kind.ATTRIBUTE or is_method
        case griffe.BreakageKind.OBJECT_REMOVED if breakage.obj.parent.is_class:
            return not _is_inherited(breakage.obj)
    return True


def _unmarked(default):
    """Source without its marks for translation, since marked text equals the English string."""
    literal = r"""(?:'[^']*'|"[^"]*")"""
    return re.sub(rf"\b(?:_\(|pgettext_lazy\({literal}, )({literal})\)", r"\1", str(default))


def _is_inherited(member):
    """A class may drop an override of Django's, whose source griffe isn't given."""
    try:
        ancestors = _imported(member.parent.path).__mro__[1:-1]
    except (ImportError, AttributeError):
        return False
    return any(member.name in vars(ancestor) for ancestor in ancestors)


def _imported(path):
    return resolve_name(path if "." in path else f"builtins.{path}")


def _explain(breakage):
    values = breakage.old_value, breakage.new_value
    parameter = next((f"({v.name})" for v in values if isinstance(v, griffe.Parameter)), "")
    return f"{breakage.obj.path}{parameter}: {breakage.kind.value}"
