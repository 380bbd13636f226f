"""Pub twenty-one, described for `twentyone play` and the table widget."""

from collections.abc import Sequence

from twentyone.cards import Card
from twentyone.hosting.description import (
    PERSON,
    AmountRange,
    Ask,
    Choice,
    HostedGame,
    Option,
    SeatQuestion,
)
from twentyone.hosting.games.narrator import (
    HIT_OR_STAY,
    STOPPERS,
    Narration,
    ask_stake,
    holding,
    seat_name,
)
from twentyone.strategies import stop_at
from twentyone.variants import pub
from twentyone.variants.records import Hand, YesOrNoStrategy

_STAY, _HIT = -1, 0  # any higher answer is a raise, and a card


def _reason_to_swap(cards: Sequence[Card]) -> str:
    """Why this hand may be swapped. The game has allowed it, so a lone 8 must have replaced a 7."""
    return pub.reason_to_swap(cards, swapped_a_seven=True)


def _person(seat: int, state: pub.State, ask: Ask) -> pub.Seat:
    answers: list[int] = []  # one question settles both the hit and the raise before it

    def hit(hand: Hand, opponent_up_card: int) -> bool:
        choices = tuple(c._replace(value=_HIT if c.value else _STAY) for c in HIT_OR_STAY)
        amount = AmountRange("Raise and hit", 1, hand.limit, 1) if hand.limit else None
        chantal = ", with Chantal at her best" if pub.CHANTAL in hand.cards else ""
        answers.append(ask(SeatQuestion(seat, f"{holding(seat, hand)}{chantal}.", choices, amount)))
        return answers[-1] != _STAY

    def raise_by(hand: Hand, opponent_up_card: int) -> int:
        return answers[-1]

    def swap(hand: Hand, opponent_up_card: int) -> bool:
        reason = _reason_to_swap(hand.cards)
        can_be = ", which Chantal can make 15" if "15" in reason and hand.total != 15 else ""
        prompt = f"{holding(seat, hand)}{can_be}. With {reason} you may swap for a new first card."
        return choose(prompt, "Swap", "Keep")

    def back_pass(hand: Hand, opponent_up_card: int) -> bool:
        prompt = (
            f"{seat_name(seat, True)}, your bank holds {hand.bank}. Announce the back pass, "
            "to cash it when your first card is an 8 or the king of hearts?"
        )
        return choose(prompt, "Back pass", "Play on")

    def take_bank(hand: Hand, opponent_up_card: int) -> bool:
        prompt = f"{seat_name(seat)}, you won the last of the bank. Will you be banker?"
        return choose(prompt, "Take the bank", "Hand it on")

    def choose(prompt: str, yes: str, no: str) -> bool:
        return bool(ask(SeatQuestion(seat, prompt, (Choice(yes, True), Choice(no, False)))))

    return pub.Seat(hit, ask_stake(seat, ask), raise_by, swap, back_pass, take_bank)


def _bold_raise(hand: Hand, opponent_up_card: int) -> int:
    has_lone_ace = [card.rank for card in hand.cards] == ["A"]
    return 3 if has_lone_ace or pub.CHANTAL in hand.cards else 0


GAME: HostedGame[pub.State, pub.Seat | YesOrNoStrategy] = HostedGame(
    name="pub",
    title="Pub twenty-one",
    rules=(
        "Pictures 1, ace 11; the 7 of hearts (Chantal) 1, 7, 10 or 11. Stake on your first card "
        "and raise before any other. You may swap a first 7, an 8 got for a 7, five pictures or "
        "a 15. Two aces win at once. The banker plays last and wins ties, and cashes the bank "
        "by the back pass."
    ),
    seats=pub.SEATS,
    seat_name=seat_name,
    strategies={
        "careful": stop_at(16),
        "bold": pub.Seat(stop_at(17), lambda hand, opponent_up_card: 2, _bold_raise),
        **STOPPERS,
    },
    lineup=(PERSON, "bold", "careful"),
    options=(Option("bank", "Opening bank", 10),),
    start=lambda setup, rng: pub.start(len(setup.names), **setup.options),
    person=_person,
    play_round=Narration(
        pub.play_round,
        lambda state, card: pub.values(card),
        facts=(("7 of hearts (Chantal)", "1, 7, 10 or 11"),),
        stage=lambda state: "back pass" if state.back_pass else "",
        reason_to_swap=_reason_to_swap,
    ),
)
