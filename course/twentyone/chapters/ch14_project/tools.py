"""What the project's notebook hands to the student."""

import ast
from collections.abc import Callable
from fractions import Fraction
from pathlib import Path
from typing import Any

from twentyone import scheme
from twentyone.scheme.data import SchemeError, Value, unlinked, written
from twentyone.scheme.invented import invented
from twentyone.support.budget import Budget, Stop
from twentyone.support.guard import guarded
from twentyone.support.notebooks import code_of, parsed

_TRIAL = (
    "(define (toss n) (if (= n 0) 0 (+ (random 2) (toss (- n 1)))))"
    "(let ((heads (toss 2))) (require (> heads 0)) heads)"
)
_TRIAL_GIVES = {1: Fraction(2, 3), 2: Fraction(1, 3)}
_DEFINITIONS = ast.Import, ast.ImportFrom, ast.FunctionDef, ast.ClassDef, ast.Assign


def evaluator_from(path: str) -> Callable[[str], dict[Any, Fraction]]:
    """The `exact_chances` of a saved chapter 13 if it works, and otherwise the course's."""
    try:
        cells = code_of(parsed(Path(path).read_bytes(), path))
    except (OSError, ValueError):
        print(f"{path} could not be read here, so the course's evaluator will be used.")
        return scheme.chances
    names: dict[str, Any] = {"__name__": "chapter_13"}

    def works() -> bool:
        for source in cells:
            _run_definitions(source, names)
        return bool(names["exact_chances"](_TRIAL) == _TRIAL_GIVES)

    try:
        is_working = guarded(works, Budget(5))
    except (Exception, Stop):
        is_working = False
    if not is_working:
        print(f"The evaluator in {path} does not work yet, so the course's will be used.")
        return scheme.chances
    print(f"Your own evaluator, from {path}, will be used.")
    own: Callable[[str], dict[Any, Fraction]] = names["exact_chances"]
    return own


def _run_definitions(source: str, names: dict[str, Any]) -> None:
    """A statement that fails is left out. The trial then shows whether it was needed."""
    try:
        statements = ast.parse(source).body
    except SyntaxError:
        return
    for statement in statements:
        if isinstance(statement, _DEFINITIONS):
            try:
                exec(compile(ast.Module([statement], []), "<chapter 13>", "exec"), names)
            except Exception:
                continue


def describe_game(cards: str, rules: str) -> None:
    """Print the game's size, and how often the best play and the best habit win."""
    game = invented(*_texts(cards, rules))
    habit, by_habit = game.best_habit
    print(f"{len(game.table):,} positions, {game.choices:,} of them with a choice.")
    print(f"The best possible play wins {game.best_chance:.2%}.")
    print(f"The best habit, “{habit}”, wins {by_habit:.2%}.")


def show_best_moves(cards: str, rules: str) -> None:
    """Print each move, with the positions in which no other move is better."""
    game = invented(*_texts(cards, rules))
    positions: dict[str, list[str]] = {move: [] for move in game.moves}
    for position in sorted(game.worth, key=_sort_key):
        worth = game.worth[position]
        if len(worth) > 1:
            positions[max(worth, key=worth.__getitem__)].append(written(position))
    for move, listed in positions.items():
        print(f"{move}:", " ".join(listed) or "nowhere", end="\n\n")


def _texts(cards: object, rules: object) -> tuple[str, str, str]:
    if not (isinstance(cards, str) and isinstance(rules, str)):
        raise SchemeError("Give the cards and the rules as two strings that hold Scheme.")
    return cards, rules, ""


def _sort_key(position: Value) -> list[tuple[int | Fraction, str]]:
    """Numbers are sorted by size, and anything else by how it is written."""
    items, end = unlinked(position)
    return [
        (part, "") if isinstance(part, int | Fraction) else (0, written(part))
        for part in [*items, end]
    ]
