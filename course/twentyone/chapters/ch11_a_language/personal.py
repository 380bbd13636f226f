"""A napkin for each student, as in chapter 2, to be written in the napkin language."""

from twentyone.chapters.ch02_strategies import personal as napkins
from twentyone.chapters.ch11_a_language.napkins import LOUIS_NAPKIN
from twentyone.checking.personal.variants import Dice, Personal, Variant
from twentyone.exercises import Exercise, compare_tables


def _condition(totals: range, rule: napkins.UpCardRule) -> tuple[object, ...]:
    kind, a, b = rule
    against = {
        "below": [("<", "opponent", a)],
        "above": [(">", "opponent", a)],
        "from": [(">=", "opponent", a), ("<=", "opponent", b)],
        "but": [("!=", "opponent", a), ("!=", "opponent", b)],
    }
    between = [(">=", "total", totals[0]), ("<=", "total", totals[-1])]
    return ("and", *(between if len(totals) > 1 else [("==", "total", totals[0])]), *against[kind])


def _draw(dice: Dice) -> Variant:
    napkin = napkins.draw_napkin(dice)
    right = napkins.as_table(napkin)
    exercise = Exercise(
        "louis_napkin",
        asks="Set `louis_napkin` to an expression that is true exactly where your table says hit.",
        points=LOUIS_NAPKIN.points,
        since=LOUIS_NAPKIN.since,
        observe=lambda expression: LOUIS_NAPKIN.observe(expression)["table"],
        judge=lambda table: compare_tables(table, right, "your napkin"),
        mistakes=napkins.misreadings(napkin),
        hints=[
            "Louis hits if the first row says so, or the second does, and so on. The last row "
            "never says so.",
            "Each of the middle rows is a condition on the total and a condition on the opponent."
            '\n\nlouis_napkin = (\n    "or",\n    ("<", "total", ___),\n'
            + '    ("and", ___, ___),\n' * len(napkin)
            + ")",
        ],
    )
    statement = (
        "**Exercise.** This is the strategy that Louis thought of today. Write it as the napkin "
        f"`louis_napkin`.\n\n{napkins.in_markdown(napkin)}"
    )
    rows = [("<", "total", napkins.ends(napkin)[0]), *(_condition(*row) for row in napkin.items())]
    lines = "".join(f"    {row!r},\n" for row in ("or", *rows)).replace("'", '"')
    solution = f"louis_napkin = (\n    # BEGIN SOLUTION\n{lines}    # END SOLUTION\n)"
    return Variant(exercise, statement, solution, right)


PERSONAL = Personal(
    "louis_napkin",
    _draw,
    reworded={
        '    print(f"The Python function wins': '    print(f"His first strategy wins',
        '"It loses just as much," says Louis.': '"It played my napkin!" says Louis.',
        '"To the last digit," says Ben proudly.': '"Exactly as you wrote it," says Ben proudly.',
    },
)
