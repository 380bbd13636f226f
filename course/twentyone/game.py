"""The game of twenty-one, after the MIT 6.001 assignment of that name."""

import random
from collections.abc import Callable

Hand = tuple[int, int]
Strategy = Callable[[Hand, int], bool]  # (hand, opponent's up card) -> another card?
Deal = Callable[[], int]


def make_hand(up_card: int, total: int) -> Hand:
    """A hand is two numbers: the card that everyone can see, and the total."""
    return (up_card, total)


def hand_up_card(hand: Hand) -> int:
    return hand[0]


def hand_total(hand: Hand) -> int:
    return hand[1]


def make_new_hand(first_card: int) -> Hand:
    return make_hand(first_card, first_card)


def hand_add_card(hand: Hand, card: int) -> Hand:
    """A new hand with one more card. The old hand stays as it was."""
    return make_hand(hand_up_card(hand), hand_total(hand) + card)


def deal() -> int:
    """A card from an infinite deck: 1 to 10, all equally likely."""
    return random.randint(1, 10)


def play_hand(strategy: Strategy, hand: Hand, opponent_up_card: int, deal: Deal = deal) -> Hand:
    """Take cards until the strategy stays or the hand is bust. Return the final hand."""
    if hand_total(hand) > 21:
        return hand
    if strategy(hand, opponent_up_card):
        return play_hand(strategy, hand_add_card(hand, deal()), opponent_up_card, deal)
    return hand


def twenty_one(player_strategy: Strategy, house_strategy: Strategy, deal: Deal = deal) -> int:
    """Play one game. Return 1 if the player wins and 0 if the house does."""
    house = make_new_hand(deal())
    player = play_hand(player_strategy, make_new_hand(deal()), hand_up_card(house), deal)
    if hand_total(player) > 21:
        return 0
    house = play_hand(house_strategy, house, hand_up_card(player), deal)
    if hand_total(house) > 21:
        return 1
    return 1 if hand_total(player) > hand_total(house) else 0


def stupid_strategy(hand: Hand, opponent_up_card: int) -> bool:
    """Hit whenever the opponent shows more than 5."""
    return opponent_up_card > 5


def ask_hit(hand: Hand, opponent_up_card: int) -> bool:
    """The strategy that is a person: show the situation, and ask."""
    return user_says_y(f"Opponent shows {opponent_up_card}. Your total is {hand_total(hand)}. Hit?")


def user_says_y(question: str) -> bool:
    answer = input(f"{question} (y/n) ").strip().lower()
    if answer in ("y", "yes", "n", "no"):
        return answer in ("y", "yes")
    print("Please type y or n.")
    return user_says_y(question)
