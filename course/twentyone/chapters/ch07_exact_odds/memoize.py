"""Memoisation, judged by a spy that counts the calls which get through to it."""

from collections.abc import Callable
from inspect import signature
from typing import Any, NamedTuple

from twentyone.exercises import Exercise, Mistake, Unfit, made_by, plain, shown, trying

Seen = list[dict[str, Any]]  # for each call, its "result", and how many "runs" of the spy it took


class _Call(NamedTuple):
    name: str
    arguments: tuple[int, ...]

    def __str__(self) -> str:
        return f"`{self.name}({', '.join(map(str, self.arguments))})`"

    def result(self) -> int:
        return {"f": 10, "g": 100}[self.name] * self.arguments[0] + sum(self.arguments[1:])


_CALLS = [
    *(_Call("f", each) for each in [(3,), (3,), (4,), (3,), (3, 4), (4, 3), (3, 4)]),
    _Call("g", (3,)),
    *(_Call("f", each) for each in [(3,), (0,), (0,)]),
]


def _story(step: int) -> str:
    call, earlier = _CALLS[step], [str(call) for call in _CALLS[:step]]
    after = f", after {', '.join(earlier)}" if earlier else ""
    return f"With {'`f` and `g`' if call.name == 'g' else '`f`'} memoised{after}: {call}"


def _observe(answer: Any) -> Seen:
    runs: list[str] = []

    def memoised(name: str) -> Any:
        def spy(first: int | None = None, second: int = 0) -> int:
            runs.append(name)
            if first is None:
                raise Unfit("Yours calls the function with no arguments.")
            if isinstance(first, tuple):
                raise Unfit(
                    f"Yours hands the function the tuple {shown(first)} as one argument.",
                    "arguments not spread out",
                    "A star in a `def` gathers the arguments into a tuple. "
                    "A star in a call spreads them out again.",
                )
            return _Call(name, (first, second)).result()

        made = made_by(answer, "memoize", {"function": spy}, ("argument",))
        if hasattr(made, "cache_info"):
            raise Unfit("Yours hands the work to `functools`. This once, write your own.")
        try:
            signature(made, follow_wrapped=False).bind(3, 4)
        except TypeError:
            raise Unfit(
                "What your `memoize` returns takes one argument; it should take any number.",
                "one argument only",
                "A parameter with a star before it gathers all the arguments into one tuple.",
            ) from None
        return made

    functions, seen = {name: memoised(name) for name in "fg"}, []
    for step, call in enumerate(_CALLS):
        trying(_story(step))
        runs.clear()
        seen.append({"result": plain(functions[call.name](*call.arguments)), "runs": len(runs)})
    return seen


def _filed_under(key: Callable[[_Call], object], only_last: bool = False) -> Seen:
    """What is seen of an answer that files each result under this key."""
    known: dict[object, int] = {}
    seen = []
    for call in _CALLS:
        is_new = (place := key(call)) not in known
        if is_new and only_last:
            known.clear()
        seen.append({"result": known.setdefault(place, call.result()), "runs": int(is_new)})
    return seen


_RIGHT = _filed_under(lambda call: call)


def _judge(seen: Seen) -> str | None:
    for step, (call, yours, right) in enumerate(zip(_CALLS, seen, _RIGHT, strict=True)):
        story = _story(step)
        if yours["result"] != call.result():
            return f"{story} gives {shown(yours['result'])}; it should give `{call.result()}`."
        if yours != right and right["runs"]:
            return f"{story} runs the function {yours['runs']} times; it should run it once."
        if yours != right:
            return f"{story} runs the function again; it should remember."
    return None


MEMOIZE = Exercise(
    "memoize",
    asks="Write `memoize(function)`, which returns a function with the same results that never "
    "works one out twice.",
    points=2,
    observe=_observe,
    judge=_judge,
    mistakes=[
        Mistake(
            "computes twice",
            "Call the function once, keep its result, and return what you kept.",
            when=lambda seen: any(
                seen == [call | {"runs": 2 if call["runs"] else again} for call in _RIGHT]
                for again in (0, 1)
            ),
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
            when=lambda seen: seen == _filed_under(lambda call: call, only_last=True),
            credit=0.5,
            example={"known[arguments] =": "known.clear(); known[arguments] ="},
        ),
        Mistake(
            "one table for all functions",
            "Two memoised functions share their memory. Each call of `memoize` should make a "
            "table of its own: not a global, and not a default argument.",
            when=lambda seen: seen == _filed_under(lambda call: call.arguments),
            credit=0.5,
            example={"known = {}": "known = globals().setdefault('table', {})"},
        ),
        Mistake(
            "forgets a result of 0",
            "A remembered 0 counts as false. Ask whether the arguments are `in` the table.",
            when=lambda seen: seen == _filed_under(lambda c: c if c.result() else object()),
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
