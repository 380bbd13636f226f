"""The best reply: backwards from 21 for one pair of up cards, and then as a strategy."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import Any

from twentyone.chapters.ch07_exact_odds.chances import (
    ALL_TEN,
    CARDS,
    TIES,
    USE_FAST,
    Distribution,
    as_distribution,
    close,
    exact_result,
    final_chances,
    limited,
)
from twentyone.chapters.ch07_exact_odds.winning import winning_chance
from twentyone.chapters.trials import Trial, Trials, the_call
from twentyone.exercises import (
    Exercise,
    Mistake,
    Unfit,
    Wrong,
    compare_tables,
    made_by,
    observe_strategy,
)
from twentyone.odds import SITUATIONS
from twentyone.strategies import louis, stop_at

_TOTALS = range(21, 0, -1)
_ENDINGS: list[Distribution] = [
    {18: 1},
    {17: 0.5, 20: 0.25, 23: 0.25},
    {13: 0.125, 21: 0.5, 22: 0.375},
]


def _best_from_each_total(
    house: Distribution,
    plays_on: bool = True,
    wins_ties: bool = False,
    cards: range = CARDS,
    out_of: int = 10,
    counts_busts: bool = True,
) -> dict[int, float]:
    """Each further argument makes one mistake."""
    ties = house if wins_ties else {}
    stay = {total: winning_chance({total: 1}, house) + ties.get(total, 0) for total in _TOTALS}
    best: dict[int, float] = {}
    for total in _TOTALS:
        worth = best if plays_on else stay
        after = [worth[total + card] for card in cards if total + card <= 21]
        hit = sum(after) / (out_of if counts_busts else max(len(after), 1))
        best[total] = max(stay[total], hit)
    return best


class _LimitedTotals(dict[int, float]):
    """The house's totals, until they have been read too often."""

    reads = 0

    def __iter__(self) -> Iterator[int]:
        self.reads += 1
        if self.reads > 20_000:
            raise Unfit(
                "Yours goes through the house's totals over 20,000 times, for 21 results.",
                "works the same total out again",
                "This is the tree again. Keep each total's best chance once you have it: in a "
                "loop from 21 downwards, or by memoising the recursive function.",
            )
        return super().__iter__()

    def items(self) -> Any:
        iter(self)  # which counts as a reading
        return super().items()


def _for_each_total(best_chances: Any) -> Callable[[Distribution], Distribution]:
    def call(house: Distribution) -> Distribution:
        found = as_distribution(exact_result(best_chances, _LimitedTotals(house)), the_call())
        if missing := [total for total in _TOTALS if total not in found]:
            raise Unfit(f"{the_call()} has no chance for the total {missing[0]}; it needs 1 to 21.")
        return {total: found[total] for total in _TOTALS}

    return call


def _how_best(trial: Trial, chances: Distribution) -> str:
    """What the best play is at the highest total that is wrong."""
    total = next(total for total in _TOTALS if not close(chances[total], trial.right[total]))
    house = next(house for house in _ENDINGS if str(house) in trial.code)
    stays = close(trial.right[total], winning_chance({total: 1}, house))
    return f"On {total}, the best chance comes by {'staying' if stays else 'hitting'}."


def _like(name: str, says: str, credit: float = 0.5, **how: Any) -> Mistake:
    return Mistake(name, says, like=partial(_best_from_each_total, **how), credit=credit)


BEST_CHANCES = Exercise(
    "best_chances",
    asks="Write `best_chances(house_totals)`: a dictionary from each total, 1 to 21, to the "
    "player's chance of winning from there with the best play.",
    points=2,
    examples=Trials(
        lambda: [Trial(f"best_chances({h})", _best_from_each_total(h)) for h in _ENDINGS],
        wrap=_for_each_total,
        explain=_how_best,
    ),
    within=1e-9,
    mistakes=[
        _like(
            "never hits",
            "That is the chance of staying. Yours gains nothing by hitting: are the higher "
            "totals worked out before the lower ones need them?",
            0,
            cards=range(0),
        ),
        _like(
            "looks one card ahead",
            "After a card you may choose again, so the new total is worth its best chance.",
            plays_on=False,
        ),
        _like("cards not weighted", "Each card comes a tenth of the time.", out_of=1),
        _like(
            "busts left out of the average",
            "A card that busts the hand is as likely as any other, so it counts in the average.",
            0,
            counts_busts=False,
        ),
        _like("ties go to the player", TIES, wins_ties=True),
        *(_like("a card left out", ALL_TEN, cards=CARDS[:-1], out_of=n) for n in (9, 10)),
        Mistake(
            "looks up a bust",
            "The dictionary holds no total over 21. What is a bust worth?",
            error=r"^KeyError: (2[2-9]|3[01])$",
            example={"best.get(total + card, 0)": "best[total + card]"},
        ),
        Mistake(
            "a number for a distribution",
            "A number has arrived where a dictionary is needed. `showdown` takes two "
            "distributions, even when a total is certain.",
            error="'int' object has no attribute 'items'",
            example={"{total: 1}": "total"},
        ),
    ],
    wrong=[
        ("no chance for the total 1", {"range(21, 0, -1)": "range(21, 1, -1)"}),
        ("20,000 times", {"best = {}": "[showdown({1: 1}, house_totals) for _ in range(10**5)]"}),
    ],
    right=[{"best = {}": "best = dict.fromkeys(range(22, 32), 0)"}],
    hints=[
        "Start at 21, where every card busts. Then do 20, using what you know of 21, and so on.",
        "Staying is a `showdown` in which your total is certain. Hitting is the average, over the "
        "ten cards, of the best chance of the new total, with 0 for a bust. Keep the larger.",
        "Fill in the blanks.\n\ndef best_chances(house_totals):\n    best = {}\n"
        "    for total in range(___, ___, -1):\n        stay = showdown({___: 1}, ___)\n"
        "        hit = sum(best.get(___, 0) for card in CARDS) / ___\n"
        "        best[total] = ___\n    return best",
    ],
)

