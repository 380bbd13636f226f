"""One game, played from a deck."""

from collections.abc import Callable
from itertools import accumulate
from typing import Any, NamedTuple

from twentyone import finite
from twentyone.chapters.ch05_shuffles.decks import Kind, tuples_or_lists
from twentyone.chapters.ch06_finite_deck.hand import PLAY_HAND_FINITE
from twentyone.chapters.ch06_finite_deck.rigged import ERRORS, Watched, pair_from, wrong_only_by
from twentyone.exercises import Exercise, Mistake, as_function, built_on, shown_deck, trying


class _DealtGame(NamedTuple):
    deck: list[int]
    story: str
    result: int
    rest: list[int]
    limits: tuple[int, int] = (17, 16)

    def __str__(self) -> str:
        player, house = self.limits
        return f"`twenty_one_finite(stop_at({player}), stop_at({house}), {tuple(self.deck)})`"

    def complaint(self, seen: dict[str, Any]) -> str | None:
        if seen["pair"] != (right := [self.result, self.rest]):
            pair = shown_deck(seen["pair"])
            return f"{self.story}. Yours returns {pair}; it should return {shown_deck(right)}."
        for seat, up_card in zip(("player", "house"), self.deck, strict=False):
            if others := [card for card in seen[seat]["up_cards"] if card != up_card]:
                return (
                    f"yours shows the {seat} {shown_deck(others[0])} as the opponent's up card; "
                    f"it is the {up_card}."
                )
        return None


_GAMES = {
    "win": _DealtGame([9, 10, 8, 7, 2, 3], "the player has 10 + 8, the house 9 + 7", 1, [2, 3]),
    "loss": _DealtGame([10, 9, 8, 9, 2], "the player has 9 + 8, the house 10 + 9", 0, [2]),
    "win by one": _DealtGame([10, 10, 8, 7, 2], "the player has 18, the house 17", 1, [2]),
    "tie": _DealtGame([10, 9, 8, 7, 2], "both have 17", 0, [2]),
    "player bust": _DealtGame([9, 10, 5, 8, 7, 2], "the player goes bust on 10 + 5 + 8", 0, [7, 2]),
    "house bust": _DealtGame([10, 9, 8, 5, 9, 2], "the house goes bust on 10 + 5 + 9", 1, [2]),
    "player 21": _DealtGame([10, 10, 5, 6, 9, 2], "the player has 21, the house 19", 1, [2]),
    "house 21": _DealtGame([10, 10, 8, 5, 6, 2], "the player has 18, the house 21", 0, [2]),
    "player 22": _DealtGame([9, 10, 5, 7, 8, 2], "the player goes bust on 10 + 5 + 7", 0, [8, 2]),
    "house 22": _DealtGame([10, 9, 8, 5, 7, 2], "the house goes bust on 10 + 5 + 7", 1, [2]),
    "player runs out": _DealtGame([9, 10, 2], "the player needs a card and none is left", 1, []),
    "house runs out": _DealtGame([10, 9, 8, 2], "the house needs a card and none is left", 1, []),
    "one card": _DealtGame([7], "there is no first card for the player", 1, []),
    "last card": _DealtGame([10, 9, 8, 9], "the last card gives the house 19 against 17", 0, []),
    "last card busts": _DealtGame([9, 10, 5, 8], "the last card busts the player", 0, []),
    "two cards": _DealtGame([9, 5], "both stay, the house on 9 and the player on 5", 0, [], (1, 1)),
}


def _observe(answer: Any, kind: Kind) -> dict[str, Any]:
    twenty_one = as_function(answer, "player", "house", "deck")

    def play(game: _DealtGame) -> dict[str, Any]:
        player, house = map(Watched, game.limits)
        trying(str(game))
        pair = pair_from(
            lambda deck: twenty_one(player, house, deck),
            game.deck,
            kind,
            "the result and the rest of the deck",
        )
        return {"pair": pair, "player": player.questions(), "house": house.questions()}

    return {name: play(game) for name, game in _GAMES.items()}


