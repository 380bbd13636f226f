"""The shuffle in packets, judged by what every right answer does, whatever its luck.

The large decks yield some 160 packets from each half. That a right answer shows no packet of some
size among them, or the same sizes in every shuffle, has a chance below one in 10**12.
"""

from itertools import groupby, pairwise
from typing import Any

from twentyone import decks
from twentyone.chapters.ch05_shuffles.decks import Kind, as_deck, tuples_or_lists
from twentyone.chapters.ch05_shuffles.perfect import (
    CUT,
    HALF_A_CARD,
    SHORT_HALF,
    halves,
    shuffled_by,
)
from twentyone.chapters.trials import about
from twentyone.exercises import Exercise, Wrong, as_function, built_on, shown_deck, trying

_LARGE = [40] * 18 + [41] * 14
_SIZES = [10] * 4 + [7] * 4 + [3, 2, 1, 0] + _LARGE
_TWINS = [9, 2, 9, 9, 4, 2, 7, 7, 2, 9, 4, 4]


def _numbered(size: int) -> list[int]:
    return list(range(1, size + 1))


def _call(cards: list[int]) -> str:
    deck = f"tuple(range(1, {len(cards) + 1}))" if len(cards) > len(_TWINS) else tuple(cards)
    return f"`random_shuffle({deck})`"


def _case(number: int) -> str:
    """One deck is shuffled several times, and each time has a name of its own."""
    size = _SIZES[number]
    call, earlier = _call(_numbered(size)), _SIZES[:number].count(size)
    return f"{call}, in try {earlier + 1}" if earlier else call


def _observe(answer: Any, kind: Kind) -> dict[str, Any]:
    shuffle = as_function(answer, "deck")

    def shuffled(cards: list[int], case: str) -> list[Any]:
        trying(case)
        return as_deck(shuffled_by(shuffle, kind, cards), _call(cards))

    numbered = [shuffled(_numbered(size), _case(number)) for number, size in enumerate(_SIZES)]
    return {"numbered": numbered, "twins": shuffled(_TWINS, _call(_TWINS))}


def _gave(size: int, deck: list[Any]) -> str:
    """The start of a finding about one shuffle."""
    cards = ", ".join(map(str, deck[:45]))
    if len(deck) > 45:
        cards += ", ..."
    return f"From the cards 1 to {size}, yours made `({cards})`"


def _wrong_cards(size: int, deck: list[Any], large: list[list[int]]) -> str | Wrong | None:
    if any(isinstance(card, list) for card in deck):
        advice = (
            "A deck is flat. `append` adds a packet as one item; `extend` and `+` add its cards."
        )
        return Wrong(f"{_gave(size, deck)}.", None, "packets inside the deck", advice)
    if len(deck) == size and set(deck) == set(_numbered(size)):
        return None
    if not (lost := [card for card in _numbered(size) if card not in deck]):
        return f"{_gave(size, deck)}: {len(deck)} cards."
    case = f"{_gave(size, deck)}, without the {lost[0]}."
    if _varies(large) and all(map(_stops_with_a_half, _LARGE, large)):
        advice = "When one half is empty, the other may still hold cards. They follow as they are."
        return Wrong(case, None, "loses the rest when a half runs out", advice, credit=0.5)
    return case


def _varies(large: list[list[int]]) -> bool:
    """Does one deck come out in several ways? There are two sizes among the large ones."""
    return len(set(map(str, large))) > 2


def _stops_with_a_half(size: int, deck: list[int]) -> bool:
    """Does the deck hold all of one half and the start of the other, each in order?"""
    top, bottom = halves(_numbered(size))
    kept = sorted(deck, key=lambda card: card > len(top))
    return kept in (top + bottom[: len(deck) - len(top)], top[: len(deck) - len(bottom)] + bottom)


def _interleaves(deck: list[int], middle: int) -> bool:
    """Are the cards up to `middle` still in order, and the others too?"""
    return sorted(deck, key=lambda card: card > middle) == _numbered(len(deck))


