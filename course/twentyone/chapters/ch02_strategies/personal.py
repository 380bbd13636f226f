"""A napkin for each student: four kinds of rule, in any order, over seven totals."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations
from typing import NamedTuple

from twentyone import strategies
from twentyone.checking.personal.variants import Dice, Personal, Variant, listed
from twentyone.exercises import Exercise, Mistake, table_of
from twentyone.tabulation.situations import SITUATIONS

_CARDS = range(1, 11)
_APART = [(a, b) for a, b in combinations(_CARDS, 2) if 1 < b - a < 9]
_SPANS = [(a, b) for a, b in combinations(range(2, 10), 2) if b - a > 1]


class UpCardRule(NamedTuple):
    """The up cards that Louis hits against."""

    kind: str  # "below" a, "above" a, "from" a to b, or anything "but" a and b
    a: int
    b: int = 0

    def hits(self, card: int) -> bool:
        kind, a, b = self
        tests = {"below": card < a, "above": card > a, "from": a <= card <= b}
        return tests.get(kind, card not in (a, b))

    def __str__(self) -> str:
        kind, a, b = self
        words = {"from": f"from {a} to {b}, both included", "but": f"that is neither {a} nor {b}"}
        return f"against an up card {words.get(kind, f'{kind} {a}')}"

    def near_misses(self) -> Iterator["UpCardRule"]:
        if self.kind == "but":
            return
        for step in (-1, 1):
            yield self._replace(a=self.a + step)
            if self.kind == "from":
                yield self._replace(b=self.b + step)
        if self.kind == "from":
            yield UpCardRule("from", self.a + 1, self.b - 1)


Napkin = dict[
    range, UpCardRule
]  # by totals, lowest first. Below them all he hits; above, he stays.


def draw_napkin(dice: Dice) -> Napkin:
    rules = [
        UpCardRule("below", dice.pick(range(3, 10))),
        UpCardRule("above", dice.pick(range(2, 9))),
        UpCardRule("from", *dice.pick(_SPANS)),
        UpCardRule("but", *dice.pick(_APART)),
    ]
    napkin, total = {}, dice.pick(range(9, 15))
    for rule, width in zip(dice.several(rules, 4), dice.several((1, 1, 2, 3), 4), strict=True):
        napkin[range(total, total + width)] = rule
        total += width
    return napkin


def ends(napkin: Napkin) -> tuple[int, int]:
    """The lowest and the highest total that has a rule."""
    rows = list(napkin)
    return rows[0][0], rows[-1][-1]


def in_markdown(napkin: Napkin) -> str:
    low, high = ends(napkin)
    rows = [f"| {listed(totals)} | {rule} |" for totals, rule in napkin.items()]
    head = ["| Louis's total | He hits |", "|---|---|", f"| below {low} | always |"]
    return "\n".join([*head, *rows, f"| above {high} | never |"])


def as_table(napkin: Napkin) -> str:
    """The napkin in the form in which a strategy is observed."""
    low = ends(napkin)[0]
    hit = {(t, c) for row, rule in napkin.items() for c in filter(rule.hits, _CARDS) for t in row}
    return "".join(
        "H" if s.total < low or (s.total, s.opponent_up_card) in hit else "S" for s in SITUATIONS
    )


def misreadings(napkin: Napkin) -> list[Mistake]:
    def is_backwards(table: str) -> bool:
        return table == right.translate(str.maketrans("HS", "SH"))

    def is_off_by_one(table: str) -> bool:
        near = (napkin | {row: rule} for row in napkin for rule in napkin[row].near_misses())
        return any(is_wrong_only_in(row, table) for row in napkin) and table in map(as_table, near)

    def is_wrong_only_in(totals: Sequence[int], table: str) -> bool:
        both = zip(SITUATIONS, table, right, strict=True)
        return all(s.total in totals for s, yours, should in both if yours != should)

    right = as_table(napkin)
    return [
        Mistake(
            "the public napkin",
            "Yours follows the napkin that is printed in the public course. Your own is in the "
            "table above the exercise.",
            when=lambda table: table == table_of(strategies.louis),
        ),
        Mistake("backwards", "`True` means hit, and `False` means stay.", when=is_backwards),
        Mistake(
            "off by one",
            'Only the edge of one rule is wrong. "Below" and "above" leave out the card that they '
            'name, and "from" and "to" take it in.',
            when=is_off_by_one,
            credit=0.5,
        ),
        *(
            Mistake(
                "one row misread",
                f"Every row is right but the one for {listed(totals)}. A row settles its totals "
                "against every up card, both when to hit and when to stay.",
                when=partial(is_wrong_only_in, totals),
                credit=0.5,
            )
            for totals in napkin
        ),
    ]


def _in_python(rule: UpCardRule) -> str:
    kind, a, b = rule
    code = {"below": f"CARD < {a}", "above": f"CARD > {a}", "from": f"{a} <= CARD <= {b}"}
    return code.get(kind, f"CARD != {a} and CARD != {b}").replace("CARD", "opponent_up_card")


def _draw(dice: Dice) -> Variant:
    napkin = draw_napkin(dice)
    low, right = ends(napkin)[0], as_table(napkin)
    branch = "    if total <= {}:\n        return {}\n".format
    rows = [(row[-1], _in_python(rule)) for row, rule in napkin.items()]
    exercise = Exercise(
        "louis",
        asks="Write Louis's strategy, from the table on your own napkin.",
        points=2,
        strategy=right,
        mistakes=misreadings(napkin),
        hints=[
            "Each row of the table is one branch, and each branch returns a decision.",
            "Test the total first, and nothing else. Then, inside a branch, return a comparison "
            'about the opponent\'s up card, so that the branch can say both "hit" and "stay".',
            "Fill in the blanks.\n\ndef louis(hand, opponent_up_card):\n    total = ___\n"
            f"    if total < {low}:\n        return ___\n"
            + "".join(f"    if ___:  # {listed(row)}\n        return ___\n" for row in napkin)
            + "    return ___",
        ],
    )
    statement = (
        f"{in_markdown(napkin)}\n\n**Exercise.** Write this napkin as the strategy `louis`. Where "
        "a row does not say to hit, he stays. You may want `==` (equal), `!=` (not equal), "
        "`<=` (at most) and `and`.\n\n"
        "(Later chapters use another napkin of his, which is the same for everybody.)"
    )
    solution = (
        'def louis(hand, opponent_up_card):\n    """Louis Reasoner\'s "no-lose" strategy."""\n'
        "    # BEGIN SOLUTION\n    total = hand_total(hand)\n"
        f"    if total < {low}:\n        return True\n{''.join(branch(*row) for row in rows)}"
        "    return False\n    # END SOLUTION"
    )
    return Variant(exercise, statement, solution, right)


PERSONAL = Personal(
    "louis", _draw, reworded={"Louis wins about 36 % of his games": "Louis loses plenty of games"}
)
