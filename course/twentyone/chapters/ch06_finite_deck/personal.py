"""Three games for each student to rig: a win on totals, a player's bust and a house's bust."""

from typing import Any

from twentyone.chapters.ch05_shuffles.personal import observe_cards
from twentyone.checking.personal.variants import Dice, Personal, Variant
from twentyone.exercises import Exercise, Mistake, Unfit
from twentyone.finite import play_hand_finite
from twentyone.game import hand_total, make_new_hand
from twentyone.strategies import stop_at

_PLAYER, _HOUSE = 16, 17  # where each stops
_FACTS = ("the house shows", "the player shows", "the player ends on", "the house ends on")

RiggedGame = list[int]  # the four facts; a house that need not play ends on its up card


def _observe(answer: Any) -> dict[str, Any]:
    """The facts of three games, as far as the deck lasts, and how many cards are left."""
    deck, facts = tuple(observe_cards(answer)), list[int]()
    if odd := [card for card in deck if not 1 <= card <= 10]:
        raise Unfit(f"Yours holds the card {odd[0]}. Cards go from 1 to 10.")
    while len(facts) < 3 * len(_FACTS) and len(deck) >= 2:
        house, player = deck[:2]
        facts += [house, player]
        hand, deck = play_hand_finite(stop_at(_PLAYER), make_new_hand(player), house, deck[2:])
        if hand:
            facts.append(hand_total(hand))
            stop = _HOUSE if hand_total(hand) <= 21 else 0  # after a bust it takes no card
            hand, deck = play_hand_finite(stop_at(stop), make_new_hand(house), player, deck)
            if hand:
                facts.append(hand_total(hand))
    return {"facts": facts, "left": len(deck)}


def _cards(up_card: int, total: int, stop: int) -> list[int]:
    """Cards that take a hand to just below where it stops, and from there to this total."""
    gap = stop - 1 - up_card
    return [*([10, gap - 10] if gap > 10 else [gap]), total - (stop - 1)]


def _dealt(house: int, player: int, player_total: int, house_total: int) -> list[int]:
    for_house = _cards(house, house_total, _HOUSE) if player_total <= 21 else []
    return [house, player, *_cards(player, player_total, _PLAYER), *for_house]


def _draw_game(dice: Dice, bust: str) -> RiggedGame:
    house, player = dice.several(range(1, 11), 2)
    if bust == "player":
        return [house, player, dice.pick(range(22, 26)), house]
    if bust == "house":
        return [house, player, dice.pick(range(16, 22)), dice.pick(range(22, 27))]
    return [house, player, *sorted(dice.several(range(17, 22), 2), reverse=True)]


def _draw(dice: Dice) -> Variant:
    games = [_draw_game(dice, bust) for bust in dice.several(("nobody", "player", "house"), 3)]
    right = [fact for game in games for fact in game]

    def judge(seen: dict[str, Any]) -> str | None:
        for place, should in enumerate(right):
            game, fact = divmod(place, len(_FACTS))
            if place >= len(seen["facts"]):
                return f"Your deck runs out before game {game + 1} is over."
            if (yours := seen["facts"][place]) != should:
                return f"In game {game + 1}, {_FACTS[fact]} {yours}; that should be {should}."
        left = seen["left"]
        return f"The three games are right, but leave {left} of your cards over." if left else None

    exercise = Exercise(
        "rigged_deck",
        asks="Set `rigged_deck` to a deck on which the three games go as your table says.",
        points=2,
        observe=_observe,
        judge=judge,
        mistakes=[
            Mistake(
                "cards left over",
                "The deck should end with the last card that the third game takes.",
                when=lambda seen: seen["facts"] == right,
                credit=0.5,
            ),
        ],
        hints=[
            "Read your `twenty_one_finite`. Who gets the first card, who the second, and who "
            "draws after that? Rig one game, check, and go on to the next.",
            "A hand goes on drawing until it reaches its limit, so only its last card may take it "
            "there. After a player's bust, the very next card begins a new game.",
        ],
    )
    rows = (
        f"| {number} | {house} | {player} | {total} | {other if total <= 21 else 'need not play'} |"
        for number, (house, player, total, other) in enumerate(games, 1)
    )
    statement = (
        "| Game | The house shows | The player shows | The player ends on | The house ends on |\n"
        "|---|---|---|---|---|\n" + "\n".join(rows) + "\n\n**Exercise.** The player follows "
        f"`stop_at({_PLAYER})` and the house `stop_at({_HOUSE})`. Set `rigged_deck` to a tuple of "
        "cards on which `play_deck` plays exactly these three games, with no card left over. You "
        "may use each of 1 to 10 as often as you like."
    )
    deck = tuple(card for game in games for card in _dealt(*game))
    return Variant(
        exercise, statement, f"rigged_deck = {deck}  # SOLUTION", {"facts": right, "left": 0}
    )


PERSONAL = Personal(
    "rigged_deck",
    _draw,
    "## A rigged evening\n\nThe deck alone decides what happens. So Alyssa, who is making a film "
    "about Louis, can write the games into her script, and ask you for a deck to match.",
)