def _wrong_order(size: int, deck: list[int], large: list[list[int]]) -> str | Wrong | None:
    top, bottom = halves(_numbered(size))
    if _interleaves(deck, len(top)):
        return None
    first, second = next(
        (a, b) for half in (top, bottom) for a, b in pairwise(half) if deck.index(a) > deck.index(b)
    )
    case = (
        f"{_gave(size, deck)}. The {first} and the {second} start in the same half, "
        f"so the {first} should still come first."
    )
    if not _varies(large):
        return case
    if all(_interleaves(other, len(other) // 2) for other in large):
        advice = "Cut as `cut` does: of an odd deck the top half is the larger."
        return Wrong(case, None, "the smaller half on top", advice, credit=0.75)
    if all(len(decks.rising_sequences(other)) <= 2 for other in large):
        advice = "Only the packets are random. The cut is the same as before, in the middle."
        return Wrong(case, None, "cuts off the middle", advice, credit=0.5)
    if sum(a - b == 1 for other in large for a, b in pairwise(other)) > 10 * len(large):
        advice = "Packets come off the top of a half, which is its start, and keep their order."
        return Wrong(case, None, "takes from the bottom", advice, credit=0.5)
    if any(len(decks.rising_sequences(other)) < 10 for other in large):
        return case
    advice = (
        "Hands cannot put cards in just any order, as `random.shuffle` and `random.sample` do. "
        "They only interleave two halves, each of which keeps its order."
    )
    return Wrong(case, None, "any permutation at all", advice)


def _packets(deck: list[int]) -> list[int]:
    """The sizes of the packets, but for the last, which is the rest of a half."""
    middle = (len(deck) + 1) // 2
    return [len(list(run)) for _, run in groupby(deck, lambda card: card > middle)][:-1]


def _wrong_packets(large: list[list[int]]) -> Wrong | None:
    if not _varies(large):
        return Wrong(
            "Given the same 40 cards again and again, yours always returns the same deck.",
            mistake="not random",
            advice="Draw each packet's size at random, inside the function, and do not seed the "
            "generator there.",
        )
    shuffles = [_packets(deck) for deck in large]
    if (most := max(size for packets in shuffles for size in packets)) > 5:
        case = f"Yours takes {most} cards in a row from one half, while the other still has cards."
        if most > 6:
            advice = (
                "The halves must take turns, and each turn must move 1 to 5 cards: never more, "
                "and never none, which would let the other half go twice."
            )
            return Wrong(case, None, "too many cards in a row", advice, credit=0.5)
        return Wrong(case, None, "off by one", "`random.randint` includes both ends.", credit=0.5)
    # The packet before the rest may have been short, so it tells nothing about the draws.
    return _wrong_draws([packets[:-1] for packets in shuffles])


def _wrong_draws(shuffles: list[list[int]]) -> Wrong | None:
    leading, following = [p[::2] for p in shuffles], [p[1::2] for p in shuffles]
    again = "a size used again", "Every packet needs a draw of its own.", 0.5
    if all(a[: len(b)] == b for a, b in zip(leading, following, strict=True)):
        return Wrong("In each turn, both halves give packets of the same size.", None, *again)
    for half in (leading, following):
        if all(len(set(packets)) <= 1 for packets in half):
            return Wrong("In each shuffle, all packets of a half have one size.", None, *again)
        if missing := set(range(1, 6)).difference(*half):
            return Wrong(
                f"In {len(half)} shuffles, a half never gives a packet of {min(missing)}.",
                mistake="off by one" if missing in ({1}, {5}) else "some sizes never come",
                advice="Packets hold 1 to 5 cards. `random.randint` includes its upper end; "
                "`range`, `randrange` and NumPy's functions leave it out.",
                credit=0.5,
            )
    return None


def _judge(seen: dict[str, Any]) -> str | Wrong | None:
    shuffles = list(zip(_SIZES, seen["numbered"], strict=True))
    large = [deck for size, deck in shuffles if size >= 40]
    for find_fault in (_wrong_cards, _wrong_order):
        for number, (size, deck) in enumerate(shuffles):
            if wrong := find_fault(size, deck, large):
                return about(_case(number), wrong)
    if sorted(seen["twins"]) != sorted(_TWINS):
        return Wrong(
            f"From {shown_deck(_TWINS)} "
            f"yours made {shown_deck(seen['twins'])}, which are other cards.",
            mistake="goes by the cards' values",
            advice="A shuffle moves cards by their places, without looking at them. A real deck "
            "has equal cards.",
            credit=0.5,
            tried=_call(_TWINS),
        )
    return _wrong_packets(large)


_DRAW, _CUT = "random.randint(1, 5)", "= cut(deck)"
RANDOM_SHUFFLE = Exercise(
    "random_shuffle",
    asks="Write `random_shuffle(deck)`: cut it, then take packets of 1 to 5 cards from each half "
    "in turn.",
    points=2,
    library=[decks.random_shuffle],
    observe=tuples_or_lists(_observe, _judge),
    judge=_judge,
    mistakes=[HALF_A_CARD, SHORT_HALF],
    hints=[
        "Keep three things: what is left of each half, and the new deck so far. One step moves one "
        "packet.",
        "A slice never complains: `half[:5]` of two cards is those two. If the halves swap names "
        "after each packet, one step serves both.",
        "Fill in the blanks.\n\ndef random_shuffle(deck):\n    this, other = cut(deck)\n"
        "    cards = []\n    while ___:\n        size = ___\n        cards.extend(___)\n"
        "        this, other = other, ___\n    return tuple(cards + list(___) + list(___))",
    ],
    wrong=[
        (
            "any permutation at all",
            "def random_shuffle(deck): return random.sample(deck, len(deck))",
        ),
        ("not random", {_DRAW: "3"}),
        ("loses the rest", {", *this, *other": ","}),
        ("without the", {"this[size:]": f"this[{_DRAW}:]"}),
        ("packets inside the deck", {"extend": "append"}),
        ("never gives a packet of 5", {"randint": "randrange"}),
        ("takes 6 cards in a row", {"1, 5": "1, 6"}),
        ("too many cards in a row", {"1, 5": "0, 5"}),
        ("a size used again", {_DRAW: "n", "cards = []": f"cards, n = [], {_DRAW}"}),
        ("by the cards' values", {"this[size:]": "[c for c in this if c not in cards]"}),
        ("smaller half on top", {_CUT: "= deck[: len(deck) // 2], deck[len(deck) // 2 :]"}),
        ("cuts off the middle", {_CUT: "= deck[: (k := deal())], deck[k:]"}),
        ("takes from the bottom", {"this[:size]": "this[:size][::-1]"}),
    ],
    right=[
        {_CUT: "= random.sample(cut(deck), 2)"},
        {_DRAW: "__import__('numpy').random.default_rng().integers(1, 6)"},
        {"1, 5": "1, min(5, len(this))"},
        ("not on a tuple", {"(*cards, *this, *other)": "cards + this + other"}),
    ],
)
RANDOM_SHUFFLE = built_on(RANDOM_SHUFFLE, [CUT], {"cut": decks.cut})
