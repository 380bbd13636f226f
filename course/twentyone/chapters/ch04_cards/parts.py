"""The chapter's functions, layer by layer, and how a check uses a student's versions of them.

Each layer here is a right answer that keeps its data sealed, so that code which reaches through
an abstraction barrier cannot work with it.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from twentyone.checking.personal.variants import listed
from twentyone.exercises import Unfit, as_function, forgot_to_return, plain, printed, shown, trying
from twentyone.tabulation.situations import a_card

Functions = Mapping[str, Callable[..., Any]]
Face = tuple[int, str]  # what a card shows: its value and its suit


@dataclass(frozen=True)
class _Sealed:
    _contents: tuple[Any, ...]


def _make_hand(up_card: _Sealed, card_set: _Sealed) -> _Sealed:
    """The card set may hold the up card, or only the cards that came after it."""
    cards = card_set._contents
    return _Sealed(cards if cards and cards[0] is up_card else (up_card, *cards))


def _hand_cards(hand: _Sealed) -> list[_Sealed]:
    return list(hand._contents)


CARD_LAYER: Functions = {
    "make_card": lambda value, suit: _Sealed((value, suit)),
    "card_value": lambda card: card._contents[0],
    "card_suit": lambda card: card._contents[1],
}
SET_LAYER: Functions = {
    **CARD_LAYER,
    "make_card_set": lambda cards: _Sealed(tuple(cards)),
    "card_set_cards": lambda card_set: list(card_set._contents),
    "card_set_add": lambda card_set, card: _Sealed((*card_set._contents, card)),
}
HAND_LAYER: Functions = {
    **SET_LAYER,
    "make_hand": _make_hand,
    "hand_up_card": lambda hand: _hand_cards(hand)[0]._contents[0],
    "hand_cards": _hand_cards,
    "hand_total": lambda hand: sum(card._contents[0] for card in _hand_cards(hand)),
}
ALL_LAYERS: Functions = {
    **HAND_LAYER,
    "make_new_hand": lambda first_card: _Sealed((first_card,)),
    "hand_add_card": lambda hand, card: _Sealed((*hand._contents, card)),
}


def barrier_remark(things: str) -> str:
    return (
        f"Yours reaches through an abstraction barrier: it depends on how {things} are stored. "
        "Use only their constructors and selectors. Then it will still work if you store them in "
        "another way."
    )


def in_words(faces: Iterable[Sequence[Any]]) -> str:
    """'the 7 of hearts and the 5 of clubs'."""
    return listed([f"the {value} of {suit}" for value, suit in faces] or ["no cards"], "and")


def against(faces: Iterable[Sequence[Any]], opponent_up_card: int) -> str:
    return f"holding {in_words(faces)} against {a_card(opponent_up_card)}"


class Parts:
    """A student's functions by name, and what a check builds and reads with them."""

    def __init__(self, functions: Functions) -> None:
        self.functions = functions
        for name, answer in functions.items():
            if not callable(answer):
                as_function(answer, *_parameters(name), what=f"`{name}`")

    def call(self, name: str, *arguments: Any) -> Any:
        try:
            result = self.functions[name](*arguments)
        except TypeError:
            as_function(self.functions[name], *_parameters(name), what=f"Your `{name}`")
            raise
        if result is None and (name, arguments) != ("make_card_set", ([],)):  # None may be "empty"
            raise forgot_to_return(f"Your `{name}`")
        printed()
        return result

    def card(self, face: Face) -> Any:
        return self.call("make_card", *face)

    def face(self, card: Any) -> list[Any]:
        return [plain(self.call("card_value", card)), plain(self.call("card_suit", card))]

    def faces(self, selector: str, holder: Any) -> list[list[Any]]:
        """The cards that `card_set_cards` or `hand_cards` finds in a card set or a hand."""
        cards = self.call(selector, holder)
        if isinstance(cards, set | frozenset):
            raise Unfit(
                f"Your `{selector}` gives a Python `set`; it should give a list or a tuple.",
                "a Python set",
                "A `set` forgets the order of its cards, and keeps only one of two equal ones.",
            )
        try:
            if not isinstance(cards, Sequence):
                raise TypeError
            return [self.face(card) for card in cards]
        except (TypeError, AttributeError, LookupError, ValueError):
            raise Unfit(
                f"Your `{selector}` gives {shown(cards)}; it should give a list of cards.",
                "not a list of cards",
                "Each item should be one whole card, as `make_card` made it. Look for a card "
                "that was taken apart by `+` or `*`, or for a list inside the list.",
            ) from None

    def hand(self, faces: Sequence[Face]) -> Any:
        """A hand that was dealt these cards one by one, as the engine would."""
        trying(f"a hand dealt {in_words(faces)}")
        hand = self.call("make_new_hand", self.card(faces[0]))
        for face in faces[1:]:
            hand = self.call("hand_add_card", hand, self.card(face))
        return hand

    def described(self, hand: Any) -> dict[str, Any]:
        """All that the selectors say about a hand."""
        return {
            "up": plain(self.call("hand_up_card", hand)),
            "cards": self.faces("hand_cards", hand),
            "total": plain(self.call("hand_total", hand)),
        }


def _parameters(name: str) -> tuple[str, ...]:
    if name not in ALL_LAYERS:
        return ()
    code = ALL_LAYERS[name].__code__
    return code.co_varnames[: code.co_argcount]


def observing(name: str, layer: Functions, observe: Callable[[Parts], Any]) -> dict[str, Any]:
    """The `needs` and `observe` of an exercise that is seen, with all of this layer, as Parts."""
    needs = [other for other in reversed(list(layer)) if other != name]  # the nearest first
    return {
        "needs": needs,
        "observe": lambda *answers: observe(Parts(dict(zip([name, *needs], answers, strict=True)))),
    }


def cards_as(made: str, value: str, suit: str) -> dict[str, str]:
    """For the tests: the change to the worked answer that stores a card in another way."""
    return {"return (value, suit)": f"return {made}", "card[0]": value, "card[1]": suit}


SELECTORS_SWAPPED = cards_as("suit, value", "card[-2]", "card[-1]")
NESTED_PAIRS = {
    "tuple(cards)": "(cards[0], make_card_set(cards[1:])) if cards else None",
    "list(card_set)": "[card_set[0], *card_set_cards(card_set[1])] if card_set else []",
    "(*card_set, card)": "make_card_set([*card_set_cards(card_set), card])",
}
OTHER_FORMS = [  # every exercise must pass with each of these underneath
    cards_as("{'v': value, 's': suit}", "card['v']", "card['s']"),
    cards_as("f'{value} {suit}'", "int(card[:2])", "card.split()[1]"),
    cards_as("lambda pick: pick(value, suit)", "card(lambda v, s: v)", "card(lambda v, s: s)"),
    cards_as("10 * SUITS.index(suit) + value - 1", "card % 10 + 1", "SUITS[card // 10]"),
    NESTED_PAIRS,
]
