"""Searching a finished handout for a whole solution or a whole hidden case."""

import ast
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from types import ModuleType
from typing import Any

from twentyone.checking.catalogue import run_exercise_file
from twentyone.checking.exercise import Exercise
from twentyone.checking.expected.cases import Case, arguments_of
from twentyone.checking.expected.examples import Examples
from twentyone.checking.judge import judge
from twentyone.checking.observe import observe
from twentyone.publishing.exercise_file.source import Definition, FunctionNode, bare
from twentyone.support.errors import UserError

_SHORTEST_SOLUTION = 40  # characters; a shorter one may stand somewhere by chance


def insist_on_no_solution(
    file: str, text: str, instructors: ModuleType, exercises: Mapping[str, Exercise]
) -> None:
    """No function or class in the students' file may pass an exercise, hidden cases and all."""
    module = run_exercise_file(file, text)[0]
    for label, candidate in _all_code_in(text, module):
        for exercise in exercises.values():
            answers = {
                name: vars(instructors)[name]
                for name in exercise.needs
                if name in vars(instructors)
            }
            answers[exercise.name] = candidate
            if judge(exercise, observe(exercise, answers)).passed:
                raise UserError(
                    f"{file}: students would find a right answer to `{exercise.name}` in {label}, "
                    "which a check or your notebook uses. Use a solution only to compute "
                    "examples=, cases=, hidden= and strategy=. If another exercise's examples "
                    f'call it, give that one needs=["{exercise.name}"].'
                )


def _all_code_in(text: str, module: ModuleType) -> Iterator[tuple[str, object]]:
    """What the file binds, and then each function that stands inside other code, taken out."""
    for name, value in list(vars(module).items()):
        if callable(value) and getattr(value, "__module__", "") == module.__name__:
            yield f"`{getattr(value, '__name__', name)}`", value
    tree = ast.parse(text)
    for node in ast.walk(tree):
        if isinstance(node, FunctionNode) and node not in tree.body:
            names = dict(vars(module))
            with suppress(Exception):  # it cannot stand alone
                if isinstance(node, ast.Lambda):
                    yield f"`{ast.unparse(node):.60}`", eval(ast.unparse(node), names)
                else:
                    node.decorator_list = []
                    exec(ast.unparse(node), names)
                    yield f"`{node.name}`", names[node.name]


def insist_on_no_hidden_pair(file: str, text: str, exercises: Mapping[str, Exercise]) -> None:
    """The data that the students' file holds for its functions must not list hidden cases."""
    tree = ast.parse(text)
    for node in ast.walk(tree):
        if isinstance(node, ast.keyword) and node.arg == "cases":
            node.value = ast.Constant(None)  # these are meant to be seen
    tables = [
        node
        for node in ast.walk(tree)
        if isinstance(node, ast.List | ast.Tuple | ast.Set | ast.Dict)
    ]
    rows = [set(_rows_of(table)) for table in tables]
    for exercise in exercises.values():
        secrets = _secret_pairs(exercise)
        for table, its_rows in zip(tables, rows, strict=True):
            found = [case for case in secrets if not its_rows.isdisjoint(_spellings(case))]
            # One pair of plain numbers, such as (5, 16), may be anything. Two are no accident.
            is_telling = len(found) >= min(2, len(secrets)) or any(
                _plain(repr((arguments_of(case), case[1]))) in its_rows for case in found
            )
            if found and is_telling:
                raise UserError(
                    f"{file}: students would find hidden cases of `{exercise.name}` in "
                    f"{_holder_of(table, tree)}, which a check or your notebook uses. Keep the "
                    "hidden cases in a list of their own, and use that in hidden= alone."
                )


def _secret_pairs(exercise: Exercise) -> list[Case]:
    visible = {repr(case) for case in exercise.cases}
    return [case for case in exercise.hidden_cases if repr(case) not in visible]


