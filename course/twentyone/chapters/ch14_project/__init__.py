"""The project: a twenty-one of the student's own. Any game passes that meets the stated terms."""

from typing import TYPE_CHECKING, Any

from twentyone.chapters.scheme_texts import SINCE, as_text, ask, load, showing_slips
from twentyone.exercises import Exercise, Unfit, Wrong, shown

if TYPE_CHECKING:
    from twentyone.scheme.invented import Invented

TITLE = "The project"

_FEWEST_CARDS, _MOST_CARDS = 3, 20
_FEWEST_CHOICES = 20
_LEAD = 0.05  # of a strategy over the best habit
_FAIR = 0.49, 0.51
_DIGITS = 0.0001  # how near the stated chance has to be
_SECONDS = 10


def _count_cards(cards: object) -> int:
    from twentyone.scheme.every_value import EveryValue
    from twentyone.scheme.invented import MOST_CALLS

    scheme = EveryValue(MOST_CALLS)
    load(scheme, as_text(cards, "project_cards"), "", "draw")
    return len(ask(scheme, "(draw)"))


def _judge_cards(count: int) -> str | None:
    if _FEWEST_CARDS <= count <= _MOST_CARDS:
        return None
    return (
        f"The number of different cards that `(draw)` can give is {count}; it should be from "
        f"{_FEWEST_CARDS} to {_MOST_CARDS}."
    )


def _game(cards: object, rules: object, strategy: object = "") -> "Invented":
    from twentyone.scheme.invented import invented

    texts = (
        as_text(cards, "project_cards"),
        as_text(rules, "project_rules"),
        as_text(strategy, "project_strategy"),
    )
    with showing_slips():
        return invented(*texts)


def _judge_rules(choices: int) -> str | None:
    if choices >= _FEWEST_CHOICES:
        return None
    return (
        f"The player has a choice of moves in {choices} positions; there should be at least "
        f"{_FEWEST_CHOICES}."
    )


def _observe_strategy(strategy: object, cards: object, rules: object) -> dict[str, Any]:
    game = _game(cards, rules, strategy)
    with showing_slips():
        yours = game.strategy_chance()
    habit, by_habit = game.best_habit
    return {
        "choices": game.choices,
        "yours": yours,
        "best": game.best_chance,
        "habit": habit,
        "by_habit": by_habit,
    }


def _judge_strategy(seen: dict[str, Any]) -> str | Wrong | None:
    if too_small := _judge_rules(seen["choices"]):
        return too_small
    habit = f"The habit “{seen['habit']}” wins {seen['by_habit']:.2%}"
    if round(seen["best"] - seen["by_habit"], 9) < _LEAD:
        return Wrong(
            f"{habit}, and the best possible play wins {seen['best']:.2%}. So no strategy can be "
            "5 percentage points ahead.",
            mistake="the choices do not matter",
            advice="Change the rules, so that each move is good in some positions and bad in "
            "others. For example, hitting needs a risk, and staying needs one too.",
        )
    if round(seen["yours"] - seen["by_habit"], 9) < _LEAD:
        return Wrong(
            f"{habit}, and `my-strategy` wins {seen['yours']:.2%}. It should be 5 percentage "
            "points ahead.",
            mistake="the strategy is too weak",
            advice=f"The game is good enough: the best possible play wins {seen['best']:.2%}. "
            "`show_best_moves` shows that play.",
        )
    return None


def _observe_odds(stated: Any, cards: object, rules: object, strategy: object) -> dict[str, Any]:
    from fractions import Fraction

    if not isinstance(stated, float | Fraction) or not 0 < stated < 1:
        raise Unfit(f"`project_odds` is {shown(stated)}; it should be a chance, such as `0.4987`.")
    return {"stated": float(stated), **_observe_strategy(strategy, cards, rules)}


