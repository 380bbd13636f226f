"""Proved causes, on real students' programs.

Set TWENTYONE_REFACTORY to the path of `data.zip` from the repository githubhuyang/refactory.
The questions are declared as an instructor's own exercises, with the data set's cases.
Of every five wrong programs the last two are measured. The edits were tuned on questions 1 to 3.
Questions 4 and 5 are a fair test only for as long as nobody who changes the edits reads them.
"""

import ast
import os
import random
import statistics
import time
import warnings
import zipfile
from collections import defaultdict
from contextlib import suppress
from copy import deepcopy
from functools import partial
from itertools import chain
from typing import NamedTuple

from tests.benchmarks.harness import Row
from tests.checking.tools import run
from twentyone.checking.diagnose.search import diagnosed
from twentyone.checking.expected.comparing import same
from twentyone.checking.judge import judge
from twentyone.checking.observe import observe
from twentyone.checking.observing import plain
from twentyone.exercises import Exercise
from twentyone.support.budget import Budget
from twentyone.support.guard import guarded

MONTHS = ("January", "February", "May")


class Graded(NamedTuple):
    failing: int  # exercises; question 2 has three
    proved: int
    holding: int  # of the proved, those that also agree with the reference on random inputs
    seconds: list[float]  # of each failing check, beyond the answer's own time


def random_arguments(name, cases, rng):
    if name == "search":
        kind = rng.choice([list, tuple])
        return rng.randint(-9, 9), kind(sorted(rng.sample(range(-7, 8), rng.randint(0, 6))))
    if name == "remove_extras":
        return ([rng.randint(1, 5) for _ in range(rng.randint(0, 7))],)
    if not name.startswith(("unique", "contains")):  # a case, with its lists in another order
        given = rng.choice(cases)[0]
        return tuple(rng.sample(a, len(a)) if isinstance(a, list) else a for a in given)
    dates = tuple(rng.sample([(m, d) for m in MONTHS for d in "1234"], rng.randint(1, 6)))
    return rng.choice("1234" if name == "unique_day" else MONTHS), dates


class Question:
    def __init__(self, archive, number):
        home = f"data/question_{number}/"
        names = sorted(n for n in archive.namelist() if n.startswith(home) and n[-1] != "/")
        self.files = {name.removeprefix(home): archive.read(name).decode() for name in names}
        self.given = self.files.get("code/global.py", "")
        self.reference = run(f"{self.given}\n{self.programs('reference')[0]}")
        cases = defaultdict(list)
        for name, text in self.files.items():
            if name.startswith("ans/input"):
                function = ast.parse(text.strip(), mode="eval").body.func.id
                arguments = eval(text, self.reference | {function: lambda *given: given})
                result = ast.literal_eval(self.files[name.replace("input", "output")].strip())
                cases[function].append((arguments, result))
        self.exercises = {
            name: Exercise(name, asks=name, cases=its, seconds=0.3) for name, its in cases.items()
        }

    def programs(self, kind):
        return [text for name, text in self.files.items() if name.startswith(f"code/{kind}/")]

    def answers(self, program):
        """What a notebook would hold. A cell that stops keeps what it had defined by then."""
        namespace = run(self.given)
        with suppress(BaseException), warnings.catch_warnings(action="ignore"):
            guarded(partial(run, program, namespace), Budget(0.3))
        return namespace

    def agrees(self, name, program):
        answer, rng = self.answers(program)[name], random.Random(21)
        every = [random_arguments(name, self.exercises[name].cases, rng) for _ in range(100)]
        try:
            results = guarded(lambda: [plain(answer(*a)) for a in deepcopy(every)], Budget(0.1))
        except BaseException:
            return False
        return same(results, [plain(self.reference[name](*a)) for a in every])

    def grade(self, program):
        answers, failing, proved, holding, seconds = self.answers(program), 0, 0, 0, []
        for name, exercise in self.exercises.items():
            seen = observe(exercise, answers)
            start = time.process_time()
            seen = diagnosed(exercise, answers, seen, self.exercises)
            verdict = judge(exercise, seen)
            failing += not verdict.passed
            if verdict.status in ("failed", "error", "timeout"):
                seconds.append(time.process_time() - start)
            if verdict.is_proved:
                mended = f"{program}\n{seen['diagnosis']['source']}"
                assert judge(exercise, observe(exercise, self.answers(mended))).passed, mended
                proved, holding = proved + 1, holding + self.agrees(name, mended)
        return Graded(failing, proved, holding, seconds)


def rows():
    if not (path := os.environ.get("TWENTYONE_REFACTORY")):
        yield "Set TWENTYONE_REFACTORY to the path of Refactory's data.zip."
        return
    with zipfile.ZipFile(path) as archive:
        questions = [Question(archive, number) for number in range(1, 6)]
    right = [(q, program) for q in questions for program in q.programs("correct")]
    failed = sum(bool(q.grade(program).failing) for q, program in right)
    yield f"Of {len(right):,} right programs, {failed} fail."
    every = []
    for number, question in enumerate(questions, 1):
        graded = [question.grade(p) for n, p in enumerate(question.programs("wrong")) if n % 5 > 2]
        yield f"Question {number}: {summary(graded)}"
        every.append(graded)
    yield f"Questions 1 to 3, tuned on: {summary(list(chain(*every[:3])))}"
    yield f"Questions 4 and 5, never seen: {summary(list(chain(*every[3:])))}"
    seconds = [each for graded in chain(*every) for each in graded.seconds]
    median, method = statistics.median(seconds), "Replay, search and judge; CPU time"
    yield Row("The slowest failing check", max(seconds), "s", "the median", median, method)


def summary(graded):
    failing = [each for each in graded if each.failing]
    some = sum(each.proved > 0 for each in failing) / len(failing)
    whole = sum(each.proved == each.failing for each in failing) / len(failing)
    holding, proved = sum(g.holding for g in failing), sum(g.proved for g in failing)
    return (
        f"of {len(failing):,} failing programs, {some:.1%} get a proved line, and {whole:.1%} get "
        f"one in every failing exercise. {holding} of {proved} repairs hold on the random inputs."
    )
