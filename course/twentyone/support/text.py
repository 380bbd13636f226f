"""Text as people really save it and spell it."""

import codecs
import re
from collections.abc import Iterable
from difflib import get_close_matches

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_CODING_LINE = re.compile(rb"\A(?:.*\n)?[ \t]*#.*?coding[:=][ \t]*([-\w.]+)")


def decode(content: bytes) -> str:
    """Text with plain line ends, whichever encoding an editor chose."""
    for encoding in _likely_encodings(content):
        try:
            text = content.decode(encoding)
            break
        except (ValueError, LookupError):
            continue
    else:
        text = content.decode("cp1252", errors="replace")
    return plain_line_ends(text).lstrip("\ufeff").rstrip("\0\x1a")


def _likely_encodings(content: bytes) -> list[str]:
    marked = [encoding for mark, encoding in _MARKS if content.startswith(mark)]
    start = content.rstrip(b"\0")[:200]
    if not marked and start.count(0) > len(start) / 4:  # UTF-16 without its mark
        marked = ["utf-16-le" if start[1::2].count(0) > start[::2].count(0) else "utf-16-be"]
    declared = _CODING_LINE.match(content[:400])
    return [*marked, "utf-8", *([declared[1].decode()] if declared else [])]


def suggestion(word: str, known: Iterable[str], quote: str = "") -> str:
    """' Did you mean …?' with the known word that is nearest, or nothing if none is near."""
    close = get_close_matches(word, list(known), n=1)
    return f" Did you mean {quote}{close[0]}{quote}?" if close else ""


def plural(number: float, noun: str) -> str:
    """The noun as it stands after this number: "cell" after 1, and "cells" after any other."""
    return noun if number == 1 else f"{noun}s"


def counted(number: int, noun: str) -> str:
    """As in "1 cell" and "2 cells"."""
    return f"{number} {plural(number, noun)}"


def plain_line_ends(text: str) -> str:
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
