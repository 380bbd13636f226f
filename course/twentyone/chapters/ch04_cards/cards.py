"""Cards, card sets, and dealing a card."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from itertools import product
from typing import Any

from twentyone.cards import SUITS
from twentyone.chapters.ch04_cards.parts import (
    CARD_LAYER,
    OTHER_FORMS,
    SELECTORS_SWAPPED,
    SET_LAYER,
    Face,
    Parts,
    barrier_remark,
    cards_as,
    in_words,
    observing,
)
from twentyone.chapters.trials import Trial, Trials
from twentyone.exercises import (
    Exercise,
    Mistake,
    Unfit,
    as_function,
    built_on,
    forgot_to_return,
    plain,
    shown,
    trying,
)

_FACES = [[value, suit] for value in range(1, 11) for suit in SUITS]
_EVERY_CARD = Trial(  # all are made before any is read, so cards that share their data show it
    "cards = [make_card(value, suit) for value in range(1, 11) for suit in SUITS]; "
    "[(card_value(card), card_suit(card)) for card in cards]",
    [tuple(face) for face in _FACES],
)

MAKE_CARD = Exercise(
    "make_card",
    asks="Write `make_card(value, suit)`, and its selectors `card_value(card)` and "
    "`card_suit(card)`.",
    needs=["card_suit", "card_value"],
    examples=Trials(
        [
            Trial("card_value(make_card(7, 'clubs'))", 7),
            Trial("card_suit(make_card(7, 'clubs'))", "clubs"),
            Trial("card_value(make_card(10, 'hearts'))", 10),
            Trial("card_suit(make_card(10, 'hearts'))", "hearts"),
            Trial("a = make_card(7, 'clubs'); b = make_card(2, 'spades'); card_value(a)", 7),
            _EVERY_CARD,
        ]
    ),
    mistakes=[
        Mistake(
            "selectors swapped",
            "Each selector takes out what the other should. Where did `make_card` put each part?",
            when=lambda results: results[-1] == [[suit, value] for value, suit in _FACES],
            credit=0.5,
            example=SELECTORS_SWAPPED,
        ),
        Mistake(
            "cards share their data",
            "Every card has become the last one made. Each call of `make_card` must build a new "
            "value, not fill in a global, a class attribute or a default argument.",
            when=lambda results: results[-1] == [_FACES[-1]] * len(_FACES),
            example="def make_card(value, suit, c=[]):\n    c[:] = value, suit\n    return c",
        ),
        Mistake(
            "a value of two digits",
            "Only the tens come out wrong. Written as text, 10 takes two characters.",
            when=lambda results: results[-1][:-4] == _FACES[:-4],
            credit=0.5,
            example=cards_as("f'{value}{suit}'", "int(card[0])", "card[1:]"),
        ),
        Mistake(
            "text for a number",
            "The value went in as a number, and must come out as one.",
            when=lambda results: results[-1] == [[str(value), suit] for value, suit in _FACES],
            credit=0.5,
            example={"return (value,": "return (str(value),"},
        ),
        Mistake(
            "another function's parameter",
            "A function cannot see the parameters of another. A selector is handed only the card, "
            "and must take its part out of that.",
            error="^NameError: name '(value|suit)'",
            example={"return card[0]": "return value"},
        ),
        Mistake(
            "a Python set",
            "Braces without colons make a `set`, which has no first and second.",
            error="'set' object is not subscriptable",
            example={"return (value, suit)": "return {value, suit}"},
        ),
    ],
    hints=[
        "The constructor packs two things into one value. Each selector takes one back out.",
        "A tuple will do, as it did for the hand in chapter 1. So will a dict.",
        "Fill in the blanks.\n\ndef make_card(value, suit):\n    return (___, ___)\n\n"
        "def card_value(card):\n    return card[___]\n\ndef card_suit(card):\n    return ___",
    ],
    wrong=[
        ("Your `card_value` takes", "def card_value(value, suit): return value"),
        {"return card[1]": "card[1]"},
    ],
    right=OTHER_FORMS[:-1],
)

_SEVEN, _TWO, _NINE = (7, "hearts"), (2, "clubs"), (9, "spades")
_SETS: list[list[Face]] = [[_SEVEN], [_SEVEN, _TWO, _NINE], [_SEVEN, _SEVEN], []]
_ADDITIONS = [([_SEVEN], _TWO), ([_SEVEN, _NINE], _SEVEN), ([], _NINE)]
_RIGHT = plain(
    {
        "made": _SETS,
        "new": [[*old, card] for old, card in _ADDITIONS],
        "old": [old for old, _ in _ADDITIONS],
    }
)


def _observe_sets(parts: Parts) -> dict[str, Any]:
    """What the card sets hold: those just made, the new ones after adding, and the old ones."""

    def make(faces: list[Face]) -> Any:
        return parts.call("make_card_set", [parts.card(face) for face in faces])

    made, new, old, read = [], [], [], partial(parts.faces, "card_set_cards")
    for faces in _SETS:
        trying(f"a card set made of {in_words(faces)}")
        made.append(make(faces))
    trying("`card_set_cards`")
    made = [read(card_set) for card_set in made]
    for faces, added in _ADDITIONS:
        trying(f"adding {in_words([added])} to a card set of {in_words(faces)}")
        card_set = make(faces)
        try:
            new.append(read(parts.call("card_set_add", card_set, parts.card(added))))
        except Unfit:
            if len(read(card_set)) == len(faces):
                raise
            new.append(read(card_set))  # it grew in place, which is the real fault
        old.append(read(card_set))
    return {"made": made, "new": new, "old": old}


def _each_set(test: Callable[[Any, Any], bool]) -> Callable[[Any], bool]:
    """A mistake, as a test of (what it holds, what it should hold) that every card set meets."""
    return lambda seen: all(all(map(test, seen[kind], _RIGHT[kind])) for kind in _RIGHT)


def _judge_sets(seen: dict[str, Any]) -> str | None:
    for faces, read in zip(_SETS, seen["made"], strict=True):
        if read != plain(faces):
            return f"A card set made of {in_words(faces)} gives back {in_words(read)}."
    for (faces, added), grown, old in zip(_ADDITIONS, seen["new"], seen["old"], strict=True):
        adding = f"After adding {in_words([added])} to a card set of {in_words(faces)}"
        if old != plain(faces):
            return f"{adding}, the old card set holds {in_words(old)}; it should be as it was."
        if grown != plain([*faces, added]):
            return (
                f"{adding}, the new one holds {in_words(grown)}; "
                f"it should hold {in_words([*faces, added])}."
            )
    return None


MAKE_CARD_SET = Exercise(
    "make_card_set",
    asks="Write `make_card_set(cards)`, `card_set_cards(card_set)` and "
    "`card_set_add(card_set, card)`.",
    **observing("make_card_set", SET_LAYER, _observe_sets),
    judge=_judge_sets,
    mistakes=[
        Mistake(
            "equal cards merged",
            "The deck is infinite, so the same card can come twice. A Python `set`, or the keys "
            "of a dict, keep only one.",
            when=_each_set(
                lambda held, right: (
                    held in (right, [c for i, c in enumerate(right) if c not in right[:i]])
                )
            ),
            example={"tuple(cards)": "tuple(dict.fromkeys(cards))"},
        ),
        Mistake(
            "changes the old card set",
            "`append` and `+=` change a list in place, for everyone who holds it, and `append` "
            "returns `None`. Build a new card set from the old cards and the new one.",
            when=lambda seen: seen == _RIGHT | {"old": _RIGHT["new"]},
            credit=0.5,
            example={"tuple(cards)": "list(cards)", "(*card_set, card)": "card_set.append(card)"},
        ),
        Mistake(
            "out of order",
            "The cards are all there, but they should come back in the order they went in, "
            "the newest last.",
            when=_each_set(lambda held, right: sorted(held) == sorted(right)),
            credit=0.5,
            example={"*card_set, card": "card, *card_set"},
        ),
        Mistake(
            "a card joined on as if it were a sequence",
            "`+` joins two lists or two tuples, and nothing else. To join one card on, put it "
            "inside one first. A tuple of one item is written `(item,)`, with the comma.",
            error="can only concatenate (list|tuple)",
            example={"(*card_set, card)": "list(card_set) + card"},
        ),
    ],
    hints=[
        "A card set only has to remember its cards in order. Which Python values do that?",
        "`card_set_add` can be written with the other two: take the cards out, and make a new "
        "card set of those and one more.",
        "Fill in the blanks.\n\ndef make_card_set(cards):\n    return tuple(___)\n\n"
        "def card_set_cards(card_set):\n    return list(___)\n\n"
        "def card_set_add(card_set, card):\n    return make_card_set(___ + [___])",
    ],
    wrong=[
        ("built on `make_card`", SELECTORS_SWAPPED),
        ("a Python `set`", {"list(card_set)": "set(card_set)"}),
        ("should give a list of cards", {"*card_set, card": "*card_set, *card"}),
        ("returns `None`", {"return tuple(cards)": "tuple(cards)"}),
    ],
    right=OTHER_FORMS,
)
MAKE_CARD_SET = built_on(MAKE_CARD_SET, [MAKE_CARD], CARD_LAYER)

# A fair dealer misses one of the 40 cards in this many deals less than once in a billion checks.
_DEALS = 5000
_SIGMAS = 7  # fair cards stray this far from their share less than once in 10**9 checks


def _observe_deals(answer: Any, card_suit: Any, card_value: Any, make_card: Any) -> list[Any]:
    """Each different card that was dealt, and how often."""
    deal_card = as_function(answer)
    trying("`deal_card()`")
    dealt: Counter[tuple[Any, Any]] = Counter()
    for _ in range(_DEALS):
        if (card := deal_card()) is None:
            raise forgot_to_return("`deal_card()`")
        try:
            dealt[card_value(card), card_suit(card)] += 1
        except Exception:
            raise Unfit(
                "`deal_card()` gives something that is no card of a value and a suit.",
                "not a card",
                "Pick one number and one suit, and hand both to `make_card`. (`random.choices` "
                "and `random.sample` give lists; `random.choice` gives one item.)",
            ) from None
    return sorted(
        ({"value": plain(v), "suit": plain(s), "times": n} for (v, s), n in dealt.items()), key=str
    )


def _times(dealt: list[Any], part: str, option: object) -> int:
    return sum(card["times"] for card in dealt if card[part] == option)


def _deals(dealt: list[Any], *values: Iterable[int]) -> bool:
    """Are they the cards of all suits, with one of these ranges of values?"""
    faces = {(card["value"], card["suit"]) for card in dealt}
    return any(faces == set(product(some, SUITS)) for some in values)


def _judge_deals(dealt: list[Any]) -> str | None:
    faces = [[card["value"], card["suit"]] for card in dealt]
    for value, suit in faces:
        if [value, suit] not in _FACES:
            return (
                f"`deal_card()` deals a card of value {shown(value)} and suit {shown(suit)}. "
                "Values run from 1 to 10, and the suits are in `SUITS`."
            )
    if missing := sorted(face for face in _FACES if face not in faces):
        return f"In {_DEALS:,} deals, `deal_card()` never deals {in_words(missing[:1])}."
    for part, options in (("value", range(10, 0, -1)), ("suit", SUITS)):
        fair = _DEALS / len(options)
        for option in options:
            excess = _times(dealt, part, option) - fair
            if abs(excess) > _SIGMAS * (fair * (1 - fair / _DEALS)) ** 0.5:
                return (
                    f"Of {_DEALS:,} cards, far {'more' if excess > 0 else 'fewer'} than one in "
                    f"{len(options)} have the {part} {shown(option)}. "
                    f"All {part}s should be equally likely."
                )
    return None


DEAL_CARD = Exercise(
    "deal_card",
    asks="Write `deal_card()`, which deals a card of random value and suit.",
    needs=["card_suit", "card_value", "make_card"],
    observe=_observe_deals,
    judge=_judge_deals,
    mistakes=[
        Mistake(
            "not random",
            "It is the same card every time. Choose inside the function, anew in each call, "
            "and do not seed the generator there.",
            when=lambda dealt: len(dealt) == 1,
            example="deal_card = lambda value=deal(): make_card(value, 'clubs')",
        ),
        Mistake(
            "off by one",
            "`random.randint` includes both of its ends; `range` and `randrange` leave out the "
            "upper one.",
            when=lambda dealt: _deals(dealt, range(10), range(11), range(1, 10), range(1, 12)),
            credit=0.5,
            example={"deal()": "random.randrange(1, 10)"},
        ),
        Mistake(
            "only the two ends",
            "Yours deals only 1s and 10s. `random.choice` picks one of the items that it is "
            "given, and never a number between them.",
            when=lambda dealt: _deals(dealt, (1, 10)),
            example={"deal()": "random.choice((1, 10))"},
        ),
        Mistake(
            "several arguments for choice",
            "`random.choice` takes one argument: a list or a tuple of all that it may pick.",
            error=r"choice\(\) takes 2 positional",
            example={"deal()": "random.choice(1, 10)"},
        ),
        Mistake(
            "a suit left out",
            "Choose the suit at random from all of `SUITS`.",
            when=lambda dealt: (
                len(dealt) in (10, 20, 30)
                and {card["value"] for card in dealt} == set(range(1, 11))
                and {card["suit"] for card in dealt} < set(SUITS)
            ),
            credit=0.5,
            example={"SUITS)": "SUITS[:3])"},
        ),
        Mistake(
            "face cards",
            "This deck has no jacks, queens or kings. They arrive in chapter 5.",
            when=lambda dealt: (
                _deals(dealt, range(1, 14))
                or (
                    _deals(dealt, range(1, 11))
                    and 0.27 < _times(dealt, "value", 10) / _DEALS < 0.35
                )
            ),
            credit=0.5,
            example={"deal()": "min(10, random.randint(1, 13))"},
        ),
    ],
    hints=[
        "The old `deal()` still gives a random value. What is missing is a suit.",
        "`random.choice` picks one item of a sequence. Then let the constructor build the card.",
        "Fill in the blanks.\n\ndef deal_card():\n    return ___(___, random.choice(___))",
    ],
    wrong=[
        ("no card", "def deal_card(): return deal()"),
        ("suits should be equally likely", {"random.choice(SUITS)": "SUITS[deal() % 4]"}),
        ("values should be equally likely", {"deal()": "round(random.uniform(1, 10))"}),
    ],
    right=[*OTHER_FORMS, ("abstraction barrier", {"make_card(deal": "(deal"})],
)
DEAL_CARD = built_on(DEAL_CARD, [MAKE_CARD], CARD_LAYER, barrier_remark("cards"))
