"""Memoisation, judged by a spy that counts the calls which get through to it."""

from collections.abc import Callable
from functools import partial
from typing import Any

from twentyone.chapters.trials import NoteTaker, Results, Trial, Trials, counting_calls
from twentyone.exercises import Exercise, Mistake, Unfit, made_by, plain, shown
from twentyone.tabulation.probe import accepts

# No two trials share an argument, so a table that outlives a trial cannot disturb the next.
_TRIALS = [
    Trial("f = memoize(abs); f(-3)", 3, 1),
    Trial("f = memoize(abs); f(-4), f(-4)", (4, 4), 1),
    Trial("f = memoize(abs); f(-5), f(-6), f(-5)", (5, 6, 5), 2),
    Trial("f = memoize(pow); f(2, 3), f(3, 2), f(2, 2), f(2, 3)", (8, 9, 4, 8), 3),
    Trial("f = memoize(abs); f(0), f(0)", (0, 0), 1),
    Trial("f = memoize(abs); g = memoize(str); f(-7), g(-7), f(-7)", (7, "-7", 7), 2),
]
_RIGHT = [plain(trial.right) for trial in _TRIALS]


def _spy(function: Callable[..., Any], note: NoteTaker) -> Callable[..., Any]:
    def spy(*arguments: Any) -> Any:
        if not arguments:
            raise Unfit("Yours calls the function with no arguments.")
        if isinstance(arguments[0], tuple):
            raise Unfit(
                f"Yours hands the function the tuple {shown(arguments[0])} as one argument.",
                "arguments not spread out",
                "A star in a `def` gathers the arguments into a tuple. "
                "A star in a call spreads them out again.",
            )
        note(arguments)
        return function(*arguments)

    return spy


def _look_at_what_it_makes(memoize: Any) -> None:
    made = made_by(
        memoize, "memoize", {"function": _spy(abs, lambda arguments: None)}, ["argument"]
    )
    if hasattr(made, "cache_info"):
        raise Unfit("Yours hands the work to `functools`. This once, write your own.")
    if not accepts(made, 2):
        raise Unfit(
            "What your `memoize` returns takes one argument; it should take any number.",
            "one argument only",
            "A parameter with a star before it gathers all the arguments into one tuple.",
        )


def _memoize(function: Any, only_last: bool = False, forgets_0: bool = False) -> Any:
    """Each further argument makes one mistake."""
    known: dict[object, Any] = {}

    def remembering(*arguments: Any) -> Any:
        if arguments not in known or (forgets_0 and known[arguments] == 0):
            if only_last:
                known.clear()
            known[arguments] = function(*arguments)
        return known[arguments]

    return remembering


def _computes_twice(results: Results) -> bool:
    """The first `f(-4)` runs the function twice, and the second runs it once at most."""
    runs = results.notes.count
    return results == _RIGHT and runs([-3]) == 2 and runs([-4]) in (2, 3)


MEMOIZE = Exercise(
    "memoize",
    asks="Write `memoize(function)`, which returns a function with the same results that never "
    "works one out twice.",
    points=2,
    examples=Trials(
        _TRIALS,
        helpers=lambda note: {each.__name__: _spy(each, note) for each in (abs, pow, str)},
        process=counting_calls("the original function", "Look in the table first."),
        first=_look_at_what_it_makes,
    ),
    mistakes=[
        Mistake(
            "computes twice",
            "Call the function once, keep its result, and return what you kept.",
            when=_computes_twice,
            credit=0.5,
            example={"return known[arguments]": "return function(*arguments)"},
        ),
        Mistake(
            "remembers nothing",
            "The table must be made once, in the outer function. The inner one must look in it "
            "before it calls the function, and write to it afterwards.",
            like=lambda function: function,
        ),
        Mistake(
            "remembers only the last call",
            "Keep every result, in a dictionary, and not only the latest.",
            like=partial(_memoize, only_last=True),
            credit=0.5,
            example={"known[arguments] =": "known.clear(); known[arguments] ="},
        ),
        Mistake(
            "one table for all functions",
            "Two memoised functions share their memory. Each call of `memoize` should make a "
            "table of its own: not a global, and not a default argument.",
            when=lambda results: results == [*_RIGHT[:-1], [7, 7, 7]],
            credit=0.5,
            example={"known = {}": "known = globals().setdefault('table', {})"},
        ),
        Mistake(
            "forgets a result of 0",
            "A remembered 0 counts as false. Ask whether the arguments are `in` the table.",
            like=partial(_memoize, forgets_0=True),
            credit=0.75,
            example={"arguments not in known": "not known.get(arguments)"},
        ),
    ],
    wrong=[
        ("not spread out", {"function(*arguments)": "function(arguments)"}),
        ("no arguments", {"return remembering": "return remembering()"}),
        ("one argument only", "memoize = lambda f: lambda x: f(x)"),
        ("write your own", "import functools\nmemoize = lambda f: functools.cache(f)"),
    ],
    right=[{"    def rem": "    import functools\n    @functools.wraps(function)\n    def rem"}],
    hints=[
        "Like `watch_player`, it takes a function and returns one that does a little more.",
        "Make an empty dictionary in the outer function. The inner one looks its arguments up "
        "there, and calls the real function only if they are missing.",
        "Fill in the blanks.\n\ndef memoize(function):\n    known = ___\n\n"
        "    def remembering(*arguments):\n        if ___ not in ___:\n"
        "            known[___] = ___\n        return ___\n\n    return ___",
    ],
)
