"""Lists the site's commands with their arguments, and its routes, one to a line."""

import re

from django.core.management import BaseCommand, get_commands, load_command_class
from django.urls import URLResolver, get_resolver


def commands():
    """Such as `serve`, `serve --port` and `backup requires file`."""
    common = set(_arguments(BaseCommand().create_parser("cardsite", "any")))
    for name, app in get_commands().items():
        if app.split(".")[0] == "games":
            parser = load_command_class(app, name).create_parser("cardsite", name)
            yield name
            yield from (f"{name} {each}" for each in _arguments(parser) if each not in common)


def command_breaks(old, new):
    gone = {line for line in set(old) - set(new) if " requires " not in line}
    demands = {line for line in set(new) - set(old) if line.partition(" requires ")[0] in old}
    return [*(f"{line} is gone" for line in sorted(gone)), *sorted(demands)]


def routes(resolver=None, prefix="/", namespace=""):
    """Such as `/matches/<match_id>/ match`. The admin's routes are Django's own."""
    for each in (resolver or get_resolver()).url_patterns:
        path = prefix + re.sub(r"<\w+:", "<", str(each.pattern))
        if not isinstance(each, URLResolver):
            yield path
            if each.name:
                yield f"{path} {namespace}{each.name}"
        elif each.namespace != "admin":
            yield from routes(each, path, f"{each.namespace}:" if each.namespace else namespace)


def _arguments(parser):
    for action in parser._actions:
        for name in action.option_strings or [action.dest]:
            yield name
            yield from (f"{name} {choice}" for choice in action.choices or ())
        if action.required:
            yield f"requires {action.dest}"
