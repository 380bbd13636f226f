"""One recursion for all linked cards, the stages that are made of it, and comprehensions."""

from collections.abc import Callable
from functools import partial
from typing import Any

from twentyone.chapters.ch03a_recursion.processes import NO_BASE_CASE, linked, uses_none
from twentyone.chapters.trials import NoteTaker, Trial, by_trials
from twentyone.exercises import Mistake, built_on

Combine = Callable[[Any, Any], Any]


def _helpers(note: NoteTaker) -> dict[str, object]:
    return {"linked": linked, "link": lambda card, cards: (card, cards)}


def from_the_back(combine: Combine, start: Any, cards: Any) -> Any:
    return combine(cards[0], from_the_back(combine, start, cards[1])) if cards else start


def _from_the_front(combine: Combine, start: Any, cards: Any) -> Any:
    return _from_the_front(combine, combine(cards[0], start), cards[1]) if cards else start


def _until_unwanted(wanted: Callable[[int], bool], cards: Any) -> Any:
    return from_the_back(lambda card, kept: (card, kept) if wanted(card) else None, None, cards)


ACCUMULATE = by_trials(
    "accumulate(combine, start, cards)",
    [
        Trial("accumulate(max, 0, linked([]))", 0),
        Trial("accumulate(max, 5, linked([]))", 5),
        Trial("accumulate(max, 0, linked([4, 9, 2]))", 9),
        Trial("accumulate(lambda card, others: card * others, 1, linked([4, 9, 2]))", 72),
        Trial("accumulate(lambda card, others: 1 + others, 0, linked([4, 9, 2]))", 3),
        Trial("accumulate(link, None, linked([4, 9, 2]))", linked([4, 9, 2])),
    ],
    helpers=_helpers,
    asks="Write `accumulate(combine, start, cards)`, which combines the first card with what the "
    "rest accumulate to.",
    mistakes=[
        NO_BASE_CASE,
        uses_none("def accumulate(combine, start, cards): return max(start, sum(cards))"),
        Mistake(
            "linked cards for a number",
            "`combine` was handed linked cards where it needs a number. `rest(cards)` is the "
            "other cards themselves, and not yet what they accumulate to.",
            error="'>' not supported between instances of ('tuple' and 'int'|'int' and 'tuple')",
            example={"accumulate(combine, start, rest(cards))": "rest(cards)"},
        ),
        Mistake(
            "combines from the front",
            "Yours combines the first card with `start`. It is the last card that meets `start`; "
            "the first is combined with the result for all the others.",
            like=_from_the_front,
            credit=0.5,
        ),
        Mistake(
            "arguments of combine swapped",
            "`combine` takes the card first, and then the result for the other cards.",
            like=lambda combine, start, cards: from_the_back(
                lambda card, others: combine(others, card), start, cards
            ),
            credit=0.5,
        ),
    ],
    hints=[
        "Start from `total_of`. Which two things in it are about adding?",
        "Fill in the blanks.\n\ndef accumulate(combine, start, cards):\n    if cards is None:\n"
        "        return ___\n    return combine(___, accumulate(___, ___, ___))",
    ],
    wrong=[{"return start": "return 0"}],
)


def _not_a_combine(name: str) -> list[Mistake]:
    """Errors that show in `accumulate`, although the fault is in what it was handed."""
    return [
        Mistake(
            "two values for a function of one",
            "A function that takes one card was called with two values. `accumulate` calls its "
            "`combine` with two: a card, and the result for the other cards.",
            error=r"<lambda>\(\) takes 1 positional argument but 2",
            example=f"def {name}(f, cards): return accumulate(f, None, cards)",
        ),
        Mistake(
            "linked cards for a function",
            "Linked cards were called as if they were a function. The first argument of "
            "`accumulate` must be a function, which it will call for each card.",
            error="'tuple' object is not callable",
            example=f"def {name}(f, cards): return accumulate(link(1, None), None, cards)",
        ),
    ]


