"""The course's functions that a practice program may call, each with a sentence to recall it.

Each is defined under the name that the student knows, because an error's message may name it.
"""

import re
from collections.abc import Callable, Sequence
from functools import cache, partial
from itertools import cycle
from typing import Any

from twentyone import game
from twentyone.chapters.ch03a_recursion.pipelines import from_the_back
from twentyone.chapters.ch03a_recursion.processes import linked
from twentyone.chapters.ch06b_streams.streams import delay, stream_from


def link(card: int, cards: Any) -> Any:
    return (card, cards)


def first(cards: Any) -> Any:
    return cards[0]


def rest(cards: Any) -> Any:
    return cards[1]


def as_list(cards: Any) -> list[Any]:
    if cards is None:
        return []
    return [cards[0], *as_list(cards[1])]


def accumulate(combine: Callable[[Any, Any], Any], start: Any, cards: Any) -> Any:
    return from_the_back(combine, start, cards)


def make_stream(first: Any, compute_rest: Callable[[], Any]) -> Any:
    return (first, delay(compute_rest))


def head(stream: Any) -> Any:
    return stream[0]


def tail(stream: Any) -> Any:
    return stream[1]()


def stream_of(cards: Sequence[int]) -> Any:
    return stream_from(partial(next, cycle(cards)))


def stream_take(n: int, stream: Any) -> list[Any]:
    if n < 1:
        return []
    if n == 1:  # the rest is not asked for, since a question may be about when that happens
        return [stream[0]]
    return [stream[0], *stream_take(n - 1, stream[1]())]


def rigged(cards: Sequence[int]) -> Callable[[], int]:
    remaining = list(cards)
    return lambda: remaining.pop(0)


def memoize(function: Callable[..., Any]) -> Callable[..., Any]:
    return cache(function)


def run(text: str) -> Any:
    from twentyone import scheme  # only the last chapters wait for it to load

    return scheme.run(text)


def chances(text: str) -> Any:
    from twentyone import scheme

    return scheme.chances(text)


_GIVEN: dict[str, tuple[object, str]] = {
    "make_hand": (game.make_hand, "`make_hand(up_card, total)` makes a hand."),
    "make_new_hand": (game.make_new_hand, "`make_new_hand(card)` makes a hand of one card."),
    "hand_add_card": (game.hand_add_card, "`hand_add_card(hand, card)` makes a new, bigger hand."),
    "hand_total": (game.hand_total, ""),
    "hand_up_card": (game.hand_up_card, ""),
    "rigged": (rigged, "`rigged(cards)` makes a function that deals these cards, one at a call."),
    "link": (link, "`link(card, cards)` puts a card in front."),
    "first": (first, ""),
    "rest": (rest, ""),
    "linked": (linked, "`linked(values)` makes linked cards of a list. No cards at all is `None`."),
    "as_list": (as_list, "`as_list(cards)` makes a list of linked cards."),
    "accumulate": (
        accumulate,
        "`accumulate(combine, start, cards)` combines the last card with `start`, then the card "
        "before it with that result, and so on.",
    ),
    "make_stream": (
        make_stream,
        "`make_stream(first, f)` calls `f` only when `tail` first needs it, and keeps the result.",
    ),
    "head": (head, ""),
    "tail": (tail, ""),
    "stream_of": (stream_of, "`stream_of(cards)` repeats these cards without end."),
    "stream_take": (stream_take, "`stream_take(n, stream)` is the list of its first `n` items."),
    "memoize": (memoize, "`@memoize` makes a function remember its answer for each argument."),
    "run": (run, "`run(text)` gives the value of Scheme text. A list comes as a tuple."),
    "chances": (
        chances,
        "`chances(text)` gives each value of Scheme text with its chance. `str` writes a chance "
        "as text, in lowest terms, such as `'2/3'`.",
    ),
}
GIVEN = {name: value for name, (value, _) in _GIVEN.items()}


def reminders(source: str) -> str:
    """A sentence on each given function of the text whose name does not say enough."""
    used = set(re.findall(r"\w+", source)) - set(re.findall(r"def (\w+)", source))
    return " ".join(sentence for name, (_, sentence) in _GIVEN.items() if sentence and name in used)