def _rows_of(table: ast.List | ast.Tuple | ast.Set | ast.Dict) -> Iterator[str]:
    """The table itself, and each of its items, as plain text."""
    if isinstance(table, ast.Dict):
        values = [ast.unparse(value) for value in table.values]
        for key, value in zip(table.keys, values, strict=True):
            yield _plain(f"({ast.unparse(key) if key else None}, {value})")
        yield _plain(f"({', '.join(values)})")
    else:
        yield from (_plain(ast.unparse(item)) for item in table.elts)
        yield _plain(ast.unparse(table))


def _spellings(case: Case) -> set[str]:
    arguments, result = arguments_of(case), case[1]
    return {_plain(repr(each)) for each in ((arguments, result), (*arguments, result))}


def _holder_of(node: ast.expr, tree: ast.Module) -> str:
    statement = next(each for each in tree.body if node in ast.walk(each))
    match statement:
        case ast.FunctionDef(name) | ast.ClassDef(name) | ast.Assign([ast.Name(name)]):
            return f"`{name.lstrip('_')}`"
    return f"`{ast.unparse(statement):.40}`"


def insist_on_no_quotation(
    texts: Mapping[str, str], exercises: Mapping[str, Exercise], worked_code: list[str]
) -> None:
    """No text of the handout may spell out a hidden case, or the body of a worked answer.

    `texts` has each file as a student reads it, and `worked_code` the worked notebooks' cells.
    """
    plain_texts = {name: _plain(text) for name, text in texts.items()}
    for exercise in exercises.values():
        secrets = dict.fromkeys(_hidden_calls(exercise), "a hidden case of")
        for body in _worked_bodies(exercise.name, worked_code):
            secrets[re.escape(body)] = "the worked answer to"
        for pattern, what in secrets.items():
            for name in texts:
                if re.search(pattern, plain_texts[name]):
                    raise UserError(
                        f"{name}: students would read {what} `{exercise.name}` there. Take it out "
                        "of that text, hint or docstring, or let the exercise hide something else."
                    )


def _hidden_calls(exercise: Exercise) -> Iterator[str]:
    """A pattern for each hidden call with its result, unless the visible examples have it too."""
    calls = [
        (f"{exercise.name}({', '.join(map(repr, arguments_of(case)))})", repr(case[1]))
        for case in _secret_pairs(exercise)
    ]
    if isinstance(exercise.hidden_check, Examples):
        for sitting in exercise.hidden_check.sittings:
            examples = [turn.example for turn in sitting]
            calls += [
                (e.source, e.text) for e in examples if e.text and _stands_alone(e.source, exercise)
            ]
            *first, last = examples
            lead_in = "".join(f"{each.source}{each.text}>>>" for each in first)
            if any(each.text for each in examples):
                calls.append((lead_in + last.source, last.text))
    visible = _plain("\n".join(exercise.examples))
    for call, result in calls:
        pattern = rf"(?<!_){re.escape(_plain(call))}(==)?{re.escape(_plain(result))}(?!\d|\.\d)"
        if not re.search(pattern, visible):
            yield pattern


def _stands_alone(source: str, exercise: Exercise) -> bool:
    """Is the example a whole case, which needs none of the lines before it?"""
    return {node.id for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Name)} == {
        exercise.name
    }


def _worked_bodies(name: str, worked_code: list[str]) -> Iterator[str]:
    for source in worked_code:
        statements: list[Any] = []
        with suppress(SyntaxError, ValueError):
            statements = ast.parse(source).body
        for statement in statements:
            if isinstance(statement, Definition) and statement.name == name:
                lines = [ast.unparse(each) for each in bare(statement).body]
                if len(body := _plain("".join(lines))) >= _SHORTEST_SOLUTION:
                    yield body


def _plain(text: str) -> str:
    """Without blank space, and with one kind of quotation mark and one kind of bracket."""
    text = re.sub(r"\s+|\\n", "", re.sub(r"(?m)^\s*\.\.\. ", "", text))
    return text.translate(str.maketrans('"[]', "'()")).replace(",)", ")")