def _judge(seen: dict[str, Any]) -> str | None:
    for name, game in _GAMES.items():
        if complaint := game.complaint(seen[name]):
            return f"In {game}, {complaint}"
    return None


def _returns(test: Callable[[_DealtGame, Any, Any], object]) -> Callable[[Any], bool]:
    """A mistake that shows in (the game, the result returned, the deck returned)."""
    return wrong_only_by(_GAMES, lambda game, seen: test(game, *seen["pair"]))


def _starts(**places: tuple[int, ...]) -> Callable[[Any], bool]:
    """A mistake by which a seat's first cards always come from these places of the deck."""

    def fits(seen: dict[str, Any], seat: str) -> bool:
        games = [
            game for game in _GAMES if len(_GAMES[game].deck) > 4 and seen[game][seat]["totals"]
        ]
        return bool(games) and all(
            seen[game][seat]["totals"][: len(places[seat])]
            == [*accumulate(_GAMES[game].deck[place] for place in places[seat])]
            for game in games
        )

    return lambda seen: all(fits(seen, seat) for seat in places)


_BUST = "if hand_total(player_hand) > 21:"
_HOUSE = "house_hand, deck = play_hand_finite(house, house_hand, hand_up_card(player_hand), deck)"
_PLAYER = "player_hand, deck = play"


