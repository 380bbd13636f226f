"""A table's rules, as data.

How the rules meet each other. A finished hand is settled by the first line that fits it:

1. A dealt pair of aces, where `pair_of_aces_pays`, wins. It beats a dealer's natural too.
2. A surrendered hand loses half. A *late* surrender is void against a dealer's natural, which
   can happen only without a hole card: the whole stake is then lost.
3. A natural wins its rate. Against a dealer's natural it wins `natural_against_natural`; failing
   that it still wins its rate where `twenty_one_wins`; failing that the two tie.
4. A dealer's natural beats every other hand: 7-7-7, five cards and a drawn 21 too. Under
   "none-original-bets" the box then loses exactly its first stake, and gets back all it added by
   doubling or splitting, on bust hands too. So that table pays just as one with a peek does.
5. A bust loses.
6. 7-7-7 wins `sevens_pay`.
7. Five cards (`five_cards_win`) and 21 (`twenty_one_wins`) win 1:1.
8. The dealer's five cards (`dealer_five_cards_win`) win.
9. A dealer's 22 pushes where `dealer_22_pushes`, even if other ties lose. Any other bust pays.
10. The higher total wins. Equal totals go by `ties`.

Every rate applies to the hand's whole stake, doubled or tripled as it may be.
"""

# ruff: noqa: RUF009  (the calls in Rules make fields, not shared defaults)

import dataclasses
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from fractions import Fraction
from functools import wraps
from numbers import Integral
from types import MappingProxyType
from typing import Any, NamedTuple, TypeVar

from twentyone.blackjack.money import Amount, exact, odds, positive
from twentyone.blackjack.side_bets import SideBet
from twentyone.support.errors import UserError

_T = TypeVar("_T")

MOST_BOXES = 7
MOST_HANDS = 8


class RuleField(NamedTuple):
    """What is known of one field of `Rules`, for every menu, placard and check."""

    label: str
    choices: Mapping[Any, str]  # each usual value, in words. A switch has two, off and then on.
    is_switch: bool = False
    needs: tuple[str, Callable[[Any], object], str] | None = None  # another rule, a test, in words


def _menu(default: Any, label: str, choices: Mapping[Any, str]) -> Any:
    return dataclasses.field(default=default, metadata={"rule": RuleField(label, choices)})


def _switch(default: Any, label: str, off: Any = False, on: Any = True, needs: Any = None) -> Any:
    rule = RuleField(label, {off: "no", on: "yes"}, True, needs)
    return dataclasses.field(default=default, metadata={"rule": rule})


def _rate(label: str, usual: Amount, needs: Any = None) -> Any:
    return _switch(None, label, None, Fraction(usual), needs)


_RATES = {rate: odds(rate) for rate in map(Fraction, ("2", "1.5", "1.2", "1"))}
_WITH_NATURALS = ("naturals", bool, "naturals=True")


def _checking_names(cls: type[_T]) -> type[_T]:
    """Have a dataclass answer a misspelt keyword with the nearest that it knows."""
    init, names = cls.__init__, list(cls.__annotations__)

    @wraps(init)
    def checked(self: _T, *unnamed: Any, **given: Any) -> None:
        if unnamed:
            raise UserError("Give each rule by its name, as in Rules(decks=6).")
        for name in given:
            if name not in names:
                near = get_close_matches(name, names, n=1) or names
                raise UserError(f"There is no rule called {name!r}. Try {', '.join(near)}.")
        init(self, **given)

    cls.__init__ = checked  # type: ignore[method-assign, assignment]
    return cls


