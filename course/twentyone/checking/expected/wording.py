"""How a verdict shows an example, and text that was printed. A block stands between ``` lines."""

import re
from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import Any

from twentyone.checking.expected.comparing import quoted
from twentyone.checking.expected.doctests import Example
from twentyone.checking.expected.values import written

_LONGEST_IN_A_SENTENCE = 250  # characters of code
_MOST_LINES = 12  # of printed text
_STARTS_A_BLOCK = re.compile(r"(async|class|def|for|if|try|while|with)\b")


def in_words(before: Sequence[Example], example: Example) -> tuple[str, str]:
    """The code to paste, and the start of a sentence about what the example does."""
    lines = [each.source for each in before]
    if (
        all(map(_is_short_line, [*lines, example.source]))
        and len("; ".join(lines)) <= _LONGEST_IN_A_SENTENCE
        and not any(each.error for each in before)
    ):
        code = "`" + "; ".join([*lines, example.source]) + "`"
        subject = f"After `{'; '.join(lines)}`, `{example.source}`" if lines else code
    else:
        code = _block([*map(_to_paste, before), example.source])
        one_line = "\n" not in example.source
        subject = f"In this code:{code}" + ("the last line" if one_line else "the last statement")
    return code, subject


def _is_short_line(source: str) -> bool:
    """Can it be joined to others by semicolons?"""
    if "\n" in source or "#" in source or "`" in source:
        return False
    return not _STARTS_A_BLOCK.match(source)


def _to_paste(example: Example) -> str:
    """An error that is expected must not end the cell into which the code is pasted."""
    if not example.error:
        return example.source
    inside = example.source.replace("\n", "\n    ")
    return f"try:\n    {inside}\nexcept Exception:\n    pass  # it should raise an error"


def _block(lines: Iterable[str]) -> str:
    return "\n```\n" + "\n".join(lines) + "\n```\n"


def shows_wrongly(subject: str, text: str, value: Any, wanted: str) -> str:
    yours = as_shown(text, value).splitlines()
    right = wanted.replace("<BLANKLINE>", "").splitlines()
    if text and value is not None:
        does = f"prints and then gives {quoted(value)}, so that Python shows"
    else:
        does = "prints" if value is None else "gives"
    if len(yours) <= 1 and len(right) <= 1 and len("".join(yours + right)) < 200:
        shows = quoted(value) if value is not None and not text else _line(yours)
        return f"{subject} {does} {shows}; Python should show {_line(right)}."
    pairs = enumerate(zip_longest(yours, right, fillvalue="\0"))
    first = next((number for number, (a, b) in pairs if a.rstrip() != b.rstrip()), 0)
    start = max(first - _MOST_LINES + 3, 0)
    return (
        f"{subject} {does}{_lines(yours, start)}Python should show{_lines(right, start)}"
        f"The first difference is in line {first + 1}."
    )


def _line(lines: list[str]) -> str:
    if not lines:
        return "nothing"
    return f"`{lines[0]}`" if lines[0].strip() else "an empty line"


def _lines(lines: list[str], start: int) -> str:
    if not lines:
        return " nothing. "
    kept = [line[:200] for line in lines[start : start + _MOST_LINES]]
    if start:
        kept.insert(0, "...")
    if len(lines) > start + _MOST_LINES:
        kept.append("...")
    return ":" + _block(kept)


def as_shown(text: str, value: Any) -> str:
    """What Python's prompt would show."""
    if value is not None:
        text += written(value)
    elif not text or text.endswith("\n"):
        return text
    return text + "\n"
