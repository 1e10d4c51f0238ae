"""Finds what a later OpenAPI schema takes away from an earlier one.

A request may only become more permissive. A response keeps its statuses, properties and types, and
may gain keys, enum values and kinds of object, such as a new game's view.
"""

from functools import reduce
from math import inf
from operator import getitem

NOTES = {"description", "title", "summary", "example", "examples", "deprecated"}
STRUCTURE = {"type", "enum", "properties", "required", "items", "additionalProperties"}
LOWER_BOUNDS = {"minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties"}
UPPER_BOUNDS = {"maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties"}


def breaks(old, new):
    """One line for each change that could break a client of the old schema."""
    old, new = _inline(old, old), _inline(new, new)
    found = []
    for name, scheme in old["components"]["securitySchemes"].items():
        if _keywords(new["components"]["securitySchemes"].get(name, {})) != _keywords(scheme):
            found.append(f"The security scheme {name} changed")
    for path, operations in old["paths"].items():
        for method, operation in operations.items():
            later = new["paths"].get(path, {}).get(method)
            problems = _operation(operation, later) if later else ["is gone"]
            found += [f"{method.upper()} {path} {problem}" for problem in problems]
    return found


def _inline(node, document):
    """Replaces each reference with what it refers to, so that components may be renamed."""
    if isinstance(node, list):
        return [_inline(each, document) for each in node]
    if not isinstance(node, dict):
        return node
    if "$ref" in node:
        target = reduce(getitem, node["$ref"].split("/")[1:], document)
        return _inline(target | _without(node, "$ref"), document)
    return {key: _inline(value, document) for key, value in node.items()}


def _operation(old, new):
    if new["operationId"] != old["operationId"]:
        yield "has another operationId"
    for way in old.get("security", [{}]):
        if way not in new.get("security", [{}]):
            yield f"refuses callers with {', '.join(way) or 'no login'}"
    yield from _under("parameters", _request(_parameters(old), _parameters(new)))
    body, later = old.get("requestBody", {}), new.get("requestBody", {})
    if later.get("required") and not body.get("required"):
        yield "requires a body"
    yield from _under("request", _content(body, later, _request))
    for status, response in old["responses"].items():
        if status in new["responses"]:
            yield from _under(status, _content(response, new["responses"][status], _response))
        else:
            yield f"{status} is gone"


def _parameters(operation):
    """As the schema of one object, since the same rules hold for them."""
    named = {f"{each['in']}:{each['name']}": each for each in operation.get("parameters", [])}
    return {
        "properties": {name: each["schema"] for name, each in named.items()},
        "required": [name for name, each in named.items() if each.get("required")],
    }


def _content(old, new, compare):
    for media_type, content in old.get("content", {}).items():
        if media_type in new.get("content", {}):
            yield from compare(content["schema"], new["content"][media_type]["schema"])
        else:
            yield f"{media_type} is gone"


def _request(old, new):
    for shape in _shapes(old):
        kinds = {shape.get("type"), None, *(["number"] if shape.get("type") == "integer" else [])}
        candidates = [each for each in _shapes(new) if each.get("type") in kinds]
        yield from _closest(shape, candidates, _request_shape)


def _request_shape(old, new):
    for name in sorted(set(new.get("required", [])) - set(old.get("required", []))):
        yield f"{name} became required"
    if "enum" in new and "enum" not in old:
        yield "became an enum"
    if "default" in old and new.get("default") != old["default"]:
        yield "has another default"
    for keyword, value in _keywords(new).items():
        if keyword in LOWER_BOUNDS:
            is_narrower = value > old.get(keyword, -inf)
        elif keyword in UPPER_BOUNDS:
            is_narrower = value < old.get(keyword, inf)
        else:
            is_narrower = keyword not in {*STRUCTURE, "default"} and value != old.get(keyword)
        if is_narrower:
            yield f"is narrowed by {keyword}"
    others, later = old.get("additionalProperties", True), new.get("additionalProperties", True)
    if others is not False and later is False:
        yield "refuses unknown keys"
    elif others is not False and later is not True:
        yield from _under("*", _request({} if others is True else others, later))
    yield from _members(old, new, _request)


def _response(old, new):
    kinds = {shape.get("type") for shape in _shapes(old)}
    if None not in kinds:
        for shape in _shapes(new):
            if shape.get("type") not in kinds:
                yield f"may be {shape.get('type', 'anything')}"
    for shape in _shapes(old):
        candidates = [
            each for each in _shapes(new) if shape.get("type") in (each.get("type"), None)
        ]
        yield from _closest(shape, candidates, _response_shape)


def _response_shape(old, new):
    for name in sorted(set(old.get("required", [])) - set(new.get("required", []))):
        yield f"{name} became optional"
    for keyword, value in _keywords(old).items():
        if keyword not in {*STRUCTURE, "default", "readOnly"} and new.get(keyword) != value:
            yield f"has another {keyword}"
    if isinstance(others := old.get("additionalProperties"), dict):
        later = new.get("additionalProperties")
        yield from _under("*", _response(others, later if isinstance(later, dict) else {}))
    yield from _members(old, new, _response)


def _members(old, new, compare):
    """In both directions, enum values, properties and the items of a list all stay."""
    for value in old.get("enum", []):
        if "enum" in new and value not in new["enum"]:
            yield f"lost the value {value!r}"
    for name, schema in old.get("properties", {}).items():
        if name in new.get("properties", {}):
            yield from _under(name, compare(schema, new["properties"][name]))
        else:
            yield f"{name} is gone"
    if "items" in old or "items" in new:
        yield from _under("[]", compare(old.get("items", {}), new.get("items", {})))


def _shapes(schema):
    """The alternatives that a schema allows, each with one type at most."""
    if "allOf" in schema:
        [only] = schema["allOf"]  # drf-spectacular wraps a reference so, to describe it.
        return _shapes(only | _without(schema, "allOf"))
    for union in ("anyOf", "oneOf"):
        if union in schema:
            shared = _without(schema, union)
            return [shape for each in schema[union] for shape in _shapes(shared | each)]
    if "const" in schema:
        return _shapes(_without(schema, "const") | {"enum": [schema["const"]]})
    if isinstance(schema.get("type"), list):
        return [shape for kind in schema["type"] for shape in _shapes(schema | {"type": kind})]
    if schema.get("type") == "null":
        return [{"type": "null"}]
    if "enum" in schema:
        return [schema | {"enum": [value for value in schema["enum"] if value is not None]}]
    return [schema]


def _closest(shape, candidates, compare):
    """The problems of the alternative that is most like the old one."""
    problems = [list(compare(shape, each)) for each in candidates]
    return min(problems, key=len, default=[f"lost the type {shape.get('type', 'any')}"])


def _keywords(schema):
    return {k: v for k, v in schema.items() if k not in NOTES and not k.startswith("x-")}


def _without(schema, keyword):
    return {key: value for key, value in schema.items() if key != keyword}


def _under(name, problems):
    return (f"{name} {problem}" for problem in problems)
