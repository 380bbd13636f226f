"""Functions with a memory of their own. Each is made twice, to see that the two share nothing."""

from collections.abc import Callable, Sequence
from itertools import cycle
from typing import Any

from twentyone.chapters.trials import NoteTaker, Trial, by_trials, counting_calls, shown_steadily
from twentyone.exercises import Mistake, Unfit, built_on, made_by, trying
from twentyone.game import Deal, Strategy, make_hand
from twentyone.strategies import stop_at, test_strategy


def make_shoe(cards: Sequence[int]) -> Deal:
    return cycle(cards).__next__


def _helpers(note: NoteTaker) -> dict[str, object]:
    def noted(function: Callable[..., Any]) -> Callable[..., Any]:
        def noting(*arguments: Any) -> Any:
            note("called")
            return function(*arguments)

        return noting

    return {
        "make_hand": make_hand,
        "make_shoe": lambda cards: noted(make_shoe(cards)),
        "stop_at": lambda n: noted(stop_at(n)),
    }


def _returns_two_functions(call: str, argument: object) -> Callable[[Any], None]:
    def insist(answer: Any) -> None:
        trying(call)
        pair = answer(argument)
        if not (isinstance(pair, tuple | list) and len(pair) == 2 and all(map(callable, pair))):
            raise Unfit(
                f"{call} returns {shown_steadily(pair)}; it should return a pair of functions.",
                "not a pair of functions",
                "Each of the two must be a function, not a value that is worked out now. Return "
                "them with a comma between them, and call neither.",
            )

    return insist


def _no_nonlocal(name: str) -> Mistake:
    return Mistake(
        "assigns without nonlocal",
        "A function that assigns to a name gets a new variable of that name in its own frame, "
        "empty at first. To change the one in the parent frame, declare it `nonlocal`.",
        error="^UnboundLocalError",
        example={f"nonlocal {name}": "pass"},
    )


MAKE_SHOE = by_trials(
    "make_shoe(cards)",
    [
        Trial("shoe = make_shoe([9, 4, 7]); shoe(), shoe(), shoe()", (9, 4, 7)),
        Trial("shoe = make_shoe([9, 4]); shoe(), shoe(), shoe(), shoe(), shoe()", (9, 4, 9, 4, 9)),
        Trial("shoe = make_shoe([5, 5, 2]); shoe(), shoe(), shoe(), shoe()", (5, 5, 2, 5)),
        Trial("a = make_shoe([9, 4]); b = make_shoe([2, 3]); a(), b(), a(), b()", (9, 2, 4, 3)),
        Trial("cards = [9, 4, 7]; shoe = make_shoe(cards); shoe(); cards", [9, 4, 7]),
    ],
    first=lambda answer: made_by(answer, "make_shoe", {"cards": [9, 4, 7]}, ()),
    asks="Write `make_shoe(cards)`: a deal function that gives the cards in order, over and over.",
    mistakes=[
        _no_nonlocal("place"),
        Mistake(
            "forgets between calls",
            "Every call starts from the top. The place must live in the frame of `make_shoe`, "
            "which lasts, and each call must move it on.",
            like=lambda cards: lambda: cards[0],
        ),
        Mistake(
            "moves on before it deals",
            "Yours starts with the second card. Look the card up before you move the place on.",
            like=lambda cards: make_shoe([*cards[1:], cards[0]]),
            credit=0.5,
        ),
        Mistake(
            "runs off the end",
            "That line asks for a card that is not there. After the last card, the shoe must "
            "start again from the first.",
            error="^IndexError",
            example={"(place + 1) % len(cards)": "place + 1"},
        ),
        Mistake(
            "changes the caller's list",
            "Yours moves the cards about in the very list that it was given. A second name for a "
            "list is no copy of it.",
            when=lambda results: results[3:] == [[9, 2, 4, 3], [4, 7, 9]],
            example="def make_shoe(c): return lambda: c.append(c.pop(0)) or c[-1]",
        ),
    ],
    hints=[
        "Start from `make_tally`. What one number must a shoe remember?",
        "Fill in the blanks.\n\ndef make_shoe(cards):\n    place = 0\n\n    def shoe():\n"
        "        nonlocal ___\n        card = ___\n        place = ___\n        return card\n\n"
        "    return ___",
    ],
    wrong=[
        ("a(), b()", {"place = 0": "global place; place = 0", "nonlocal": "global"}),
    ],
)


def _answers_with_functions(answer: Any) -> None:
    bankroll = made_by(answer, "make_bankroll", {"money": 50}, ["message"])
    for message, parameters in {"win": ["amount"], "lose": ["amount"], "balance": []}.items():
        try:
            made_by(bankroll, "make_bankroll(50)", {"message": message}, parameters)
        except Unfit as unfit:
            if unfit.mistake != "does not make a function":
                raise
            advice = "The answer to a message is a function, which the caller calls afterwards."
            raise Unfit(unfit.case, "answers a message with no function", advice) from None


