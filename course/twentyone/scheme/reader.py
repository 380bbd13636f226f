"""From text to forms. Each list and each name keeps its place, for the messages about it."""

import re
from fractions import Fraction
from typing import Any

from twentyone.scheme.data import (
    CHARACTER_NAMES,
    FALSE,
    TRUE,
    Character,
    SchemeError,
    String,
    TextPlace,
    lowest,
)

Form = Any  # a Bracketed, a Name, or a value that stands for itself

_TOKEN = re.compile(
    r"""
      (?P<comment> ;[^\n]* | \#\|.*?\|\# )
    | "(?P<string> (?:[^"\\]|\\.)* )"
    | \#\\(?P<character> .[^\s()'";]* )
    | [^\s()'";]+
    | \S
    """,
    re.VERBOSE | re.DOTALL,
)
_NUMBER = re.compile(r"[-+]?[0-9]{1,4000}(/0*[1-9][0-9]{0,4000})?")
_DECIMAL = re.compile(r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)(e[-+]?[0-9]+)?")
_NOT_A_NAME = re.compile(r"^#|[`|\[\]{}‘’“”]")
_BOOLEANS = {"#t": TRUE, "#true": TRUE, "#f": FALSE, "#false": FALSE}
_NAMED_CHARACTERS = {name: letter for letter, name in CHARACTER_NAMES.items()}
_ESCAPES = {"n": "\n", "t": "\t", '"': '"', "\\": "\\"}


class Bracketed(list[Form]):
    """The forms between a pair of brackets."""

    def __init__(self, place: TextPlace | None, *forms: Form) -> None:
        super().__init__(forms)
        self.place = place


class Name(str):
    place: TextPlace | None = None


def read_forms(text: str, with_places: bool = True) -> list[Form]:
    if not isinstance(text, str):
        raise SchemeError(f'A program is a string, as in "(+ 1 2)", and not {text!r:.60}.')
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    program = Bracketed(None)
    unfinished = [("", program)]  # each ( or ' that waits for its end, and what follows it so far
    for token in _TOKEN.finditer(text):
        place = TextPlace(text, token.start()) if with_places else None
        if token["comment"]:
            continue
        if token[0] == "(":
            unfinished.append(("(", Bracketed(place)))
            continue
        if token[0] == "'":
            unfinished.append(("'", Bracketed(place, Name("quote"))))
            continue
        if token[0] != ")":
            form = _atom(token, place)
        elif unfinished[-1][0] == "(":
            form = unfinished.pop()[1]
        else:
            raise SchemeError("This `)` closes nothing. Count the brackets before it.", place)
        unfinished[-1][1].append(form)
        while unfinished[-1][0] == "'":  # a quote ends with the one form that follows it
            form = unfinished.pop()[1]
            unfinished[-1][1].append(form)
    opener, innermost = unfinished[-1]
    if opener == "(":
        raise _missing_bracket(innermost.place)
    if opener == "'":
        raise SchemeError("Nothing follows this quote.", innermost.place)
    return program


def _missing_bracket(unclosed: TextPlace | None) -> SchemeError:
    """Wherever a `)` is forgotten, it is the outermost `(` that stays open. That is of little help.

    So look inside it for a `(` that is still open when a later line starts no further right.
    """
    if unclosed:
        text = unclosed.text
        opened: list[TextPlace] = []
        for token in _TOKEN.finditer(text, unclosed.offset + 1):
            place = TextPlace(text, token.start())
            if token[0] == ")":
                opened.pop()
                continue
            starts_line = not token["comment"] and not place.before.strip()
            if starts_line and opened and len(place.before) <= len(opened[-1].before):
                return SchemeError(
                    "A `)` is missing. The indentation suggests that this `(` should be closed "
                    f"before line {place.line}.",
                    opened[-1],
                )
            if token[0] == "(":
                opened.append(place)
    return SchemeError("This `(` is never closed. A `)` is missing after it.", unclosed)


def _atom(token: re.Match[str], place: TextPlace | None) -> Form:
    if token["string"] is not None:
        return _string(token["string"], place)
    if token["character"]:
        letter = _NAMED_CHARACTERS.get(token["character"], token["character"])
        if len(letter) == 1:
            return Character(letter)
    word = token[0].lower()  # MIT Scheme reads HIT and hit alike
    if word in _BOOLEANS:
        return _BOOLEANS[word]
    if _NUMBER.fullmatch(word):
        return lowest(Fraction(word))
    if word == '"':
        raise SchemeError('This string is never closed. A `"` is missing after it.', place)
    if _DECIMAL.fullmatch(word):
        raise SchemeError(
            f"This Scheme has no decimals, such as `{word:.40}`. Write a fraction, such as 1/2.",
            place,
        )
    if word == "___":
        raise SchemeError("This blank is still to be filled in.", place)
    if "," in word:
        raise SchemeError("This Scheme has no commas. Spaces are enough between parts.", place)
    if _NOT_A_NAME.search(word):
        raise SchemeError(f"This Scheme cannot read {token[0]:.40}", place)
    name = Name(word)
    name.place = place
    return name


def _string(characters: str, place: TextPlace | None) -> String:
    def unescaped(escape: re.Match[str]) -> str:
        if escape[1] not in _ESCAPES:
            raise SchemeError(f"This Scheme has no `{escape[0]}` in a string.", place)
        return _ESCAPES[escape[1]]

    return String(re.sub(r"\\(.)", unescaped, characters, flags=re.DOTALL))
