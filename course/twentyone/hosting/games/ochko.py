"""Ochko, described for `twentyone play` and the table widget."""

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
from twentyone.tabulation.situations import a_card
from twentyone.variants import ochko
from twentyone.variants.records import Hand, Place, YesOrNoStrategy


def _person(seat: int, state: ochko.State, ask: Ask) -> ochko.Seat:
    def hit(hand: Hand, opponent_up_card: int) -> bool:
        prompt = f"{holding(seat, hand)} against {a_card(opponent_up_card)}."
        return bool(ask(SeatQuestion(seat, prompt, HIT_OR_STAY)))

    def back(hand: Hand, opponent_up_card: int) -> int:
        prompt = f"{seat_name(seat)}, this is the bank's last hand. Add to the player's stake?"
        return int(
            ask(
                SeatQuestion(seat, prompt, (Choice("No", 0),), AmountRange("Add", 1, hand.limit, 1))
            )
        )

    return ochko.Seat(hit, ask_stake(seat, ask), back)


def _bold_stake(hand: Hand, opponent_up_card: int) -> int:
    return hand.limit if hand.total >= 10 else 2


def _bonus(place: Place, gain: int) -> str:
    return f"{abs(gain) - place.stake} of it is the bonus" if abs(gain) > place.stake else ""


GAME: HostedGame[ochko.State, ochko.Seat | YesOrNoStrategy] = HostedGame(
    name="ochko",
    title="Ochko",
    rules=(
        "Jack 2, queen 3, king 4, ace 11. Stake on your first card, up to the bank, then draw. "
        "21, two aces or five pictures win at once; over 21 loses. The banker stops at 17 and "
        "wins ties. When the bank has tripled (stuk), one last round is played and it passes on."
    ),
    seats=ochko.SEATS,
    seat_name=seat_name,
    strategies={
        "careful": stop_at(15),
        "bold": ochko.Seat(stop_at(15), _bold_stake, back=lambda hand, opponent_up_card: 2),
        **STOPPERS,
    },
    lineup=("careful", PERSON, "bold"),
    options=(
        Option("bank", "Opening bank", 10),
        Option("high_pictures", "Jack 8, queen 9, king 10", False),
        Option("bonus", "Extra stakes for 6-7-8 and 7-7-7", 0, limits=(0, 100)),
    ),
    start=lambda setup, rng: ochko.start(len(setup.names), **setup.options),
    person=_person,
    play_round=Narration(
        ochko.play_round,
        lambda state, card: ochko.values(card, state.high_pictures),
        facts=(("Banker", "stops at 17, and wins ties"),),
        stage=lambda state: "stuk" if state.stuk else "",
        payout=_bonus,
        has_duels=True,
    ),
)