@_checking_names
@dataclass(frozen=True, kw_only=True, repr=False)
class Rules:
    """The rules of one blackjack table. Rates and money are kept as exact fractions.

    The shoe
        decks: 1 to 8, or None for an infinite shoe.
        penetration: the share of the shoe in front of the cut card. The round that reaches the
            card is finished, then the shoe is shuffled. 0 is a fresh shoe for every round, as
            from a continuous shuffler.
        face_up: False for a hand-dealt game, in which the others see a player's first two cards
            only when that hand busts, doubles or splits, or when the round ends.

    The dealer
        hits_soft_17: draws to a soft 17.
        hole_card: "peek" (under an ace or a ten, and a natural ends the round), or no second card
            until the players are done: "none-original-bets" or "none-all-bets", by what a
            dealer's natural then takes.
        naturals: False makes ace and ten a plain 21 for both sides. There is then no peek and no
            insurance.
        natural_pays: 1.5 is 3:2, and 1.2 is 6:5.
        ties: "push", or "dealer".

    The player (a hand stops by itself at 21, soft or hard)
        double_on: "any" two cards, a hard "9-11", a hard "10-11", or "none".
        double_after_split: never on split aces, which get one card each.
        triple: a doubled hand that is under 21 may add one more first stake for one more card.
        split_hands: the most hands one box may split into; 1 forbids splitting. Any two cards of
            equal value split. Each hand is played out before the next gets its second card.
        resplit_aces: a split ace that draws an ace may be split again.
        surrender: for half the stake, as the first decision on the two cards dealt. "late" is
            only good if the dealer has no natural, and "early" is good regardless.
            "early-except-ace" allows no surrender at all against an ace.
        insurance: offered under an ace, up to half the stake, at 2:1. Even money is offered where
            it is the same bet: for a natural that pays 3:2 and pushes against the dealer's.
        min_bet, max_bet: the limits. The maximum holds for a box, with all who bet behind it.

    House specials (None or False: not at this table)
        pair_of_aces_pays: two aces as dealt win at once, at this rate.
        sevens_pay: a hand of exactly 7-7-7 that was not split wins at this rate.
        suited_natural_pays: takes the place of natural_pays for a natural of one suit.
        five_cards_win: a hand stops at five cards, and wins unless it is bust. Split hands too.
        dealer_five_cards_win: so does the dealer's, against every hand that has not won already.
        twenty_one_wins: any 21 wins whatever the dealer draws to, after a split too.
        natural_against_natural: what a natural wins when the dealer has one too.
        dealer_22_pushes: a dealer's 22 pushes every hand that has not won or lost already.
        side_bets: those on offer, such as `(perfect_pairs(), over_13())`.
    """

    decks: int | None = _menu(6, "Decks", {n: str(n) for n in range(1, 9)} | {None: "infinite"})
    penetration: Amount = 0.75
    face_up: bool = True

    hits_soft_17: bool = _switch(False, "Dealer hits soft 17")
    hole_card: str = _menu(
        "peek",
        "Hole card",
        {
            "peek": "peek",
            "none-original-bets": "none, first bet lost",
            "none-all-bets": "none, all bets lost",
        },
    )
    naturals: bool = _switch(True, "No naturals", off=True, on=False)
    natural_pays: Amount = _menu(1.5, "Natural pays", _RATES)
    ties: str = _switch("push", "Ties lose", off="push", on="dealer")

    double_on: str = _menu(
        "any", "Double", {"any": "any two", "9-11": "9–11", "10-11": "10–11", "none": "never"}
    )
    double_after_split: bool = _switch(True, "Double after split")
    triple: bool = _switch(
        False,
        "Triple",
        needs=("double_on", lambda on: on != "none", "doubling, but double_on is 'none'"),
    )
    split_hands: int = _menu(
        4, "Split", {1: "never"} | {n: f"to {n}" for n in range(2, MOST_HANDS + 1)}
    )
    resplit_aces: bool = _switch(
        False, "Resplit aces", needs=("split_hands", lambda n: n > 2, "split_hands of 3 or more")
    )
    surrender: str = _menu(
        "none",
        "Surrender",
        {"none": "none", "late": "late", "early": "early", "early-except-ace": "early, not v. A"},
    )
    insurance: bool = True
    min_bet: Amount = 1
    max_bet: Amount = 1000

    pair_of_aces_pays: Amount | None = _rate("A-A wins", 1.5)
    sevens_pay: Amount | None = _rate("7-7-7 pays", 1.5)
    suited_natural_pays: Amount | None = _rate("Suited natural", 2, _WITH_NATURALS)
    five_cards_win: bool = _switch(False, "Five cards win")
    dealer_five_cards_win: bool = _switch(
        False, "Dealer's five too", needs=("five_cards_win", bool, "five_cards_win=True")
    )
    twenty_one_wins: bool = _switch(False, "Any 21 wins")
    natural_against_natural: Amount | None = _rate("Natural v. natural", 5, _WITH_NATURALS)
    dealer_22_pushes: bool = _switch(False, "Dealer's 22 pushes")
    side_bets: tuple[SideBet, ...] = ()

    def __post_init__(self) -> None:
        rates = [field.name for field in dataclasses.fields(self) if field.default is None]
        specials = [name for name in rates if getattr(self, name) is not None]
        for name in ("natural_pays", "min_bet", "max_bet", *specials):
            object.__setattr__(self, name, positive(getattr(self, name), name))
        for name in ("decks", "split_hands"):
            if isinstance(count := getattr(self, name), Integral) and not isinstance(count, bool):
                object.__setattr__(self, name, int(count))  # NumPy has integers of its own
        object.__setattr__(self, "penetration", exact(self.penetration, "penetration"))
        object.__setattr__(self, "side_bets", _side_bets(self.side_bets))
        _check_each_option(self)
        _check_together(self)

    def replace(self, **changes: Any) -> "Rules":
        """The same rules but for these: `TABLES["european"].replace(decks=8)`."""
        return dataclasses.replace(self, **changes)

    def __repr__(self) -> str:
        """Only what differs from `Rules()`."""
        usual = vars(Rules())
        changed = {name: value for name, value in vars(self).items() if value != usual[name]}
        return f"Rules({', '.join(f'{name}={value!r}' for name, value in changed.items())})"