def _never_stores(money: int) -> Callable[[str], object]:
    return {
        "win": lambda amount: money + amount,
        "lose": lambda amount: "refused" if amount > money else money - amount,
        "balance": lambda: money,
    }.get


_OPENS = "b = make_bankroll(50); "

MAKE_BANKROLL = by_trials(
    "make_bankroll(money)",
    [
        Trial(_OPENS + 'b("balance")()', 50),
        Trial(_OPENS + 'b("win")(10)', 60),
        Trial(_OPENS + 'b("lose")(20)', 30),
        Trial(_OPENS + 'b("win")(10); b("balance")()', 60),
        Trial(_OPENS + 'b("lose")(20); b("lose")(5); b("balance")()', 25),
        Trial(_OPENS + 'b("lose")(50)', 0),
        Trial(_OPENS + 'b("lose")(51)', "refused"),
        Trial(_OPENS + 'b("lose")(51); b("balance")()', 50),
        Trial(_OPENS + 'b("win")(30); b("lose")(70)', 10),
        Trial(
            _OPENS + 'c = make_bankroll(5); c("win")(1); b("balance")(), c("balance")()', (50, 6)
        ),
    ],
    first=_answers_with_functions,
    asks='Write `make_bankroll(money)`, which answers the messages "win", "lose" and "balance".',
    points=2,
    mistakes=[
        Mistake(
            "assigns without nonlocal",
            "Each function that assigns to the money must declare it `nonlocal`, or it gets a "
            "new, empty variable of that name in its own frame.",
            error="^UnboundLocalError",
            example={"nonlocal money\n        money += amount": "money += amount"},
        ),
        Mistake(
            "does not keep the new balance",
            "Yours works the new balance out and returns it, but the money stays as it was.",
            like=_never_stores,
        ),
    ],
    hints=[
        "Write three small functions inside `make_bankroll`, and then a fourth that picks one.",
        "Fill in the blanks.\n\ndef make_bankroll(money):\n    def win(amount):\n        ___\n\n"
        "    def lose(amount):\n        ___\n\n    def balance():\n        ___\n\n"
        '    def bankroll(message):\n        if message == "win":\n            return ___\n'
        "        ___\n\n    return bankroll",
    ],
    wrong=[
        ("(50)` gives", {"amount > money": "amount >= money"}),
        ("The answer to a message", "def make_bankroll(money): return lambda message: money"),
    ],
)

_WATCHES = "strategy, meter = make_monitored(stop_at(17)); "
_HIT, _STAY = "strategy(make_hand(9, 12), 7)", "strategy(make_hand(9, 19), 7)"

MAKE_MONITORED = by_trials(
    "make_monitored(strategy)",
    [
        Trial(_WATCHES + f"{_HIT}, {_STAY}", (True, False), 2),
        Trial(_WATCHES + "meter()", (0, 0), 0),
        Trial(_WATCHES + f"{_HIT}; meter()", (1, 1), 1),
        Trial(_WATCHES + f"{_STAY}; meter(), meter()", ((1, 0), (1, 0))),
        Trial(_WATCHES + f"{_HIT}; {_STAY}; {_HIT}; meter()", (3, 2)),
        Trial(_WATCHES + f"_, other = make_monitored(stop_at(9)); {_HIT}; other()", (0, 0)),
        Trial(f"strategy, _ = make_monitored(lambda hand, card: card == 7); {_STAY}", True),
    ],
    helpers=_helpers,
    process=counting_calls(
        "`stop_at(17)`", "Ask once for each question, and keep the answer in a name."
    ),
    first=_returns_two_functions("`make_monitored(stop_at(17))`", stop_at(17)),
    asks="Write `make_monitored(strategy)`: the same strategy, and a function that reports how "
    "often it was asked and how often it hit.",
    mistakes=[_no_nonlocal("asked, hits")],
    hints=[
        "Two functions that are made in one frame see the same variables. One changes them, and "
        "the other only reads.",
        "Fill in the blanks.\n\ndef make_monitored(strategy):\n    asked, hits = 0, 0\n\n"
        "    def monitored(hand, opponent_up_card):\n        nonlocal ___\n"
        "        decision = ___\n        ___\n        return decision\n\n"
        "    def meter():\n        return ___\n\n    return ___, ___",
    ],
    wrong=[("Ask once", {"return decision": "return strategy(hand, opponent_up_card)"})],
)


def _never_forgets(deal: Deal) -> tuple[Deal, Deal]:
    seen: list[int] = []

    def peek() -> int:
        if not seen:
            seen.append(deal())
        return seen[0]

    return lambda: seen[0] if seen else deal(), peek


_PEEKS = "draw, peek = make_peeking(make_shoe([9, 4, 7, 2])); "

