"""The running count, the true count, and a count made from any table of tags."""

from collections.abc import Callable, Sequence

from twentyone.chapters.trials import Trial, Trials
from twentyone.exercises import Exercise, Mistake, made_by


def _counting(low: Sequence[int], high: Sequence[int]) -> Callable[[Sequence[int]], int]:
    return lambda cards: sum(card in low for card in cards) - sum(card in high for card in cards)


_LOW, _HIGH = range(2, 7), (1, 10)
_SEEN = [
    [],
    *([card] for card in (5, 10, 8, 1, 2, 3, 4, 6, 7, 9)),
    [5, 5],
    [2, 3, 4, 10, 8],
    [1, 10, 10, 6],
]
_ACE = "An ace is written 1 here, but it is a high card: it counts as a ten does."
_EDGES = "One card is in the wrong group. The low cards are 2 to 6, both ends included."

RUNNING_COUNT = Exercise(
    "running_count",
    asks="Write `running_count(cards)`: the Hi-Lo count of a list of cards, an ace being 1.",
    library=["twentyone.blackjack.counting:running_count"],
    cases=[((cards,), _counting(_LOW, _HIGH)(cards)) for cards in _SEEN],
    mistakes=[
        Mistake("the ace as a low card", _ACE, like=_counting(range(1, 7), [10]), credit=0.5),
        Mistake("the ace left out", _ACE, like=_counting(_LOW, [10]), credit=0.5),
        Mistake("off by one", _EDGES, like=_counting(range(2, 6), _HIGH), credit=0.5),
        Mistake("off by one", _EDGES, like=_counting(range(3, 7), _HIGH), credit=0.5),
        Mistake("off by one", _EDGES, like=_counting(range(2, 8), _HIGH), credit=0.5),
        Mistake(
            "backwards",
            "These are cards that have *left* the shoe. A low card gone is good news, so it adds.",
            like=_counting(_HIGH, _LOW),
            credit=0.5,
        ),
    ],
    right=[{"card <= 6": "card in range(2, 7)"}],
    hints=[
        "Each card has a tag, +1, 0 or -1, and the count is the sum of the tags.",
        "Write the tag of one card first, as a function or a dictionary. Take care of the ace.",
        "Fill in the blanks.\n\ndef running_count(cards):\n    def tag(card):\n"
        "        if card in (___, ___):\n            return -1\n"
        "        return ___ if ___ else ___\n\n    return sum(___ for card in cards)",
    ],
)

_WHOLE_DECKS = "Half a deck left is 0.5 decks, and a true count may be 2.4. Nothing is rounded."

TRUE_COUNT_AFTER = Exercise(
    "true_count_after",
    asks="Write `true_count_after(running, decks, cards_seen)`: the running count for each deck "
    "that is still in the shoe.",
    library=["twentyone.blackjack.counting:true_count"],
    cases=[
        ((12, 6, 52), 2.4),
        ((-6, 6, 208), -3),
        ((3, 2, 26), 2),
        ((-7, 8, 143), -4 / 3),
        ((2, 1, 26), 4),
    ],
    mistakes=[
        Mistake(
            "divides by the whole shoe",
            "The extra tens are all among the cards still to come. Divide by the decks *left*.",
            like=lambda running, decks, seen: running / decks,
        ),
        Mistake(
            "per card, not per deck",
            "That is the count for each card left. A deck is 52 of them.",
            like=lambda running, decks, seen: running / (52 * decks - seen),
            credit=0.5,
        ),
        Mistake(
            "rounds",
            _WHOLE_DECKS,
            like=lambda running, decks, seen: running / (decks - seen // 52),
            credit=0.5,
        ),
        Mistake(
            "rounds", _WHOLE_DECKS, like=lambda r, decks, seen: r // (decks - seen / 52), credit=0.5
        ),
        Mistake(
            "rounds", _WHOLE_DECKS, like=lambda r, d, seen: round(r / (d - seen / 52)), credit=0.5
        ),
    ],
    wrong=[{"(decks - cards_seen / 52)": "(52 * decks - cards_seen) / 52"}],
    hints=[
        "First find how many decks are left. It need not be a whole number.",
        "52 cards seen are one deck gone, and 26 are half a deck.",
        "Fill in the blanks.\n\ndef true_count_after(running, decks, cards_seen):\n"
        "    decks_left = ___ - ___ / 52\n    return ___ / ___",
    ],
)

_TAGS: list[dict[int, float]] = [
    {5: 1, 1: -1},
    {2: 0.5, 5: 1.5, 9: -0.5, 10: -1},
    {8: 4, 10: -9},
    {},
]
_SHOWN = [[5], [1], [8], [], [5, 5], [2, 5, 9, 10, 10, 1, 8]]


def _counting_by(tags: dict[int, float]) -> Callable[[list[int]], float]:
    return lambda cards: sum(tag * cards.count(card) for card, tag in tags.items())


MAKE_COUNT = Exercise(
    "make_count",
    asks="Write `make_count(tags)`, which returns a function from a list of cards to the sum of "
    "their tags. A card that is not in `tags` counts 0.",
    since="1.1.0",
    library=RUNNING_COUNT.library,
    examples=Trials(
        [
            *(Trial(f"make_count({t})({c})", _counting_by(t)(c)) for t in _TAGS for c in _SHOWN),
            Trial("a = make_count({5: 1}); b = make_count({}); a([5]), a([5]), b([5])", (1, 1, 0)),
        ],
        first=lambda answer: made_by(answer, "make_count", {"tags": {5: 1, 1: -1}}, ["cards"]),
    ),
    mistakes=[
        Mistake(
            "each kind of card once",
            "Two fives count twice. Go through the cards, and look each one up in the tags.",
            like=lambda tags: lambda cards: sum(tags[c] for c in tags if c in cards),
            credit=0.5,
        ),
    ],
    wrong=[("KeyError", {"tags.get(card, 0)": "tags[card]"})],
    right=[{"tags.get(card, 0) for card in cards": "tags[c] for c in cards if c in tags"}],
    hints=[
        "It has the shape of `bet_ramp`. The inner function takes the cards and remembers `tags`.",
        "A dictionary's `get` takes a key, and what to give if that key is not there.",
        "Fill in the blanks.\n\ndef make_count(tags):\n    def count(cards):\n"
        "        return sum([___ for card in ___])\n\n    return ___",
    ],
)