# The rules of play: all but those of the shoe's handling, the limits, insurance and side bets.
RULES: dict[str, RuleField] = {
    f.name: f.metadata["rule"] for f in dataclasses.fields(Rules) if f.metadata
}


def without_meaning(chosen: Mapping[str, Any]) -> dict[str, str]:
    """The switches that these other rules leave nothing to apply to, and what each needs."""
    needs = {name: rule.needs for name, rule in RULES.items() if rule.needs}
    return {name: need for name, (other, test, need) in needs.items() if not test(chosen[other])}


def _side_bets(offered: object) -> tuple[SideBet, ...]:
    bets = tuple(offered) if isinstance(offered, list | tuple) else (offered,)
    if not all(isinstance(bet, SideBet) for bet in bets):
        raise UserError(f"side_bets must be like (perfect_pairs(), over_13()), not {offered!r}.")
    if len({bet.name for bet in bets}) < len(bets):
        raise UserError("side_bets has the same bet twice. Keep one pay table for each.")
    return bets


def _check_each_option(rules: Rules) -> None:
    for field in dataclasses.fields(rules):
        value = getattr(rules, field.name)
        if field.type is bool and not isinstance(value, bool):
            raise UserError(f"{field.name} must be True or False, not {value!r}.")
        if field.type is str and value not in list(RULES[field.name].choices):
            choices = ", ".join(map(repr, RULES[field.name].choices))
            raise UserError(f"{field.name} must be one of {choices}, not {value!r}.")
    if rules.decks is not None and not _is_whole(rules.decks, 1, 8):
        raise UserError(f"decks must be 1 to 8, or None for an infinite shoe, not {rules.decks!r}.")
    if not _is_whole(rules.split_hands, 1, MOST_HANDS):
        raise UserError(
            f"split_hands must be 1 (no splitting) to {MOST_HANDS}, not {rules.split_hands!r}."
        )
    if not 0 <= rules.penetration < 1:
        raise UserError(
            "penetration is the share of the shoe that is dealt: at least 0 and less than 1, "
            f"such as 0.75, not {float(rules.penetration):g}."
        )


def _is_whole(value: object, least: int, most: int) -> bool:
    return isinstance(value, int) and not isinstance(value, bool) and least <= value <= most


def _check_together(rules: Rules) -> None:
    for name, need in without_meaning(vars(rules)).items():
        if getattr(rules, name):
            raise UserError(f"{name} needs {need}. Change one of the two.")
    if rules.min_bet > rules.max_bet:
        raise UserError(f"min_bet ({rules.min_bet}) is above max_bet ({rules.max_bet}). Lower it.")


class _Tables(dict[str, Rules]):
    def __missing__(self, name: str) -> Rules:
        if str(name).lower() in self:
            return self[name.lower()]
        raise _NoSuchTable(f"There is no table called {name!r}. Choose from {', '.join(self)}.")


class _NoSuchTable(UserError, KeyError):
    __str__ = UserError.__str__


_CHALLENGE = Rules(
    decks=8,
    twenty_one_wins=True,
    five_cards_win=True,
    natural_pays=2,
    natural_against_natural=5,
    ties="dealer",
)

TABLES: Mapping[str, Rules] = MappingProxyType(
    _Tables(
        {
            "american": Rules(split_hands=2),
            "european": Rules(
                penetration=2 / 3, hole_card="none-original-bets", surrender="early-except-ace"
            ),
            "six-to-five": Rules(decks=1, hits_soft_17=True, natural_pays=1.2),
            "challenge": _CHALLENGE,
            "plus": _CHALLENGE.replace(ties="push", dealer_22_pushes=True),
            "family": Rules(
                decks=1, naturals=False, double_on="none", split_hands=1, insurance=False
            ),
        }
    )
)