def _judge_odds(seen: dict[str, Any]) -> str | Wrong | None:
    if fault := _judge_strategy(seen):
        return fault
    least, most = _FAIR
    if seen["best"] > most:
        return Wrong(
            f"The best possible play wins {seen['best']:.2%}; it should win at most {most:.0%}.",
            mistake="the game favours the player",
            advice="A weaker strategy does not make a game fair. Change a rule to help the house.",
        )
    if seen["best"] < least:
        return Wrong(
            f"The best possible play wins {seen['best']:.2%}; it should win at least {least:.0%}.",
            mistake="the game favours the house",
            advice="Change a rule to help the player.",
        )
    if seen["yours"] < least:
        return Wrong(
            f"`my-strategy` wins less than {least:.0%}.",
            mistake="the strategy is too weak",
            advice=f"The game is fair: the best possible play wins {seen['best']:.2%}. "
            "`show_best_moves` shows that play.",
            credit=0.5,
        )
    if abs(seen["stated"] - seen["yours"]) > _DIGITS:
        return Wrong(
            f"The game is fair, but the chance that `my-strategy` wins is not {seen['stated']:g}.",
            mistake="the number is out of date",
            advice="Work out `(play my-strategy)` again, and copy four digits after the point.",
            credit=0.75,
        )
    return None


EXERCISES = (
    Exercise(
        "project_cards",
        asks="Write a Scheme text that defines `(draw)`, which gives one of 3 to 20 cards.",
        observe=_count_cards,
        judge=_judge_cards,
        points=2,
        seconds=_SECONDS,
        since=SINCE,
        hints=[
            "Start from `(random n)`. `min` makes one card more likely than the others, and "
            "`list-ref` picks from a list of any cards that you like.",
            'Fill in the blanks.\n\nproject_cards = """\n(define (draw)\n'
            '  (list-ref (list ___ ___ ___ ___) (random 4)))\n"""',
        ],
        wrong=[
            ("is 1;", "project_cards = '(define (draw) 5)'"),
            ("is 52;", "project_cards = '(define (draw) (random 52))'"),
        ],
        right=['project_cards = "(define (draw) (list-ref \'(sun moon star) (random 3)))"'],
    ),
    Exercise(
        "project_rules",
        asks="Write a Scheme text that defines `(start)`, `(moves position)` and "
        "`(after position move)`.",
        observe=lambda rules, cards: _game(cards, rules).choices,
        judge=_judge_rules,
        needs=["project_cards"],
        points=6,
        seconds=_SECONDS,
        since=SINCE,
        hints=[
            "Copy the rules of Seven, and change one thing at a time. Check after each change.",
            "Put into a position only what the player knows and what still matters. A total gives "
            "far fewer positions than a list of cards does.",
            "Fill in the blanks.\n\n(define (start) (list (draw) ___))\n"
            "(define (moves position) (list 'hit 'stay ___))\n(define (after position move)\n"
            "  (cond ((equal? move 'hit) ___)\n        ((equal? move 'stay) ___)\n"
            "        (else ___)))",
        ],
        wrong=[("in 0 positions", 'project_rules += "(define (moves position) \'(hit))"')],
    ),
    Exercise(
        "project_strategy",
        asks="Write a Scheme text that defines `(my-strategy position)`, which beats every habit.",
        observe=_observe_strategy,
        judge=_judge_strategy,
        needs=["project_cards", "project_rules"],
        points=5,
        seconds=_SECONDS,
        since=SINCE,
        hints=[
            "Run `show_best_moves`, and look for a simple pattern. You need not copy every detail.",
            'Fill in the blanks.\n\nproject_strategy = """\n(define (my-strategy position)\n'
            '  (cond ((< ___ ___) \'hit)\n        (___ ___)\n        (else \'stay)))\n"""',
        ],
        wrong=[("too weak", 'project_strategy = "(define (my-strategy position) \'stay)"')],
    ),
    Exercise(
        "project_odds",
        asks="Tune your game until it is fair. Then give the chance that `my-strategy` wins.",
        observe=_observe_odds,
        judge=_judge_odds,
        needs=["project_cards", "project_rules", "project_strategy"],
        points=7,
        seconds=_SECONDS,
        since=SINCE,
        hints=[
            "Change large rules first: the house's limit, and who wins a tie. Then look for a "
            "small one, such as who wins a tie at one total only.",
            "For a very small change, let a rule apply only some of the time. Fill in the blanks."
            "\n\n(if (< (random ___) ___) 'win 'lose)",
        ],
        wrong=[("out of date", "project_odds = 0.51"), ("such as", "project_odds = 50")],
    ),
)
