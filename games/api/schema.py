"""What the OpenAPI schema needs beyond what the serializers say."""

from typing import Any

from drf_spectacular.authentication import SessionScheme
from drf_spectacular.contrib.knox_auth_token import KnoxTokenScheme

from games.api.shapes import describe
from games.engine.reading import Json
from games.registry import GAMES


def reference(name: str) -> Json:
    return {"$ref": f"#/components/schemas/{name}"}


def or_null(name: str) -> Json:
    return {"anyOf": [reference(name), {"type": "null"}]}


ERRORS = {
    400: "Bad input, or an illegal move. Sentences are listed by field.",
    401: "No token or login, or a wrong one.",
    403: "Not for this caller.",
    404: "No such thing.",
    409: "A stale turn, or a full table.",
    413: "The body is over 256 KB.",
    415: "The body isn't JSON.",
    429: "Too fast. `Retry-After` says how many seconds to wait.",
    503: "The site is too busy for a new table, or its database has failed. See `Retry-After`.",
}
_STRINGS = {"type": "array", "items": {"type": "string"}}
_ERROR = {
    "type": "object",
    "properties": {
        "detail": {"type": ["string", "array"]},
        "code": {"type": "string", "description": "The cause. It is the same in every language."},
        "codes": {
            "type": "object",
            "description": "The code of each sentence, by field.",
            "additionalProperties": _STRINGS,
        },
    },
    "required": ["code"],
    "additionalProperties": _STRINGS,
}


class TokenScheme(KnoxTokenScheme):  # type: ignore[no-untyped-call]
    target_class = "games.api.authentication.TokenAuthentication"
    name = "token"


class LoginScheme(SessionScheme):  # type: ignore[no-untyped-call]
    target_class = "games.api.authentication.SessionAuthentication"


def add_games(result: Json, **kwargs: Any) -> Json:
    """Each game's options, moves and view, and the three unions of them."""
    components = result["components"]["schemas"]
    unions: dict[str, list[Json]] = {"Options": [], "Move": [], "View": []}
    for key, game in GAMES.items():
        prefix, rules = key.title(), game.rules
        unions["Options"].append(describe(rules.options, prefix, components))
        unions["View"].append(describe(rules.view_type, prefix, components))
        unions["Move"] += [describe(each, prefix, components, True) for each in rules.move_types]
    components |= {name: {"anyOf": kinds} for name, kinds in unions.items()} | {"Error": _ERROR}
    return result


def add_errors(result: Json, **kwargs: Any) -> Json:
    """The errors that every route shares."""
    content = {"application/json": {"schema": reference("Error")}}
    for operations in result["paths"].values():
        for method, operation in operations.items():
            for code in (400, 401, 403, 404, 429, 503) if method == "get" else ERRORS:
                operation["responses"][str(code)] = {
                    "description": ERRORS[code],
                    "content": content,
                }
    return result