TWENTY_ONE_FINITE = Exercise(
    "twenty_one_finite",
    asks="Write `twenty_one_finite(player, house, deck)`, which returns 1 or 0 and the rest of the "
    "deck. If the deck runs out, the player wins.",
    points=2,
    library=[finite.twenty_one_finite, finite.deck_games],
    observe=tuples_or_lists(_observe, _judge),
    judge=_judge,
    mistakes=[
        Mistake(
            "pair swapped",
            "The result comes first, the deck second.",
            when=_returns(lambda game, rest, result: (result, rest) == (game.result, game.rest)),
            credit=0.5,
            example={"return 0, deck": "return deck, 0"},
        ),
        Mistake(
            "the first cards stay on the deck",
            "Each seat's first card must leave the deck before anyone hits.",
            when=lambda seen: _starts(player=(1, 0))(seen) or _starts(player=(1, 1))(seen),
            example={"player_hand, deck = make": "player_hand, rest = make"},
        ),
        Mistake(
            "the player is dealt first",
            "As in `twenty_one`, the top card is the house's and the second is the player's.",
            when=_starts(player=(0, 2), house=(1,)),
            credit=0.5,
            example={_PLAYER: f"house_hand, player_hand = player_hand, house_hand; {_PLAYER}"},
        ),
        Mistake(
            "the house starts on the deck the player started on",
            "So it is dealt the very cards that the player took. It should start where the player "
            "stopped: on the deck that `play_hand_finite` returned.",
            when=_starts(player=(1, 2), house=(0, 2)),
            credit=0.5,
            example={_PLAYER: "player_hand, rest = play"},
        ),
        Mistake(
            "the house plays first",
            "The house gets the first card, but the player plays first.",
            when=lambda seen: (
                _starts(house=(0, 2))(seen) and seen["win"]["player"]["totals"] == [10, 17]
            ),
            credit=0.5,
            example={
                _HOUSE: "",
                _PLAYER: f"{_HOUSE}\n    if not house_hand: return 1, ()\n    {_PLAYER}",
            },
        ),
        Mistake(
            "keeps a lone card",
            "One card is too few for the deal, so the deck has run out. The rest of a deck that "
            "has run out is empty, or the next game would start on the same card.",
            when=_returns(
                lambda game, result, rest: result == 1 and rest == game.deck and len(rest) == 1
            ),
            credit=0.5,
            example={"return 1, ()": "return 1, deck"},
        ),
        Mistake(
            "returns an old deck",
            "Cards that were played are still in the deck you return. Return the newest one.",
            when=_returns(
                lambda game, result, rest: (
                    result == game.result
                    and len(rest) > len(game.rest)
                    and rest == game.deck[-len(rest) :]
                )
            ),
            credit=0.5,
            example={"house_hand, deck = play": "house_hand, rest = play"},
        ),
        Mistake(
            "the wrong up card",
            "Each seat sees the other's first card, as a number, and nothing more.",
            when=_returns(lambda game, result, rest: (result, rest) == (game.result, game.rest)),
            credit=0.5,
            example={"hand_up_card(player_hand)": "hand_total(player_hand)"},
        ),
        Mistake(
            "a tie goes to the player",
            "The player wins only with a higher total.",
            when=_returns(lambda game, result, rest: game == _GAMES["tie"] and rest == game.rest),
            credit=0.75,
            example={"> hand_total": ">= hand_total"},
        ),
        Mistake(
            "the house plays after a bust",
            "When the player is bust the game is over, and the house takes no cards.",
            when=wrong_only_by(
                _GAMES,
                lambda game, seen: (
                    "bust" in game.story and seen["house"]["totals"] and not game.result
                ),
            ),
            credit=0.5,
            example={_BUST: "if False:", "(1 if": "(1 if 21 >="},
        ),
        Mistake(
            "a bust throws the rest of the deck away",
            "A bust ends the game, not the deck. The next game needs the cards that are left.",
            when=_returns(
                lambda game, result, rest: (
                    "bust" in game.story and (result, rest) == (game.result, [])
                )
            ),
            credit=0.5,
            example={"return 0, deck": "return 0, ()"},
        ),
        Mistake(
            "a bust goes unnoticed",
            "A total over 21 loses, however high it is.",
            when=_returns(
                lambda game, result, rest: "bust" in game.story and result == 1 - game.result
            ),
            credit=0.5,
            example={" or hand_total(house_hand) > 21": ""},
        ),
        Mistake(
            "off by one",
            "Exactly 21 is no bust.",
            when=_returns(
                lambda game, result, rest: "21" in game.story and result == 1 - game.result
            ),
            credit=0.75,
            example={_BUST: _BUST.replace(">", ">=")},
        ),
        Mistake(
            "running out is no win",
            "Whoever needs the missing card, the game goes to the player, and the deck is empty.",
            when=_returns(lambda game, result, rest: game.result and not game.rest),
            credit=0.5,
            example={"return 1, ()": "return 0, ()"},
        ),
        Mistake(
            "runs out too soon",
            "A game may use the very last card and still be finished. The deck has run out only "
            "when a card is needed and none is left: when a hand comes back as `None`.",
            when=_returns(lambda game, result, rest: result == 1 and rest == game.rest == []),
            credit=0.75,
            example={"house_hand is None": "not deck"},
        ),
        Mistake(
            "a hand that ran out is used",
            "When the deck runs out, `play_hand_finite` gives `None` for the hand. Test for that "
            "after each seat's turn, before you ask for a total.",
            error="'NoneType' object is not subscriptable",
            example={"house_hand is None or ": ""},
        ),
        *ERRORS,
    ],
    hints=[
        "Start from a copy of `twenty_one`. Each step takes a deck, and leaves a shorter one for "
        "the next step.",
        "The deck can run out in three places: at the first two cards, in the player's turn and in "
        "the house's. Writing `hand, deck = ...` makes sure that an old deck is never used again.",
        "Fill in the blanks.\n\ndef twenty_one_finite(player, house, deck):\n    if ___:\n"
        "        return 1, ()\n    house_hand, player_hand, deck = ___, ___, deck[2:]\n"
        "    player_hand, deck = play_hand_finite(___)\n    if player_hand is None:\n"
        "        return ___\n    if ___:\n        return 0, deck\n"
        "    ___  # the same for the house, then compare",
    ],
    wrong=[
        ("built on `play_hand_finite`", {"return hand, deck": "return hand, ()"}),
        ("should return a pair", {"return 0, deck": "return 0"}),
        ("a tuple used as a number", {_PLAYER: "player_hand = play"}),
        {"> hand_total": "> 1 + hand_total"},
        {_BUST: _BUST.replace("21", "22")},
    ],
    right=["from twentyone.finite import play_hand_finite", {"(1 if": "(True if"}],
)
TWENTY_ONE_FINITE = built_on(
    TWENTY_ONE_FINITE, [PLAY_HAND_FINITE], {"play_hand_finite": finite.play_hand_finite}
)
