"""A person's seat: each decision becomes a question."""

import math
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import Any

from twentyone.blackjack.engine.hands import ACE, Action, View
from twentyone.blackjack.engine.seats import Bet, Offer, Sight
from twentyone.blackjack.engine.state import spoken_total
from twentyone.blackjack.money import Amount, written
from twentyone.blackjack.rules import Rules
from twentyone.hosting import description as host
from twentyone.hosting.games import blackjack_coach
from twentyone.hosting.games.blackjack_scenes import side_bet_title
from twentyone.tabulation.situations import a_card

_YES_OR_NO = (host.Choice("Yes", True), host.Choice("No", False))
_CENT = Fraction(1, 100)


def _cents(amount: Amount, rounded: Callable[[Fraction], int] = math.floor) -> Fraction:
    return rounded(Fraction(amount) / _CENT) * _CENT


class Person:
    """`bet`, `insure` and `play` are the three functions of a Seat."""

    def __init__(self, seat: int, ask: host.Ask, usual_stake: Amount, may_sit_out: bool) -> None:
        self.seat, self.ask_host = seat, ask
        self.usual_stake, self.may_sit_out = usual_stake, may_sit_out

    def ask(
        self,
        prompt: str,
        choices: tuple[host.Choice, ...],
        coach: Callable[[], host.Coaching],
        amount: host.AmountRange | None = None,
    ) -> Any:
        prompt = f"Box {self.seat + 1}, {prompt}"
        return self.ask_host(host.SeatQuestion(self.seat, prompt, choices, amount, coach=coach))

    def bet(self, sight: Sight) -> Bet:
        rules = sight.rules
        stake, low, high = rules.min_bet, _cents(rules.min_bet, math.ceil), _cents(rules.max_bet)
        if low < high:
            usual = min(max(_cents(self.usual_stake), low), high)
            amount = host.AmountRange("Bet", low, high, usual, _CENT)
            choices = (host.Choice("Sit out", 0),) if self.may_sit_out else ()
            stake = self.ask(
                "place your bet.", choices, partial(blackjack_coach.on_bet, sight), amount
            )
        return Bet(stake, self.side_bet(rules) if stake and rules.side_bets else {})

    def side_bet(self, rules: Rules) -> dict[str, Amount]:
        offered = (host.Choice(side_bet_title(bet.name), bet.name) for bet in rules.side_bets)
        choices = (host.Choice("No side bet", ""), *offered)
        prompt = f"a side bet of {written(rules.min_bet)}?"
        chosen = self.ask(prompt, choices, partial(blackjack_coach.on_side_bets, rules))
        return {chosen: rules.min_bet} if chosen else {}

    def insure(self, offer: Offer) -> bool | Amount:
        coach, less = partial(blackjack_coach.on_insurance, offer), _cents(offer.most / 2)
        if offer.even_money:
            return bool(
                self.ask("you have a natural against an ace. Even money?", _YES_OR_NO, coach)
            )
        amount = (
            host.AmountRange("Insure for less", _CENT, _cents(offer.most), less, _CENT)
            if less
            else None
        )
        prompt = f"the dealer shows an ace. Insure for {written(offer.most)}?"
        answer: bool | Amount = self.ask(prompt, _YES_OR_NO, coach, amount)
        return answer

    def play(self, view: View) -> Action:
        up_card = "an ace" if view.up_card == ACE else a_card(view.up_card)
        prompt = f"you hold {spoken_total(view.cards)} against {up_card}."
        hit_first = sorted(view.actions, key=lambda action: action != Action.HIT)
        choices = tuple(host.Choice(action.capitalize(), action) for action in hit_first)
        if view.before_peek:
            prompt += " Surrender before the dealer peeks?"
            choices = (host.Choice("Play on", Action.STAND), choices[-1])
        return Action(self.ask(prompt, choices, partial(blackjack_coach.on_move, view)))