MAKE_PEEKING = by_trials(
    "make_peeking(deal)",
    [
        Trial(_PEEKS + "draw(), draw()", (9, 4), 2),
        Trial(_PEEKS + "peek(), draw()", (9, 9), 1),
        Trial(_PEEKS + "peek(), peek()", (9, 9), 1),
        Trial(_PEEKS + "peek(), draw(), draw(), peek(), peek(), draw()", (9, 9, 4, 7, 7, 7), 3),
        Trial(_PEEKS + "peek(); other, _ = make_peeking(make_shoe([5])); other(), draw()", (5, 9)),
    ],
    helpers=_helpers,
    process=counting_calls(
        "the shoe", "Take a card from the shoe only when somebody asks to see it."
    ),
    first=_returns_two_functions("`make_peeking(make_shoe([9, 4]))`", make_shoe([9, 4])),
    asks="Write `make_peeking(deal)`: a function that draws the next card, and one that shows it.",
    points=2,
    mistakes=[
        Mistake(
            "peeking uses the card up",
            "A card cannot be put back into `deal`. Keep the card that was seen until it is drawn.",
            like=lambda deal: (deal, deal),
        ),
        Mistake(
            "every look deals a card",
            "Looking must not use up a card. Remember the card that was seen, and show it again "
            "until it is drawn.",
            when=lambda results: results[:3] == [[9, 4], [9, 9], [9, 4]],
            example={"if seen is None": "if True", "= peek(), None": "= seen or deal(), None"},
        ),
        Mistake(
            "drawing does not use the card up",
            "Once a card has been peeked at, yours gives it for ever. Drawing must forget it.",
            like=_never_forgets,
        ),
        Mistake(
            "gives the first card for ever",
            "Drawing must forget the card. If a line of yours is meant to do that, does it change "
            "the parent frame? Each function that assigns there needs its own `nonlocal`.",
            when=lambda results: results[:4] == [[9, 9]] * 3 + [[9] * 6],
            example={"nonlocal seen\n        card": "card"},
        ),
    ],
    hints=[
        "Keep one variable: the card that has been seen but not drawn, or `None` if there is none.",
        "Drawing is peeking, and then forgetting.\n\ndef make_peeking(deal):\n    seen = None\n\n"
        "    def peek():\n        nonlocal seen\n        if ___:\n            seen = ___\n"
        "        return seen\n\n    def draw():\n        nonlocal seen\n        card = ___\n"
        "        seen = ___\n        return card\n\n    return draw, peek",
    ],
    wrong=[
        ("only when somebody asks", {"card, seen = peek(), None": "card, seen = peek(), deal()"}),
    ],
)


def wins(player: Strategy, house: Strategy, shoe: Deal, games: int) -> int:
    return test_strategy(player, house, games, deal=shoe)


def _from_one_shoe(players: list[Strategy], house: Strategy, cards: list[int], games: int) -> Any:
    shoe = make_shoe(cards)
    return [wins(player, house, shoe, games) for player in players]


_CARDS = [10, 10, 9, 7, 10, 6, 5, 10, 3, 8, 9]

_FAIR_TRIAL = by_trials(
    "fair_trial(players, house, cards, games)",
    [
        Trial(
            f"fair_trial([{', '.join(f'stop_at({n})' for n in stops)}], stop_at({house}), "
            f"{_CARDS}, {games})",
            [wins(stop_at(n), stop_at(house), make_shoe(_CARDS), games) for n in stops],
        )
        for stops, house, games in (([17], 17, 1), ([17, 17], 17, 2), ([12, 17, 20], 15, 7))
    ]
    + [
        Trial(
            f"louis = stop_at(17); fair_trial([louis, louis], stop_at(17), {_CARDS}, 1)",
            [1, 1],
            story="One player may stand in the list twice, and then has two results.",
        )
    ],
    helpers=lambda note: {"stop_at": stop_at},
    asks="Write `fair_trial(players, house, cards, games)`: a list of each player's wins, when "
    "all start from the same cards.",
    mistakes=[
        Mistake(
            "one shoe for all the players",
            "The second player starts where the first left off. Where is the shoe made?",
            like=_from_one_shoe,
        ),
        Mistake(
            "a new shoe for every game",
            "Each player plays the same game over and over. A shoe must last for all their games.",
            like=lambda players, house, cards, games: [
                games * wins(player, house, make_shoe(cards), 1) for player in players
            ],
        ),
        Mistake(
            "a list in place of a shoe",
            "A list is called as if it were a function. The engine needs a function that deals "
            "the cards, and not the cards themselves.",
            error="'list' object is not callable",
            example={"make_shoe(cards)": "cards"},
        ),
    ],
    hints=[
        "How many shoes are needed: one in all, one for each player, or one for each game?",
        "Fill in the blanks.\n\ndef fair_trial(players, house, cards, games):\n"
        "    return [wins_from(___, ___, ___, ___) for player in players]",
    ],
    wrong=[
        ("in the list twice", {"for player in players": "for player in dict.fromkeys(players)"})
    ],
)
FAIR_TRIAL = built_on(_FAIR_TRIAL, [MAKE_SHOE], {"make_shoe": make_shoe})
