"""Streams as the notebook makes them, with a shoe that notes each card that it deals."""

from collections.abc import Callable, Iterable, Iterator
from itertools import cycle
from typing import Any

from twentyone.chapters.trials import NoteTaker, shown_steadily
from twentyone.exercises import Unfit
from twentyone.game import Deal
from twentyone.strategies import stop_at

Stream = tuple[Any, Callable[[], Any]]  # the first item, and a promise of the rest


def delay(compute: Callable[[], Any]) -> Callable[[], Any]:
    """A plain function, as the notebook's is, because an error's message may name its type."""
    kept: list[Any] = []

    def promise() -> Any:
        if not kept:
            kept.append(compute())
        return kept[0]

    return promise


def stream_from(produce: Callable[[], Any]) -> Stream:
    return produce(), delay(lambda: stream_from(produce))


def is_stream(value: Any) -> bool:
    """Is it a pair that ends in a function? The value may be one that the judge has unpacked."""
    if not (isinstance(value, tuple | list) and len(value) == 2):
        return False
    return callable(value[1]) or getattr(value[1], "words", "") == "a function"


def _require_stream(value: Any) -> None:
    if not is_stream(value):
        raise Unfit(
            f"Where a stream should be, yours gives {shown_steadily(value)}.",
            "not a stream",
            "Return what `make_stream` makes. Its second argument is a function of no "
            "arguments, which returns a stream in its turn.",
        )


def head(stream: Any) -> Any:
    _require_stream(stream)
    return stream[0]


def tail(stream: Any) -> Any:
    _require_stream(stream)
    return stream[1]()


def items(stream: Any) -> Iterator[Any]:
    """A stream's items. Each is forced only when it is asked for."""
    while True:
        yield head(stream)
        stream = tail(stream)


def take(n: int, stream: Any) -> list[Any]:
    return [item for _, item in zip(range(n), items(stream), strict=False)]


def helpers(note: NoteTaker) -> dict[str, object]:
    """The names that the trials use. The notebook has each of them too."""

    def dealing(cards: Iterable[Any]) -> Deal:
        remaining = cycle(cards)

        def deal() -> Any:
            note("dealt")
            return next(remaining)

        return deal

    return {
        "dealing": dealing,
        "stream_of": lambda cards: stream_from(dealing(cards)),
        "stream_take": take,
        "head": head,
        "tail": tail,
        "stop_at": stop_at,
    }
