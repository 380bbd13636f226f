"""The 6.001 game, described for a host. `twenty_one` plays it; this only watches and tells."""

from collections.abc import Sequence
from functools import partial
from random import Random
from typing import NamedTuple

from twentyone.cards import SUITS
from twentyone.game import Hand, Strategy, hand_total, hand_up_card, stupid_strategy, twenty_one
from twentyone.hosting.description import (
    PERSON,
    Ask,
    Choice,
    HandOutcome,
    HostedGame,
    Scene,
    SeatQuestion,
    ShownCard,
    ShownEvent,
    TableSpot,
    Tell,
)
from twentyone.hosting.games.classic_coach import advise
from twentyone.odds.named import parse_strategy
from twentyone.strategies import louis, stop_at
from twentyone.tabulation.situations import CARDS, Situation, a_card

PLAYER, HOUSE = 0, 1
NAMES = ("Player", "House")

STRATEGIES: dict[str, Strategy] = {
    **{f"stop_at({n})": stop_at(n) for n in range(12, 22)},
    "louis": louis,
    "stupid_strategy": stupid_strategy,
}
USUAL_HOUSE = STRATEGIES["stop_at(16)"]


class Score(NamedTuple):
    strategies: tuple[Strategy | None, ...] = (None, None)  # for the coach; None is a person
    wins: tuple[int, int] = (0, 0)


class Onlooker:
    """Deals for `twenty_one`, and works out from what each seat is asked where the cards went."""

    def __init__(self, score: Score, rng: Random, tell: Tell) -> None:
        self.score = score
        self._rng, self._tell = rng, tell
        self._hands: tuple[list[ShownCard], list[ShownCard]] = ([], [])
        self._turn = HOUSE
        self._stayed = [False, False]

    def play(self, player: Strategy, house: Strategy) -> Score:
        result = twenty_one(self._watched(PLAYER, player), self._watched(HOUSE, house), self._deal)
        player_wins, house_wins = self.score.wins
        self.score = self.score._replace(wins=(player_wins + result, house_wins + 1 - result))
        winner = PLAYER if result else HOUSE
        self._tell(ShownEvent(self._headline(winner), self.scene(winner)))
        return self.score

    def scene(self, winner: int | None = None, *, face_up: bool = False) -> Scene:
        scores = tuple(zip(NAMES, map(str, self.score.wins), strict=True))
        player, house = (self._spot(seat, winner, face_up) for seat in (PLAYER, HOUSE))
        return Scene((house,), (player,), scores=scores)

    def _deal(self) -> int:
        points = self._rng.choice(CARDS)
        hand = self._hands[self._turn]
        hand.append(ShownCard(str(points), self._rng.choice(SUITS)))  # suits are only for looks
        if len(hand) == 1:
            self._tell(ShownEvent(f"{NAMES[self._turn]} shows {a_card(points)}.", self.scene()))
            self._turn = PLAYER
        return points

    def _watched(self, seat: int, strategy: Strategy) -> Strategy:
        def watched(hand: Hand, opponent_up_card: int) -> bool:
            self._turn = seat
            self._tell(ShownEvent("", self.scene()))
            hits = bool(strategy(hand, opponent_up_card))
            self._stayed[seat] = not hits
            self._tell(ShownEvent(f"{NAMES[seat]} {'hits' if hits else 'stays'}."))
            return hits

        return watched

    def _total(self, seat: int) -> int:
        return sum(int(card.rank) for card in self._hands[seat])

    def _is_bust(self, seat: int) -> bool:
        """If the game ended in this seat's turn and it did not stay, it must have gone bust."""
        return seat == self._turn and not self._stayed[seat]

    def _spot(self, seat: int, winner: int | None, face_up: bool) -> TableSpot:
        cards = self._hands[seat]
        spot = TableSpot(NAMES[seat], tuple(cards), seat, str(self._total(seat)) if cards else "")
        if winner is None:
            drawn = [card._replace(hidden=not face_up) for card in cards[1:]]
            return spot._replace(pieces=(*cards[:1], *drawn), active=seat == self._turn)
        outcome: HandOutcome = "win" if seat == winner else "lose"
        note = "Wins" if seat == winner else "Bust" if self._is_bust(seat) else ""
        return spot._replace(outcome=outcome, note=note)

    def _headline(self, winner: int) -> str:
        loser = 1 - winner
        won, lost = self._total(winner), self._total(loser)
        if self._is_bust(loser):
            return f"{NAMES[loser]} is bust with {lost}. {NAMES[winner]} wins."
        if won == lost:
            return f"Both hold {won}. {NAMES[winner]} wins the tie."
        return f"{NAMES[winner]} wins, {won} to {lost}."


def _person(seat: int, score: Score, ask: Ask) -> Strategy:
    def person(hand: Hand, opponent_up_card: int) -> bool:
        situation = Situation(hand_up_card(hand), hand_total(hand), opponent_up_card)
        coach = partial(advise, seat == HOUSE, situation, score.strategies[1 - seat])
        prompt = f"{NAMES[seat]}, you hold {situation.total} against {a_card(opponent_up_card)}."
        choices = (Choice("Hit", True), Choice("Stay", False))
        return bool(ask(SeatQuestion(seat, prompt, choices, coach=coach)))

    return person


def _play_round(score: Score, seats: Sequence[Strategy], rng: Random, tell: Tell) -> Score:
    return Onlooker(score, rng, tell).play(*seats)


GAME: HostedGame[Score, Strategy] = HostedGame(
    name="twenty-one",
    title="Twenty-one",
    rules=(
        "Each card is worth 1 to 10, all equally likely. Only the first card of a hand shows. "
        "The player goes first. Over 21 is bust and loses at once. Otherwise the higher total "
        "wins, and a tie goes to the house."
    ),
    seats=range(2, 3),
    seat_name=NAMES.__getitem__,
    strategies=STRATEGIES,
    lineup=(PERSON, "stop_at(16)"),
    start=lambda setup, rng: Score(setup.strategies),
    person=_person,
    play_round=_play_round,
    read_strategy=lambda text, seat: parse_strategy(text, NAMES[seat].lower()),
    has_coach=True,
)
