"""Who sits at a box: three functions, what they are shown, and the checks on their answers."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from types import MappingProxyType
from typing import NamedTuple

from twentyone.blackjack.engine.hands import Action, Strategy, View
from twentyone.blackjack.money import Amount, exact, positive, written
from twentyone.blackjack.rules import Rules
from twentyone.support.errors import UserError
from twentyone.tabulation.probe import accepts


class Sight(NamedTuple):
    """What a player knows when it is time to bet."""

    rules: Rules
    unseen: tuple[int, ...] | None  # how many aces, twos, ... tens; None for an infinite shoe
    last_round: tuple[int, ...] = ()  # the points of its cards; none just after a shuffle


class Offer(NamedTuple):
    """Insurance. Answer True for the most that is allowed, False for none, or an amount."""

    cards: tuple[int, ...]
    most: Fraction  # half the stake
    even_money: bool  # True takes even money for the natural
    sight: Sight


class Bet(NamedTuple):
    """All that is put on a box. Those who bet behind follow the owner's every decision."""

    stake: Amount
    side: Mapping[str, Amount] = MappingProxyType({})  # {"perfect_pairs": 5}
    behind: Sequence[Amount] = ()


class Seat(NamedTuple):
    """A player. A bet of 0 sits the round out."""

    play: Strategy
    bet: Callable[[Sight], Amount | Bet] = lambda sight: sight.rules.min_bet
    insure: Callable[[Offer], bool | Amount] = lambda offer: False


def place_bet(seat: Seat, sight: Sight) -> Bet:
    try:
        answer = seat.bet(sight)
    except TypeError as error:
        if "'Sight'" not in str(error):
            raise
        raise UserError(
            "A seat's bet is shown a Sight, not a count. "
            "To bet by a ramp, make the seat with card_counter(strategy, bet=ramp)."
        ) from None
    return _checked_bet(sight.rules, answer)


def _checked_bet(rules: Rules, answer: object) -> Bet:
    """The bet in exact money, if the table takes it."""
    bet = answer if isinstance(answer, Bet) else Bet(exact(answer, "A bet"))
    stake = exact(bet.stake, "A bet")
    behind = tuple(exact(amount, "A bet behind") for amount in bet.behind)
    side = {name: positive(amount, f"The bet on {name}") for name, amount in bet.side.items()}
    if stake == 0 and not behind and not side:
        return Bet(stake)
    if (least := min((stake, *behind))) < rules.min_bet:
        raise UserError(
            f"A bet of {written(least)} is below the table's minimum of {written(rules.min_bet)}. "
            "Bet at least that, or 0 to sit out."
        )
    if (most := max((stake + sum(behind), *side.values()))) > rules.max_bet:
        raise UserError(
            f"{written(most)} on one box is above the table's maximum of "
            f"{written(rules.max_bet)}, which counts the bets behind too. Bet less."
        )
    if unknown := side.keys() - {offered.name for offered in rules.side_bets}:
        name = unknown.pop()
        offers = ", ".join(offered.name for offered in rules.side_bets) or "none"
        raise UserError(
            f"This table has no side bet {name!r} (it offers {offers}). Add it to side_bets."
        )
    return Bet(stake, MappingProxyType(side), behind)


def checked_insurance(offer: Offer, answer: object) -> Fraction:
    if str(answer) in ("True", "False"):  # NumPy has booleans of its own
        return offer.most if answer else Fraction(0)
    amount = exact(answer, "Insurance, unless True or False,")
    if not 0 <= amount <= offer.most:
        raise UserError(
            f"Insurance is from 0 to half the stake, here {written(offer.most)}, "
            f"not {written(amount)}."
        )
    return amount


def choose(strategy: Strategy, view: View) -> Action:
    """The strategy's move, if it is legal. Before the peek only a surrender matters."""
    try:
        answer = strategy(view)
    except TypeError:
        if accepts(strategy, 1):
            raise
        raise UserError(
            "A blackjack strategy takes one argument, a view, and names an action: "
            'lambda view: "hit" if view.total < 17 else "stand". '
            "Those of the other games, such as stop_at(17), do not fit."
        ) from None
    if view.before_peek and answer != Action.SURRENDER:
        return Action.STAND
    if answer not in view.actions:
        cards = ", ".join(map(card_name, view.cards))
        raise UserError(
            f"Holding {cards} against {card_name(view.up_card)}, the strategy answered "
            f"{answer!r}. "
            f"It must answer one of view.actions: {', '.join(map(repr, view.actions))}."
        )
    return Action(answer)


def card_name(points: int) -> str:
    return "A" if points == 1 else str(points)