_HOUSES = {"stop_at(17)": stop_at(17), "louis": louis}
SeenReplies = dict[str, dict[str, str]]  # each house's reply, when it was "made" and "afterwards"


def _observe_replies(answer: Any) -> SeenReplies:
    replies, made = {}, {}
    for name, house in _HOUSES.items():
        replies[name] = made_by(
            answer, "best_response", {"house": limited(house, 200_000, USE_FAST)}
        )
        made[name] = observe_strategy(replies[name], f"`best_response({name})`")
    again = observe_strategy(replies["stop_at(17)"], "`best_response(stop_at(17))`")
    return {"made": made, "afterwards": made | {"stop_at(17)": again}}


@cache
def _gains_from_hitting(house: str, house_card: int, shown_card: int) -> dict[int, float]:
    ends = final_chances(_HOUSES[house], house_card, house_card, shown_card)
    best = _best_from_each_total(ends)
    hit = {total: sum(best.get(total + card, 0) for card in CARDS) / 10 for total in _TOTALS}
    return {total: hit[total] - winning_chance({total: 1}, ends) for total in _TOTALS}


UpCardOrder = Callable[
    [int, int], tuple[int, int]
]  # (my card, the house's) -> (its own, what it sees)


def _nearest_best(
    table: str, house: str, cards: UpCardOrder = lambda mine, its: (its, mine)
) -> str:
    """The best reply, which follows the student's table where both decisions are as good."""
    gains = (
        _gains_from_hitting(house, *cards(s.up_card, s.opponent_up_card))[s.total]
        for s in SITUATIONS
    )
    pairs = zip(table, gains, strict=True)
    return "".join(yours if close(gain, 0) else "H" if gain > 0 else "S" for yours, gain in pairs)


def _judge_replies(seen: SeenReplies) -> Wrong | None:
    for when, words in (("made", ""), ("afterwards", ", asked again after making another,")):
        for house in _HOUSES:
            table, who = seen[when][house], f"your `best_response({house})`{words}"
            if wrong := compare_tables(table, _nearest_best(table, house), who):
                return wrong
    return None


def _replies_with(cards: UpCardOrder) -> Callable[[SeenReplies], bool]:
    return lambda seen: all(
        table == _nearest_best(table, house, cards)
        for tables in seen.values()
        for house, table in tables.items()
    )


BEST_RESPONSE = Exercise(
    "best_response",
    asks="Write `best_response(house)`, which returns the strategy that wins most often against "
    "that house.",
    points=2,
    seconds=15,  # room for an answer that works out the house's hand again at every question
    library=["twentyone.odds.replies:worth"],
    observe=_observe_replies,
    judge=_judge_replies,
    mistakes=[
        Mistake(
            "up cards swapped",
            "Your opponent's up card is the house's own: its hand starts from that card. "
            "The card that it sees is yours.",
            when=_replies_with(lambda mine, its: (mine, its)),
            credit=0.5,
            example={"(house_card), my_card": "(my_card), house_card"},
        ),
        Mistake(
            "the house is shown the wrong card",
            "This house looks at its opponent's up card, and its opponent is you.",
            when=_replies_with(lambda mine, its: (its, its)),
            credit=0.5,
            example={"(house_card), my_card": "(house_card), house_card"},
        ),
        Mistake(
            "kept in a global",
            "Making a second reply changed the first. Each should remember its own house.",
            when=lambda seen: (
                all(table == _nearest_best(table, house) for house, table in seen["made"].items())
                and seen["afterwards"]["stop_at(17)"] == seen["made"]["louis"]
            ),
            credit=0.5,
            example={"return strategy": "global s; s = strategy; return lambda h, up: s(h, up)"},
        ),
    ],
    wrong=[("library", "best_response = lambda house: odds.best_response(house)")],
    right=[{"in best if ": "in best if t < 12 or "}],
    hints=[
        "The strategy is told both up cards. From them, where may the house's hand end?",
        "Hit where the best chance is above the chance of staying, by more than a rounding error "
        "such as 1e-9. Work that out once for each pair of up cards, in a memoised inner function.",
        "Fill in the blanks.\n\ndef best_response(house):\n    @memoize\n"
        "    def totals_to_hit(my_card, house_card):\n"
        "        house_totals = fast_outcomes(house, make_new_hand(___), ___)\n"
        "        best = ___\n        return [total for total in best if ___ > ___ + 1e-9]\n\n"
        "    return lambda hand, opponent_up_card: ___ in totals_to_hit(___, ___)",
    ],
)
