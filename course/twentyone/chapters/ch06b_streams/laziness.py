"""The exercises. Each is judged on what it gives, and on how many cards are dealt to give it."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, count, cycle, islice, repeat
from typing import Any

from twentyone.chapters.ch06b_streams.streams import (
    delay,
    helpers,
    is_stream,
    items,
    stream_from,
    take,
)
from twentyone.chapters.trials import ANYTHING, NoteTaker, Trial, by_trials
from twentyone.exercises import Exercise, Mistake, Unfit, Wrong, built_on, made_by, shown, trying
from twentyone.game import twenty_one
from twentyone.strategies import stop_at


def _dealt(notes: list[str], most: int) -> Wrong | None:
    if len(notes) <= most:
        return None
    return Wrong(
        f"the number of cards dealt is {len(notes)}, where {most} would do.",
        mistake="deals more than it needs",
        advice="Look for work that is done before anybody has asked for it, or is done twice.",
    )


def _explain(trial: Trial, value: Any) -> str:
    items = [value] if trial.code.startswith("head(") else value
    if isinstance(items, tuple) and is_stream(items):
        return "Yours is a stream: a first item, and a promise of the rest."
    if isinstance(items, list) and any(map(is_stream, items)):
        return "An item of yours is a whole stream: a first item, and a promise of the rest."
    return ""


def _lazy(signature: str, trials: Sequence[Trial], **rest: Any) -> Exercise:
    return by_trials(signature, trials, helpers=helpers, process=_dealt, explain=_explain, **rest)


DELAY = _lazy(
    "delay(compute)",
    [
        Trial("promise = delay(dealing([9, 4])); promise()", 9, 1),
        Trial("promise = delay(dealing([9, 4])); promise(), promise(), promise()", (9, 9, 9), 1),
        Trial("promise = delay(dealing([0, 4])); promise(), promise()", (0, 0), 1),
        Trial("promise = delay(dealing([None, 4])); promise(), promise()", (None, None), 1),
        Trial("a = delay(dealing([9])); b = delay(dealing([4])); a(), b(), a()", (9, 4, 9)),
        Trial("promise = delay(dealing([9, 4]))", ANYTHING, 0),
    ],
    first=lambda answer: made_by(answer, "delay", {"compute": lambda: 9}, ()),
    asks="Write `delay(compute)`: a promise that calls `compute` when it is first called, and "
    "never again.",
    mistakes=[
        Mistake(
            "does not remember",
            "Yours calls `compute` every time. Keep the first result in the parent frame.",
            like=lambda compute: compute,
        ),
        Mistake(
            "never calls compute",
            "Yours gives back `compute` itself. The value is what a call of it returns.",
            like=lambda compute: lambda: compute,
        ),
        Mistake(
            "takes None for no value",
            "`None` may be the value itself, so it cannot also mean that the promise has not "
            "been forced. Remember that separately.",
            when=lambda results: results[1:4] == [[9, 9, 9], [0, 0], [None, 4]],
            example={"if not is_done": "if value is None"},
        ),
        Mistake(
            "assigns without nonlocal",
            "To change a variable of the parent frame, the inner function must declare it "
            "`nonlocal`.",
            error="^UnboundLocalError",
            example={"nonlocal is_done, value": "pass"},
        ),
    ],
    hints=[
        "A promise remembers two things: whether it has been forced, and the value. The value "
        "alone will not do, because it might be 0 or `None`.",
        "Fill in the blanks.\n\ndef delay(compute):\n    is_done, value = False, None\n\n"
        "    def promise():\n        nonlocal ___\n        if ___:\n            ___\n"
        "        return value\n\n    return ___",
    ],
    wrong=[
        ("cards dealt is 1", {"False, None": "True, compute()"}),
    ],
    right=["from functools import cache\ndef delay(compute): return cache(compute)"],
)


def _on_streams(signature: str, trials: Sequence[Trial], **rest: Any) -> Exercise:
    return built_on(_lazy(signature, trials, **rest), [DELAY], {"delay": delay})


def _remembers(stream: str) -> Trial:
    """The tail is worked out once, as it is when `make_stream` has made the stream."""
    story = "Yours works its tail out anew each time. `make_stream` makes one that remembers."
    return Trial(f"stream = {stream}; tail(stream) is tail(stream)", True, story=story)


def _same_forever(item: object) -> Any:
    return stream_from(lambda: item)


_SHOE = "endless_shoe(dealing([9, 4, 7]))"

ENDLESS_SHOE = _on_streams(
    "endless_shoe(deal)",
    [
        Trial(f"head({_SHOE})", 9, 1),
        Trial(f"head(tail({_SHOE}))", 4, 2),
        Trial(f"head(tail(tail({_SHOE})))", 7, 3),
        Trial(f"head(tail(tail(tail({_SHOE}))))", 9, 4),
        Trial(f"shoe = {_SHOE}; head(tail(shoe)), head(tail(shoe))", (4, 4), 2),
        Trial(f"shoe = {_SHOE}; head(tail(tail(shoe))), head(tail(tail(shoe)))", (7, 7), 3),
    ],
    asks="Write `endless_shoe(deal)`: the stream of all the cards that `deal` will give.",
    mistakes=[
        Mistake(
            "deals only once",
            "Every card is the first card. The rest of the shoe needs a new call of `deal`.",
            like=lambda deal: _same_forever(deal()),
        ),
        Mistake(
            "never deals",
            "Each item of yours is the function `deal` itself. A card is what a call of it gives.",
            like=_same_forever,
        ),
    ],
    hints=[
        "An endless shoe is one card, followed by an endless shoe. There is no base case.",
        "Fill in the blanks.\n\ndef endless_shoe(deal):\n    return make_stream(___, lambda: ___)",
    ],
    wrong=[
        ("such as a `lambda`", {"lambda: endless_shoe": "endless_shoe"}),
        ("cannot be built in advance", "def endless_shoe(deal):\n    while True: deal()"),
        ("After `shoe", {"make_stream(deal()": "(deal()"}),
        ("a stream should be", {"endless_shoe(deal))": "deal())"}),
    ],
)


def _helpers_for_taking(note: NoteTaker) -> dict[str, object]:
    """`stream_take` delays nothing, so the usual advice on an endless run does not fit it."""

    def noting(event: object) -> None:
        try:
            note(event)
        except Unfit as endless:
            advice = "A stream has no end, so only `n` can stop you. Does yours stop for this `n`?"
            raise Unfit(endless.case, endless.mistake, advice) from None

    return helpers(noting)


STREAM_TAKE = by_trials(
    "stream_take(n, stream)",
    [
        Trial("stream_take(1, stream_of([9, 4, 7]))", [9], 1),
        Trial("stream_take(2, stream_of([9, 4, 7]))", [9, 4], 2),
        Trial("stream_take(5, stream_of([9, 4, 7]))", [9, 4, 7, 9, 4], 5),
        Trial("stream_take(0, stream_of([9, 4, 7]))", [], 1),
    ],
    helpers=_helpers_for_taking,
    process=_dealt,
    explain=_explain,
    asks="Write `stream_take(n, stream)`: a list of the first `n` items, forcing no others.",
    mistakes=[
        Mistake(
            "never moves on",
            "`tail` does not change a stream. It returns the rest, and you must keep that.",
            when=lambda results: results == [[9], [9] * 2, [9] * 5, []],
            example={"stream = tail(stream)": "tail(stream)"},
        ),
        Mistake(
            "forces one card too many",
            "After the last item that is wanted, yours still takes the `tail`, and so deals a "
            "card that nobody asked for.",
            like=lambda n, stream: take(n + 1, stream)[:n],
            credit=0.5,
        ),
    ],
    hints=[
        "Taking `n` items needs `n` heads, but only `n - 1` tails.",
        "Fill in the blanks.\n\ndef stream_take(n, stream):\n    taken = []\n"
        "    for place in range(n):\n        if ___:\n            stream = ___\n"
        "        taken.append(___)\n    return taken",
    ],
    wrong=[
        (
            "stop for this `n`",
            "def stream_take(n, s):\n"
            "    return [head(s)] if n == 1 else [head(s)] + stream_take(n - 1, tail(s))",
        )
    ],
)

STREAM_MAP = _on_streams(
    "stream_map(change, stream)",
    [
        Trial("stream_take(1, stream_map(lambda card: 15 + card, stream_of([9, 4])))", [24], 1),
        Trial("stream_take(3, stream_map(lambda card: -card, stream_of([9, 4])))", [-9, -4, -9], 3),
        _remembers("stream_map(abs, stream_of([9, 4]))"),
    ],
    asks="Write `stream_map(change, stream)`: the stream of `change(item)` for each item.",
    mistakes=[
        Mistake(
            "a stream in place of a promise",
            "A stream is called there as if it were a function. The second argument of "
            "`make_stream` must be a function that returns a stream.",
            error="'tuple' object is not callable",
            example={"lambda: stream_map(change, tail(stream))": "tail(stream)"},
        ),
        Mistake(
            "changes only the first item",
            "The rest of the stream is handed on as it was. It needs the same treatment.",
            like=lambda change, stream: (change(stream[0]), stream[1]),
        ),
    ],
    hints=[
        "Change the head now. All that has to do with the tail belongs inside the `lambda`.",
        "Fill in the blanks.\n\ndef stream_map(change, stream):\n"
        "    return make_stream(___, lambda: stream_map(___, ___))",
    ],
    wrong=[
        ("cards dealt is 2", {"    return make_stream": "    tail(stream)\n    return make_stream"})
    ],
)

_HIGH = "stream_keep(lambda card: card > 5, stream_of"

STREAM_KEEP = _on_streams(
    "stream_keep(wanted, stream)",
    [
        Trial(f"stream_take(1, {_HIGH}([9, 4, 7])))", [9], 1),
        Trial(f"stream_take(1, {_HIGH}([2, 4, 7])))", [7], 3),
        Trial(f"stream_take(3, {_HIGH}([9, 5, 2, 6, 8, 1])))", [9, 6, 8], 5),
        _remembers(f"{_HIGH}([9, 4]))"),
        Trial(
            "stream_take(2, stream_keep(lambda card: card < 5, stream_of([9, 4, 2])))", [4, 2], 3
        ),
    ],
    asks="Write `stream_keep(wanted, stream)`: the stream of the items for which `wanted` is true.",
    mistakes=[
        Mistake(
            "sifts only the start",
            "Yours finds the first wanted item, and hands on the rest unsifted.",
            like=lambda wanted, stream: next(
                rest
                for rest in accumulate(count(), lambda s, _: s[1](), initial=stream)
                if wanted(rest[0])
            ),
        ),
        Mistake(
            "skips only one item",
            "After an unwanted head, the next item may be unwanted too. The tail needs sifting.",
            when=lambda results: results[:3] == [[9], [4], [9, 2, 6]],
            example={
                "while not": "if not",
                "stream = tail(stream)": "return tail(stream)",
            },
        ),
    ],
    hints=[
        "A stream must have a head. If this head is not wanted, you cannot wait: look further now.",
        "Fill in the blanks.\n\ndef stream_keep(wanted, stream):\n    if ___:\n"
        "        return make_stream(___, lambda: ___)\n    return ___",
    ],
)

# With both seats on stop_at(17), these are a win in 4 cards, a loss in 4 and a win in 5.
_THREE_GAMES = [10, 10, 9, 7, 10, 8, 9, 9, 6, 10, 8, 10, 10]
_SEATS = f"stop_at(17), stop_at(17), {{}}({_THREE_GAMES})"
_TELLS_SEATS_APART = [2, 10, 5, 9, 9, 10, 5]
_UNEQUAL_SEATS = f"stop_at(18), stop_at(15), {{}}({_TELLS_SEATS_APART})"


def _unequal_results() -> list[int]:
    cards = cycle(_TELLS_SEATS_APART)
    return [twenty_one(stop_at(18), stop_at(15), cards.__next__) for _ in range(6)]


def _from_each_card(player: int, house: int, cards: list[int], games: int) -> list[int]:
    """The results if each game started just one card after the last one did."""
    deals = (islice(cycle(cards), start, None).__next__ for start in range(games))
    return [twenty_one(stop_at(player), stop_at(house), deal) for deal in deals]


_ONE_CARD_ON = [
    [1],
    _from_each_card(17, 17, _THREE_GAMES, 3),
    True,
    _from_each_card(18, 15, _TELLS_SEATS_APART, 6),
]

ALL_GAMES = _on_streams(
    "all_games(player, house, shoe)",
    [
        Trial(f"stream_take(1, all_games({_SEATS.format('stream_of')}))", [1], 5),
        Trial(f"stream_take(3, all_games({_SEATS.format('stream_of')}))", [1, 0, 1], 14),
        _remembers(f"all_games({_SEATS.format('stream_of')})"),
        Trial(
            f"stream_take(6, all_games({_UNEQUAL_SEATS.format('stream_of')}))", _unequal_results()
        ),
    ],
    asks="Write `all_games(player, house, shoe)`: the stream of results, one game after another.",
    mistakes=[
        Mistake(
            "plays the same game again",
            "A stream never changes, so `shoe` still starts with the same cards. The next game "
            "needs what this one left.",
            when=lambda results: results == [[1], [1] * 3, True, _unequal_results()[:1] * 6],
            example={"house, rest)": "house, shoe)"},
        ),
        Mistake(
            "moves on by one card",
            "A game uses several cards, and `tail` skips only one. The next game needs the shoe "
            "that this one left.",
            when=lambda results: results == _ONE_CARD_ON,
            example={"house, rest)": "house, tail(shoe))"},
        ),
    ],
    hints=[
        "`play_from` gives you both things that you need: the head, and the shoe for the rest.",
        "Fill in the blanks.\n\ndef all_games(player, house, shoe):\n"
        "    result, rest = ___\n    return make_stream(___, lambda: ___)",
    ],
    wrong=[{"all_games(player, house, rest)": "all_games(house, player, rest)"}],
)

RUNNING_SHARE = _on_streams(
    "running_share(results, wins, games)",
    [
        Trial("stream_take(1, running_share(stream_of([1, 0]), 0, 0))", [1.0], 1),
        Trial(
            "stream_take(4, running_share(stream_of([0, 1, 0, 0]), 0, 0))", [0, 0.5, 1 / 3, 0.25], 4
        ),
        Trial("stream_take(2, running_share(stream_of([1, 0]), 2, 3))", [0.75, 0.6], 2),
        _remembers("running_share(stream_of([1, 0]), 0, 0)"),
    ],
    asks="Write `running_share(results, wins, games)`: the stream of shares won so far.",
    mistakes=[
        Mistake(
            "does not carry the counts on",
            "Each estimate counts one game only. The rest of the stream needs the new counts.",
            like=lambda results, wins, games: stream_from(
                ((wins + result) / (games + 1) for result in items(results)).__next__
            ),
        ),
        Mistake(
            "divides before it counts",
            "Before the first result there are no games to divide by. Each share includes the "
            "result at the head of the stream.",
            error="^ZeroDivisionError",
            example={"(wins / games,": "(wins / (games - 1),"},
        ),
        Mistake(
            "never moves on",
            "Yours counts the first result again and again. The rest of the shares come from the "
            "rest of the results.",
            like=lambda results, wins, games: stream_from(
                ((wins + n * results[0]) / (games + n) for n in count(1)).__next__
            ),
        ),
    ],
    hints=[
        "`wins` and `games` are accumulators. Count the head in before you divide.",
        "Fill in the blanks.\n\ndef running_share(results, wins, games):\n"
        "    wins, games = ___, ___\n"
        "    return make_stream(___, lambda: running_share(___, ___, ___))",
    ],
)


def _insist_on_generator(answer: Any) -> None:
    trying(call := "`game_results(stop_at(17), stop_at(17), deal)`")
    dealt = count()

    def deal() -> int:
        if next(dealt) > 100:
            raise Unfit(
                f"{call} plays game after game before any result is asked for.",
                "does not yield",
                "Hand each result over with `yield` as soon as you have it.",
            )
        return 10

    if not isinstance(results := answer(stop_at(17), stop_at(17), deal), Iterator):
        raise Unfit(
            f"{call} gives {shown(results)}; it should give a generator.",
            "does not yield",
            "`return` ends a function for good. `yield` hands over a value and only pauses it.",
        )


GAME_RESULTS = _lazy(
    "game_results(player, house, deal)",
    [
        Trial(f"g = game_results({_SEATS.format('dealing')}); next(g)", 1, 4),
        Trial(
            f"g = game_results({_SEATS.format('dealing')}); next(g), next(g), next(g)",
            (1, 0, 1),
            13,
        ),
        Trial(
            f"g = game_results({_UNEQUAL_SEATS.format('dealing')}); [next(g) for _ in range(6)]",
            _unequal_results(),
        ),
    ],
    first=_insist_on_generator,
    asks="Write the generator `game_results(player, house, deal)`, which yields results for ever.",
    mistakes=[
        Mistake(
            "plays only once",
            "Yours yields the first result again and again. The game belongs inside the loop.",
            like=lambda player, house, deal: repeat(twenty_one(player, house, deal)),
        ),
        Mistake(
            "does not use the deal",
            "No card was taken from `deal`. `twenty_one` takes it as its third argument.",
            when=lambda results: not results.notes,
            example={"yield twenty_one(player, house, deal)": "yield twenty_one(player, house)"},
        ),
        Mistake(
            "runs out",
            "A generator is over when its function ends. This one must go on for ever.",
            error="^StopIteration",
            example={"while True": "if True"},
        ),
    ],
    hints=[
        "`deal` keeps its own place, so there is nothing to pass along. Loop for ever.",
        "Fill in the blanks.\n\ndef game_results(player, house, deal):\n    while ___:\n"
        "        yield ___",
    ],
    wrong=[("a generator", {"yield": "return"})],
)
