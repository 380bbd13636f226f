"""The answers that are written in Scheme."""

from typing import Any

from twentyone.chapters.scheme_texts import SINCE, as_text, ask, load, showing_slips
from twentyone.exercises import Exercise, Mistake, Unfit, compare_tables, table_of
from twentyone.game import Hand, hand_total, hand_up_card
from twentyone.strategies import louis


def _loaded(answer: object, name: str, defines: str) -> Any:
    from twentyone.scheme import GAME
    from twentyone.scheme.one_value import OneValue

    scheme = OneValue()
    load(scheme, as_text(answer, name), GAME, defines)
    return scheme


def _by_values(name: str, defines: str, rights: dict[str, str], **rest: Any) -> Exercise:
    """`rights` has some expressions, each with its value as Scheme writes it."""

    def observe(answer: object) -> list[str]:
        from twentyone.scheme.data import brief

        scheme = _loaded(answer, name, defines)
        return [brief(ask(scheme, expression)) for expression in rights]

    def judge(values: list[str]) -> str | None:
        for (expression, right), value in zip(rights.items(), values, strict=True):
            if value != right:
                return f"`{expression}` gives `{value}`; it should give `{right}`."
        return None

    return Exercise(name, observe=observe, judge=judge, since=SINCE, **rest)


BUST_IN_SCHEME = _by_values(
    "bust_in_scheme",
    "bust?",
    {"(bust? 22)": "#t", "(bust? 5)": "#f", "(bust? 21)": "#f", "(bust? 30)": "#t"},
    asks="Write a Scheme text that defines `(bust? total)`.",
    points=0,
    hints=[
        "The operator comes first. Python's `total > 21` has the same three parts.",
        'Fill in the blanks.\n\nbust_in_scheme = """\n(define (bust? total)\n  (> ___ ___))\n"""',
    ],
    wrong=[
        ("22 is not a procedure", {"(> total 21)": "(total > 21)"}),
        ("(define (bust? total)\n    ^", {"21))": "21)"}),
        ("does not define", {"(bust? ": "(bust "}),
        ("should be a string", "bust_in_scheme = ('define', ('bust?', 'total'))"),
    ],
)

STOP_AT_IN_SCHEME = _by_values(
    "stop_at_in_scheme",
    "stop-at",
    {
        f"((stop-at {n}) (make-hand {own} {total}) {other})": "#t" if total < n else "#f"
        for n, own, other in ((17, 9, 7), (12, 2, 10), (21, 10, 1), (5, 3, 4))
        for total in (n - 1, n + 1, n, own, 21)
        if total <= 21
    },
    asks="Write a Scheme text that defines `(stop-at limit)`, whose value is a strategy.",
    mistakes=[
        Mistake(
            "hits on the limit itself",
            "`(stop-at 17)` stays when the total is 17.",
            when=lambda values: values[:3] == ["#t", "#f", "#t"],
            credit=0.5,
            example={"(< ": "(<= "},
        )
    ],
    hints=[
        "The body of `stop-at` is a `lambda` with two parameters. Scheme has no `return`.",
        'Fill in the blanks.\n\nstop_at_in_scheme = """\n(define (stop-at limit)\n'
        '  (lambda (___ ___)\n    (< ___ ___)))\n"""',
    ],
    wrong=[
        ("Did you mean `hand-total`?", {"hand-total": "hand_total"}),
        ("needs a number", {"(hand-total hand)": "hand"}),
        {" limit)))": " 17)))"},
    ],
    right=[{"(< (hand-total hand) limit)": "(if (>= (hand-total hand) limit) #f #t)"}],
)


def _observe_louis(answer: object) -> str:
    from twentyone.scheme.data import FALSE, TRUE, brief

    scheme = _loaded(answer, "louis_in_scheme", "louis")

    def strategy(hand: Hand, opponent_up_card: int) -> bool:
        own, total = hand_up_card(hand), hand_total(hand)
        case = f"`(louis (make-hand {own} {total}) {opponent_up_card})`"
        with showing_slips(case):
            its_hand = scheme.call(scheme.frame.names["make-hand"], own, total)
            decision = scheme.call(scheme.frame.names["louis"], its_hand, opponent_up_card)
        if decision not in (TRUE, FALSE):
            raise Unfit(
                f"{case} gives `{brief(decision)}`; it should give `#t` or `#f`.",
                "no decision",
                "Every case must end in `#t`, `#f` or a test. Does your `cond` have an `else`?",
            )
        return decision is TRUE

    return table_of(strategy)


LOUIS_IN_SCHEME = Exercise(
    "louis_in_scheme",
    asks="Write a Scheme text that defines the strategy `(louis hand shown)`.",
    points=2,
    since=SINCE,
    seconds=4,
    observe=_observe_louis,
    judge=lambda table: compare_tables(table, table_of(louis)),
    hints=[
        "Use a `cond`, with a clause for each row of the table. A clause's value can be a test, "
        "such as `(< shown 4)`.",
        'Fill in the blanks.\n\nlouis_in_scheme = """\n(define (louis hand shown)\n'
        "  (let ((held (hand-total hand)))\n    (cond ((< held 12) #t)\n"
        "          ((= held 12) ___)\n          (___ ___)\n          ((= held 16) ___)\n"
        '          (else ___))))\n"""',
    ],
    wrong=[
        {"shown 4": "shown 5"},
        ("have an `else`", {"(else #f)": ""}),
        ("`==` is not defined", {"(= held 12)": "(== held 12)"}),
    ],
    right=[{"(not (= shown 10))": "(< shown 10)"}],
)