_MAP_CARDS = by_trials(
    "map_cards(change, cards)",
    [
        Trial("map_cards(lambda card: 15 + card, linked([4]))", linked([19])),
        Trial("map_cards(lambda card: 15 + card, linked([4, 9, 2]))", linked([19, 24, 17])),
        Trial("map_cards(lambda card: card % 2, linked([4, 9, 9]))", linked([0, 1, 1])),
        Trial("map_cards(lambda card: 15 + card, linked([]))", None),
    ],
    helpers=_helpers,
    asks="Write `map_cards(change, cards)`: linked cards, with `change(card)` for each card.",
    mistakes=[
        uses_none("def map_cards(change, cards): return [change(c) for c in cards]"),
        *_not_a_combine("map_cards"),
        Mistake(
            "ends in 0",
            "What should no cards at all give here? The result is linked cards, not a number.",
            like=lambda change, cards: from_the_back(lambda c, r: (change(c), r), 0, cards),
        ),
        Mistake(
            "comes out backwards",
            "`link` puts a card at the front, so the card that is linked last comes out first.",
            like=lambda change, cards: _from_the_front(lambda c, r: (change(c), r), None, cards),
            credit=0.5,
        ),
        Mistake(
            "changes only the first card",
            "The rest of the cards are linked on as they were. They need the same treatment.",
            like=lambda change, cards: (change(cards[0]), cards[1]) if cards else None,
        ),
    ],
    hints=[
        "`accumulate(link, None, cards)` makes a copy. What must happen to a card on its way in?",
        "Fill in the blanks.\n\ndef map_cards(change, cards):\n"
        "    return accumulate(lambda card, others: link(___, ___), ___, cards)",
    ],
    right=["def map_cards(f, c): return c and link(f(first(c)), map_cards(f, rest(c)))"],
)

_KEEP_CARDS = by_trials(
    "keep_cards(wanted, cards)",
    [
        Trial("keep_cards(lambda card: card > 5, linked([9]))", linked([9])),
        Trial("keep_cards(lambda card: card > 5, linked([4]))", None),
        Trial("keep_cards(lambda card: card > 5, linked([9, 5, 6, 6]))", linked([9, 6, 6])),
        Trial("keep_cards(lambda card: card < 5, linked([9, 4, 7, 2]))", linked([4, 2])),
        Trial("keep_cards(lambda card: card > 5, linked([]))", None),
    ],
    helpers=_helpers,
    asks="Write `keep_cards(wanted, cards)`: those linked cards for which `wanted(card)` is true.",
    mistakes=[
        uses_none("def keep_cards(wanted, cards): return [c for c in cards if wanted(c)]"),
        *_not_a_combine("keep_cards"),
        Mistake(
            "gives up at an unwanted card",
            "Leaving one card out must not lose the cards that come after it.",
            like=_until_unwanted,
        ),
    ],
    hints=[
        "The others have been sifted already. What is the result if this card is wanted, and "
        "what if it is not?",
        "Fill in the blanks.\n\ndef keep_cards(wanted, cards):\n    def combine(card, others):\n"
        "        if ___:\n            return link(___, ___)\n        return ___\n\n"
        "    return accumulate(combine, ___, cards)",
    ],
    wrong=[("gives `None`; it should give `(9, None)`", {"if wanted(card)": "if card == wanted"})],
)

MAP_CARDS, KEEP_CARDS = (
    built_on(exercise, [ACCUMULATE], {"accumulate": from_the_back})
    for exercise in (_MAP_CARDS, _KEEP_CARDS)
)


_PAIRS = [(a, b) for a in range(1, 11) for b in range(1, 11)]


def _busting_pairs(total: int, out_of: int) -> float:
    return sum(total + a + b > 21 for a, b in _PAIRS) / out_of


BUST_IN_TWO = by_trials(
    "bust_in_two(total)",
    [
        Trial(f"bust_in_two({total})", pairs / 100)
        for total, pairs in ((1, 0), (2, 1), (3, 3), (10, 45), (12, 64), (19, 99), (20, 100))
    ],
    asks="Write `bust_in_two(total)`: the chance that two more cards take this total over 21.",
    mistakes=[
        Mistake(
            "the same card twice",
            "Yours tries only the ten pairs of equal cards. Each card needs a `for` of its own.",
            like=lambda total: sum(total + 2 * card > 21 for card in range(1, 11)) / 10,
        ),
        Mistake(
            "adds up in place of counting",
            "Yours picks the right pairs, and adds up their cards. A chance needs to know only "
            "how many such pairs there are.",
            like=lambda total: sum(a + b for a, b in _PAIRS if total + a + b > 21) / 100,
        ),
        *(
            Mistake(
                "not a share of all the pairs",
                "Yours counts the right pairs. Out of how many pairs are they, in all?",
                like=partial(_busting_pairs, out_of=out_of),
            )
            for out_of in (1, 10, 20)
        ),
    ],
    hints=[
        "List the totals that the 100 pairs of cards lead to, keep those over 21, and count them.",
        "Fill in the blanks.\n\ndef bust_in_two(total):\n"
        "    ends = [___ for a in CARDS for b in CARDS]\n"
        "    busts = [end for end in ends if ___]\n    return ___ / ___",
    ],
    wrong=[
        {"end > 21": "end >= 21"},
        ("`len` needs a list", "def bust_in_two(total): return len(a for a in range(total))"),
    ],
)
