"""Reads one player's throws as people type them. Whatever could be read in two ways is refused."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import Enum, auto

import regex

from games.engine.errors import Refused, quoted
from games.engine.translation import gettext_lazy as _
from games.engine.translation import intcomma, pgettext_lazy, typed_words
from games.engine.typed_text import typed_lines
from games.rps.state import Sign, read_sign

MOST_THROWS = 1000

_SPELLINGS = {
    spelling: sign
    for sign, spellings in {
        Sign.ROCK: ["r", "stone", *"✊👊🤛🤜🪨"],
        Sign.PAPER: ["p", *"✋🖐🤚📄📃📜"],
        Sign.SCISSORS: ["s", "scissor", *"✌✂"],
    }.items()
    for spelling in spellings
}
_OWN_WORDS = {
    # Translators: Every word that someone may type for this sign, with spaces between them.
    Sign.ROCK: pgettext_lazy("typed words", "rock"),
    Sign.PAPER: pgettext_lazy("typed words", "paper"),
    Sign.SCISSORS: pgettext_lazy("typed words", "scissors"),
}
_OWN_SEPARATORS = pgettext_lazy("typed words", "and then")
_TOKEN = regex.compile(
    r"""
      (?P<TIMES_AFTER>  (?: x | \u00d7 | (?<=\S\ ?)\* ) \ ? (?P<n>[0-9]+)
                      | twice \b )
    | (?P<TIMES>        (?P<n>[0-9]+) \ ? (?: times \b | x | \u00d7 ) )
    | (?P<ROUND>        (?: round \ ? | \# ) (?P<n>[0-9]+)
                      | (?P<n>[0-9]+) \ ? [.):]
                      | ^ (?P<n>[0-9]+) (?= [\ -] ) )
    | (?P<NUMBER>       [0-9]+ )
    | (?P<SEPARATOR>    (?: and | then ) \b | [,;./|&+>→!…•*:()\[\]\p{Pd}] )
    | (?P<SIGNS>        [\p{L}\p{M}]+? (?= x[0-9] | [^\p{L}\p{M}] | $ ) (?: ['\u2019]s \b )?
                      | \p{Extended_Pictographic}
                      | [^\s'"`\p{Pi}\p{Pf}„] [^\s,;]* )
    """,
    regex.VERBOSE | regex.IGNORECASE,
)


class _Kind(Enum):
    TIMES_AFTER = auto()
    """As in "rock x3"."""
    TIMES = auto()
    """As in "3x rock" or "rock 3 times"."""
    ROUND = auto()
    NUMBER = auto()
    SEPARATOR = auto()
    SIGNS = auto()


@dataclass(frozen=True)
class _Token:
    kind: _Kind
    text: str
    number: int = 0
    signs: tuple[Sign, ...] = ()


_END_OF_LINE = _Token(_Kind.SEPARATOR, "\n")


def read_throws(text: str) -> list[Sign]:
    tokens = [_END_OF_LINE]
    for line in typed_lines(text):
        tokens += [*_tokens(line), _END_OF_LINE]
    throws: list[Sign] = []
    rounds = 0
    for before, token, after in zip(tokens, tokens[1:], tokens[2:], strict=False):
        match token.kind:
            case _Kind.SIGNS:
                _check_not_a_label(token, after)
                _check_not_an_echo(token, after)
                if before.kind is _Kind.TIMES and after.kind is _Kind.TIMES_AFTER:
                    raise _count_in_doubt(after)
                throws += token.signs
            case _Kind.TIMES | _Kind.TIMES_AFTER:
                throws += [_repeated_sign(before, token, after)] * (token.number - 1)
            case _Kind.ROUND:
                if not token.number - 1 == rounds == len(throws):
                    raise _misnumbered(token)
                rounds += 1
                last_round = token
            case _Kind.SEPARATOR if token.text in ("(", "["):
                if before.signs and before.signs == after.signs:
                    raise _one_throw_or_two(before, after)
            case _Kind.NUMBER:
                raise _count_in_doubt(token)
        if len(throws) > MOST_THROWS:
            raise _too_many()
    if rounds and rounds != len(throws):
        raise _misnumbered(last_round)
    if not throws:
        raise Refused(_("Type at least one choice."), code="no_choices")
    return throws


def _tokens(line: str) -> Iterator[_Token]:
    own = {word: sign for sign, text in _OWN_WORDS.items() for word in typed_words(text)}
    separators = typed_words(_OWN_SEPARATORS)
    for match in _TOKEN.finditer(line):
        kind, text = next(kind for kind in _Kind if match[kind.name]), match[0]
        if text.lower() in separators:
            kind = _Kind.SEPARATOR
        if kind is _Kind.SIGNS:
            yield _Token(kind, text, signs=_signs(text, own))
            continue
        digits = match["n"] or ("2" if kind is _Kind.TIMES_AFTER else "0")
        if len(digits) > len(str(MOST_THROWS)):
            raise _too_many()
        yield _Token(kind, text, int(digits))


def _signs(text: str, own: Mapping[str, Sign]) -> tuple[Sign, ...]:
    """`own` has the words of the reader's language. English ones are always understood."""
    word = text.lower()
    if set(word) <= set("rps"):
        _check_initials(text, own)
        return tuple(_SPELLINGS[letter] for letter in word)
    return (own.get(word) or _SPELLINGS.get(word) or read_sign(text),)


def _check_initials(text: str, own: Mapping[str, Sign]) -> None:
    """A German reader's S may be Stein or Schere, and a Spanish reader's P piedra or papel."""
    for word, sign in own.items():
        if word[0] in text.lower() and _SPELLINGS[word[0]] is not sign:
            raise Refused(
                _("%(given)s could stand for more than one sign. Write each throw as a word."),
                code="initial_in_doubt",
                given=quoted(text),
            )


def _repeated_sign(before: _Token, times: _Token, after: _Token) -> Sign:
    """A count must have exactly one throw that it can belong to."""
    signs = before.signs if times.kind is _Kind.TIMES_AFTER else before.signs + after.signs
    if len(signs) != 1 or not times.number:
        raise _count_in_doubt(times)
    return signs[0]


def _check_not_a_label(token: _Token, after: _Token) -> None:
    """As in "S: rock, paper", where the S may be the player's initial."""
    if after.text == ":":
        raise Refused(
            _("%(given)s could be a label or a throw. Type only throws, with commas between them."),
            code="label_or_throw",
            given=quoted(f"{token.text}:"),
        )


def _check_not_an_echo(token: _Token, after: _Token) -> None:
    if token.signs == after.signs and token.text.isalpha() != after.text.isalpha():
        raise _one_throw_or_two(token, after)


def _one_throw_or_two(first: _Token, second: _Token) -> Refused:
    return Refused(
        _("%(given)s could be one throw or two. Drop one, or put a comma between them."),
        code="one_throw_or_two",
        given=quoted(f"{first.text} {second.text}"),
    )


def _count_in_doubt(token: _Token) -> Refused:
    return Refused(
        _(
            "It isn't clear what %(given)s counts. Write rock x3 for a repeated throw, "
            "or 1. rock 2. paper for a list."
        ),
        code="count_in_doubt",
        given=quoted(token.text),
    )


def _misnumbered(token: _Token) -> Refused:
    return Refused(
        _(
            "The list goes wrong at %(given)s. Number the rounds from 1, with one throw in each, "
            "or write rock x3 for a repeated throw."
        ),
        code="misnumbered",
        given=quoted(token.text),
    )


def _too_many() -> Refused:
    return Refused(
        _("That is too many throws: the limit is %(most)s."),
        code="too_many_throws",
        most=intcomma(MOST_THROWS),
    )
