"""Twenty-one from a deck that runs out. The deck goes in as an argument; what is left comes out."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from twentyone.decks import Deck, rest_of_deck, top_card
from twentyone.game import Hand, Strategy, hand_add_card, hand_total, hand_up_card, make_new_hand

__all__ = [
    "Counter",
    "Game",
    "deck_games",
    "play_deck",
    "play_deck_counting",
    "play_hand_finite",
    "twenty_one_finite",
]

Counter = Callable[[Deck], Strategy]  # the unseen cards, sorted -> the strategy for the next game


class Game(NamedTuple):
    """How one game ended."""

    result: int  # 1 if the player won, 0 if the house did
    rest: Deck
    ran_out: bool = False  # a card was needed and none was left: a free win for the player


_FREE_WIN = Game(1, (), ran_out=True)


def play_hand_finite(
    strategy: Strategy, hand: Hand, opponent_up_card: int, deck: Sequence[int]
) -> tuple[Hand | None, Deck]:
    """The final hand and the rest of the deck; (None, ()) if a card is needed and none is left."""
    if hand_total(hand) > 21 or not strategy(hand, opponent_up_card):
        return hand, tuple(deck)
    if len(deck) == 0:
        return None, ()
    bigger_hand = hand_add_card(hand, top_card(deck))
    return play_hand_finite(strategy, bigger_hand, opponent_up_card, rest_of_deck(deck))


def twenty_one_finite(player: Strategy, house: Strategy, deck: Sequence[int]) -> tuple[int, Deck]:
    """One game: 1 or 0, and the rest of the deck. If the deck runs out, the player wins."""
    game = _play_game(player, house, tuple(deck))
    return game.result, game.rest


def play_deck(player: Strategy, house: Strategy, deck: Sequence[int]) -> tuple[int, int]:
    """Play until the deck is gone. Return the player's wins and the number of games."""
    return play_deck_counting(lambda unseen: player, house, deck)


def play_deck_counting(counter: Counter, house: Strategy, deck: Sequence[int]) -> tuple[int, int]:
    """As play_deck, but before each game counter(unseen cards, sorted) picks the strategy."""
    results = [game.result for game in deck_games(counter, house, deck)]
    return sum(results), len(results)


def deck_games(counter: Counter, house: Strategy, deck: Sequence[int]) -> Iterator[Game]:
    """The games of play_deck_counting one by one, so that free wins can be told from earned."""
    rest = tuple(deck)
    while rest:
        game = _play_game(counter(tuple(sorted(rest))), house, rest)
        yield game
        rest = game.rest


def _play_game(player: Strategy, house: Strategy, deck: Deck) -> Game:
    if len(deck) < 2:
        return _FREE_WIN
    house_start, player_start, deck = make_new_hand(deck[0]), make_new_hand(deck[1]), deck[2:]
    player_hand, deck = play_hand_finite(player, player_start, hand_up_card(house_start), deck)
    if player_hand is None:
        return _FREE_WIN
    if hand_total(player_hand) > 21:
        return Game(0, deck)
    house_hand, deck = play_hand_finite(house, house_start, hand_up_card(player_hand), deck)
    if house_hand is None:
        return _FREE_WIN
    if hand_total(house_hand) > 21:
        return Game(1, deck)
    return Game(1 if hand_total(player_hand) > hand_total(house_hand) else 0, deck)
