"""The answers that are written in Scheme."""

from fractions import Fraction
from typing import Any

from twentyone.chapters.scheme_texts import SINCE, as_text, ask, load
from twentyone.exercises import Exercise, Mistake

_MOST_CALLS = 30_000
_MOST_SHOWN = 12


def _by_chances(
    name: str, defines: str, rights: dict[str, dict[int, str]], **rest: Any
) -> Exercise:
    """`rights` has some expressions, each with its distribution."""

    def observe(answer: object) -> list[dict[str, str]]:
        from twentyone.scheme import GAME
        from twentyone.scheme.data import brief
        from twentyone.scheme.every_value import EveryValue

        scheme, found = EveryValue(_MOST_CALLS), []
        load(scheme, as_text(answer, name), GAME, defines)
        for expression in rights:
            outcomes = ask(scheme, expression)
            total = sum(outcomes.values())
            found.append({brief(v): str(Fraction(c, total)) for v, c in outcomes.items()})
        return found

    def judge(found: list[dict[str, str]]) -> str | None:
        for (expression, right), yours in zip(rights.items(), found, strict=True):
            if yours != {str(value): chance for value, chance in right.items()}:
                return (
                    f"`{expression}` gives {_in_words(yours)}; it should give {_in_words(right)}."
                )
        return None

    return Exercise(name, observe=observe, judge=judge, since=SINCE, **rest)


def _in_words(chances: dict[Any, str]) -> str:
    if not chances:
        return "nothing, because no run gets past `require`"
    items = [f"{value}: {chance}" for value, chance in chances.items()]
    if len(items) > _MOST_SHOWN:
        items[_MOST_SHOWN:] = ["..."]
    return "`{" + ", ".join(items) + "}`"


WINS_IN_SCHEME = _by_chances(
    "wins_in_scheme",
    "wins",
    {
        "(wins (lambda () 1) 1)": {1: "1"},
        "(wins (lambda () 1) 3)": {3: "1"},
        "(wins (lambda () 0) 3)": {0: "1"},
        "(wins (lambda () (random 2)) 2)": {0: "1/4", 1: "1/2", 2: "1/4"},
        "(wins (lambda () (if (= (random 3) 0) 1 0)) 3)": {
            0: "8/27",
            1: "4/9",
            2: "2/9",
            3: "1/27",
        },
        "(wins (lambda () 1) 0)": {0: "1"},
    },
    asks="Write a Scheme text that defines `(wins game n)`: how many of n games are won.",
    points=2,
    mistakes=[
        Mistake(
            "plays only one game",
            "Yours calls `game` once, and counts that result `n` times. Each game needs a call.",
            when=lambda found: found[3] == {"0": "1/2", "2": "1/2"},
            example={"(+ (game) (wins game (- n 1)))": "(* n (game))"},
        )
    ],
    hints=[
        "With no games, there are no wins. Otherwise, add one game to the wins of `n` - 1 games.",
        'Fill in the blanks.\n\nwins_in_scheme = """\n(define (wins game n)\n  (if (= n 0)\n'
        '      ___\n      (+ ___ (wins ___ ___))))\n"""',
    ],
    wrong=[("needs a number", {"(+ (game)": "(+ game"}), ("for ever", {"(- n 1)": "n"})],
    right=[
        "wins_in_scheme = '(define (wins game n) (define (loop k total) "
        "(if (= k n) total (loop (+ k 1) (+ total (game))))) (loop 0 0))'"
    ],
)

BUSTING_CARD_IN_SCHEME = _by_chances(
    "busting_card_in_scheme",
    "busting-card",
    {
        "(busting-card 12)": {10: "1"},
        "(busting-card 13)": {9: "1/2", 10: "1/2"},
        "(busting-card 16)": dict.fromkeys(range(6, 11), "1/5"),
        "(busting-card 21)": dict.fromkeys(range(1, 11), "1/10"),
    },
    asks="Write a Scheme text that defines `(busting-card total)`, using `require`.",
    points=2,
    mistakes=[
        Mistake(
            "the result is not the card that was tested",
            "Each `(deal)` is a new card. Name one card with `let`, and then use that name both "
            "in the requirement and as the result.",
            when=lambda found: all(len(each) == 10 for each in found),
            example={"(+ total card)": "(+ total (deal))"},
        ),
        Mistake(
            "takes 21 for bust",
            "A total of 21 is not bust.",
            when=lambda found: found[0] == {"9": "1/2", "10": "1/2"},
            credit=0.5,
            example={"(> ": "(>= "},
        ),
    ],
    hints=[
        "Name a card with `let`. Its body has two expressions: a `require`, and then the result.",
        'Fill in the blanks.\n\nbusting_card_in_scheme = """\n(define (busting-card total)\n'
        '  (let ((card ___))\n    (require ___)\n    ___))\n"""',
    ],
    wrong=[{"    card))": "    (+ total card)))"}],
)
