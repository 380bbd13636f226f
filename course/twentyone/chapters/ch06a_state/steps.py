"""The small steps of chapter 6a: four diagrams to draw, a first state, and a first class."""

from twentyone.chapters.trials import by_hand
from twentyone.exercises import Exercise, Mistake

FRAMES_FOUND_IN = by_hand(
    "frames_found_in",
    ["f2", "f1", "global"],
    lambda place: f"The frame in which `{('total', 'tip', 'bonus')[place]}` is found",
    asks="Set `frames_found_in` to a list of the frames that give `total`, `tip` and `bonus`.",
    points=0,
    since="1.2.0",
    mistakes=[
        Mistake(
            "a shadowed name",
            "The global frame does have a `tip`. But Python looks in the nearer frames first, and "
            "a parameter is a name in its frame.",
            like=["f2", "global", "global"],
        )
    ],
    hints=[
        "Write the parameters of `outer` in f1, and the parameter of `inner` in f2. For each "
        "name, start in f2, and follow the parents until you first meet it.",
        '`total` is a parameter of `inner`.\n\nframes_found_in = ["f2", ___, ___]',
    ],
)

PARENTS_OF_LAMBDAS = by_hand(
    "parents_of_lambdas",
    ["global", "global", "f1", "f3"],
    lambda place: f"The parent of f{place + 1}",
    asks='Set `parents_of_lambdas` to a list of the parents of f1 to f4, as "global" or "f1".',
    points=0,
    since="1.2.0",
    mistakes=[
        Mistake(
            "the caller as the parent",
            "Yours gives each frame the one that called it. The parent is the frame in which the "
            "function was made.",
            like=["global", "f1", "f2", "f1"],
        ),
        Mistake(
            "both functions made at once",
            "`lambda c` is the body of `lambda b`. A body does not run until its function is "
            "called. In which frame does that body run?",
            like=["global", "global", "f1", "f1"],
        ),
        Mistake(
            "a function made where it is called",
            "`with_ten` calls `lambda b`, but it does not make it. Python works out the arguments "
            "of a call before that call begins. Which frame is running then?",
            like=["global", "global", "f2", "f3"],
        ),
    ],
    hints=[
        "Which frame is running when Python works out `lambda b: ...`? Which is running when it "
        "works out `lambda c: ...`?",
        "The two `def`s stand at the top level.\n\n"
        'parents_of_lambdas = ["global", "global", ___, ___]',
    ],
)

STAKES_RETURNED = by_hand(
    "stakes_returned",
    [100, 5, 10, 10, 20],
    lambda place: f"Item number {place + 1}",
    asks="Set `stakes_returned` to the list of five numbers that `three_bets()` returns.",
    points=0,
    since="1.2.0",
    mistakes=[
        Mistake(
            "a local name taken for the parent's",
            "`boast` does not say `nonlocal`. So in which frame does its assignment bind `stake`?",
            like=[100, 100, 200, 200, 400],
        ),
        Mistake(
            "a change that does not last",
            "`double` says `nonlocal`, so it changes the `stake` that `look` reads.",
            like=[100, 5, 10, 5, 10],
        ),
    ],
    hints=[
        "Draw one frame for `three_bets`, with `stake` in it, and one more for each of the five "
        "calls. Which of those five has a `stake` of its own?",
        "`boast` has its own `stake`.\n\nstakes_returned = [100, ___, ___, ___, ___]",
    ],
)

TALLIES_RETURNED = by_hand(
    "tallies_returned",
    [1, 2, 1, 3, 1],
    lambda place: f"Item number {place + 1}",
    asks="Set `tallies_returned` to the list of five numbers that `two_tallies()` returns.",
    points=0,
    since="1.2.0",
    mistakes=[
        Mistake(
            "one count for every tally",
            "Each call of `make_tally` makes a new frame, with a `count` of its own.",
            like=[1, 2, 3, 4, 5],
        )
    ],
    hints=[
        "`make_tally` is called three times, so there are three variables named `count`. Which "
        "of them does each call change?",
        "The first two calls change the same `count`.\n\ntallies_returned = [1, 2, ___, ___, ___]",
    ],
)

MAKE_CARD_ADDER = Exercise(
    "make_card_adder",
    asks="Write `make_card_adder()`, which returns a function that keeps a running total.",
    points=0,
    since="1.2.0",
    examples=[
        """
        >>> add = make_card_adder()
        >>> add(9), add(4), add(2)
        (9, 13, 15)
        """,
        """
        >>> mine, yours = make_card_adder(), make_card_adder()
        >>> mine(9), yours(4), mine(2)
        (9, 4, 11)
        """,
    ],
    hints=[
        "Follow `make_tally`. It adds 1 on each call, and yours adds the card.",
        "Before any card the total is 0.\n\n        nonlocal total\n        total = ___ + ___",
    ],
    wrong=[{"total = total + card": "total = card"}, {"nonlocal total": "pass"}],
)

DINNER_FUND = Exercise(
    "DinnerFund",
    asks="Write the class `DinnerFund`, with the methods `win` and `balance`.",
    points=0,
    since="1.2.0",
    examples=[
        ">>> DinnerFund(50).balance()\n50",
        """
        >>> fund = DinnerFund(50)
        >>> fund.win(10), fund.win(5), fund.balance()
        (60, 65, 65)
        """,
        """
        >>> ours, theirs = DinnerFund(50), DinnerFund(20)
        >>> ours.win(10), theirs.balance()
        (60, 20)
        """,
    ],
    mistakes=[
        Mistake(
            "no __init__",
            "Python found no method named `__init__`. That name has two underscores on each side.",
            error=r"DinnerFund\(\) takes no arguments",
            example={"__init__": "_init_"},
        ),
        Mistake(
            "a method without self",
            "Python passes the object itself as the first argument of every method. So the first "
            "parameter of each must be `self`.",
            error=r"DinnerFund\.\w+\(\) takes \d positional arguments? but",
            example={"def balance(self)": "def balance()"},
        ),
    ],
    hints=[
        "Follow `Scorecard`. A parameter such as `money` lasts for one call. The attribute "
        "`self.money` lasts as long as the object, so every method must use that.",
        "Fill in the blanks.\n\n    def win(self, amount):\n        self.___ += ___\n"
        "        return self.___",
    ],
    wrong=[{"self.money += amount": "self.money = amount"}],
)
