"""The students' copy of an instructor's exercise file: no hidden case, and no right answer."""

import ast
from collections.abc import Iterable
from contextlib import suppress
from types import FunctionType

from twentyone.checking.catalogue import run_exercise_file
from twentyone.checking.exercise import Exercise
from twentyone.checking.expected.decisions import table_of
from twentyone.checking.judge import judge
from twentyone.checking.observe import observe
from twentyone.support.errors import UserError

_FOR_TESTS = ("wrong", "right", "example")  # these quote the worked answer


def students_copy(name: str, source: str) -> str:
    """The file without its comments, its docstring, its secrets, and what only served those."""
    exercises = {each.name: each for each in run_exercise_file(name, source)[1].exercises}
    tree = ast.parse(source)
    for call in [node for node in ast.walk(tree) if isinstance(node, ast.Call)]:
        if ast.unparse(call.func).rpartition(".")[2] in ("Exercise", "Mistake"):
            call.keywords = [each for each in call.keywords if each.arg not in _FOR_TESTS]
        if ast.unparse(call.func).rpartition(".")[2] == "Exercise":
            names = [*call.args, *(each.value for each in call.keywords if each.arg == "name")]
            if exercise := exercises.get(getattr(next(iter(names), None), "value", "")):
                for keyword in call.keywords:
                    keyword.value = _as_data(exercise, keyword)
    tree.body = _needed(tree.body)
    copy = ast.unparse(tree) + "\n"
    _insist_on_no_leak(name, copy)
    _insist_on_no_hidden_case(name, copy, exercises.values())
    return copy


def _as_data(exercise: Exercise, keyword: ast.keyword) -> ast.expr:
    """The argument's value, written out, so that the code which computed it can go."""
    if keyword.arg == "hidden" and not isinstance(exercise.hidden, int):
        return ast.Constant(len(exercise.hidden))
    if keyword.arg == "strategy" and callable(exercise.strategy):
        return ast.Constant(table_of(exercise.strategy))
    if keyword.arg == "cases":
        with suppress(ValueError, SyntaxError):  # they hold more than plain data
            if ast.literal_eval(text := repr(list(exercise.cases))) == list(exercise.cases):
                return ast.parse(text, mode="eval").body
    return keyword.value


def _needed(statements: list[ast.stmt]) -> list[ast.stmt]:
    """The statements that make exercises, and those that make or change a name that they use."""
    kept: set[ast.stmt] = set()
    used = {"Exercise"}
    for _ in statements:
        for statement in statements:
            nodes = list(ast.walk(statement))
            names = {getattr(n, "id", None) or getattr(n, "attr", "") for n in nodes} - {""}
            if _makes(statement, names) & used:
                kept.add(statement)
                is_import = isinstance(statement, ast.Import | ast.ImportFrom)
                used |= set() if is_import else names | {getattr(statement, "name", "")}
    return [statement for statement in statements if statement in kept]


def _makes(statement: ast.stmt, names: set[str]) -> set[str]:
    match statement:
        case ast.Assert():
            return set()
        case ast.Import() | ast.ImportFrom():
            bound = {(each.asname or each.name).partition(".")[0] for each in statement.names}
            return {"Exercise"} if bound & {"*", "annotations"} else bound
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
            return {name} | names & {"Exercise"}
        case ast.Assign(targets=targets):
            bound = {n.id for t in targets for n in ast.walk(t) if isinstance(n, ast.Name)}
            return bound | names & {"Exercise"}
        case ast.AugAssign(target=ast.Name(id=name)):
            return {name} | names & {"Exercise"}
        case ast.Expr(ast.Call(ast.Attribute(ast.Name(id=name)), args=arguments)):
            given = {each.id for each in arguments if isinstance(each, ast.Name)}
            return {name} | given | names & {"Exercise"}
    return names


def _insist_on_no_leak(name: str, copy: str) -> None:
    module, part = run_exercise_file(name, copy)
    functions = {n: f for n, f in vars(module).items() if isinstance(f, FunctionType)}
    for exercise in part.exercises:
        if callable(exercise.strategy) or (
            exercise.hidden and not isinstance(exercise.hidden, int)
        ):
            raise UserError(
                f"{name}: the secrets of `{exercise.name}` cannot be taken out of the students' "
                f'copy. Write its call in full, as in Exercise("{exercise.name}", hidden=[...]).'
            )
        for called, function in functions.items():
            is_theirs = function.__globals__ is vars(module)
            if is_theirs and judge(exercise, observe(exercise, {exercise.name: function})).passed:
                raise UserError(
                    f"{name}: students would find a right answer to `{exercise.name}` in "
                    f"`{called}`. Use that function in cases=, hidden= and strategy= alone."
                )


def _insist_on_no_hidden_case(name: str, copy: str, exercises: Iterable[Exercise]) -> None:
    """A list of hidden cases stays in the copy if something else that stays uses it."""
    variables = vars(run_exercise_file(name, copy)[0])
    for exercise in exercises:
        secrets = {*map(repr, exercise.hidden_cases)} - {*map(repr, exercise.cases)}
        for called, value in variables.items():
            if isinstance(value, list | tuple) and secrets & {*map(repr, [value, *value])}:
                raise UserError(
                    f"{name}: students would find hidden cases of `{exercise.name}` in "
                    f"`{called}`. Make that list in one statement, and use it in hidden= alone."
                )
