"""Grading one notebook or script. Each of these runs starts afresh, in a process of its own.

1. A quick run takes only the statements that the answers plainly need. It can only pass an answer.
2. If an attempted answer has not passed, the file is run from the top.
3. After either, each exercise with hidden cases has a run for those, which tells nothing else.
4. Once the scores are settled, each wrong answer has a run in which its cause is looked for.
"""

from collections.abc import Callable, Mapping

from twentyone.checking.exercise import Exercise
from twentyone.grading.replay.attempts import Attempts, Findings, Key, answer_names, request
from twentyone.grading.replay.plan import Plan
from twentyone.grading.replay.protocol import Job, JobStep, Transcript
from twentyone.grading.score.explain import (
    SectionAnswer,
    answers_in,
    credit,
    cut_short,
    notes_on,
    with_remark,
)
from twentyone.grading.types import Note, Settings

_EXPLANATIONS = ("diagnosis", "run")  # all that the last run may add to an observation
_HOW_FAR = {"missing": 0, "error": 1, "timeout": 1, "failed": 2, "passed": 3}  # a check got


class GradedFile:
    """Making it settles the score of each answer. `explain` then adds causes, and nothing else."""

    def __init__(
        self,
        plan: Plan,
        exercises: Mapping[str, Exercise],
        settings: Settings,
        run_job: Callable[[Job], Transcript],
    ) -> None:
        self._plan, self._exercises, self._settings = plan, exercises, settings
        self._run_job = run_job
        self._quick = self._observe(exercises, from_the_top=False)
        self.answers = self._answers_in(self._quick, exercises)
        self.notes = list(notes_on(plan, self._quick))
        self._run_of = dict.fromkeys(self.answers, self._quick)  # the run whose verdict counts
        self._remarks: dict[Key, str] = {}
        if unpassed := self._unpassed():
            self._run_from_the_top(unpassed)

    def _unpassed(self) -> dict[str, Exercise]:
        """The exercises that may have been attempted, and have not passed wherever they stand."""
        passed, failed = set(), set()
        for (_, name), answer in self.answers.items():
            if answer.verdict.passed:
                passed.add(name)
            elif answer.verdict.status != "missing":
                failed.add(name)
        return {
            name: exercise
            for name, exercise in self._exercises.items()
            if name in failed or (name not in passed and self._plan.may_define(name))
        }

    def _run_from_the_top(self, exercises: Mapping[str, Exercise]) -> None:
        run = self._observe(exercises, from_the_top=True)
        for key, answer in self._answers_in(run, exercises).items():
            if key not in self.answers or _standing(answer) >= _standing(self.answers[key]):
                self.answers[key], self._run_of[key] = answer, run
        self.answers = dict(sorted(self.answers.items(), key=lambda item: item[0][0]))
        self.notes = list(notes_on(self._plan, run))
        if where := cut_short(self._plan, run):
            self._tell_of_the_limit(where)

    def _tell_of_the_limit(self, where: str) -> None:
        """The student reads this in the verdict, and the instructor in a note."""
        failing = [key for key, answer in self.answers.items() if _is_wrong(answer)]
        for key in failing:
            self._remarks[key] = (
                f"A limit cut short the run of this file from the top ({where}). If your answer "
                "needs what was left out, make that quicker or smaller, or tell your instructor."
            )
            self.answers[key] = with_remark(self.answers[key], self._remarks[key])
        if failing:
            file = self._plan.document.name
            names = ", ".join(dict.fromkeys(f"`{name}`" for _, name in failing))
            message = (
                f"A limit cut short the run of {file} from the top ({where}), so {names} "
                "may fail here and yet pass where the file was written."
            )
            self.notes.append(Note(kind="dropped", file=file, cell=None, message=message))

    def _observe(self, exercises: Mapping[str, Exercise], from_the_top: bool) -> Findings:
        requests = [
            request("observe", exercise, section.first)
            for section in self._plan.sections
            for exercise in exercises.values()
        ]
        run = self._attempts(requests, from_the_top).run(self._run_job)
        for key in run.observed:
            exercise = exercises[key[1]]
            if exercise.hidden_check and run.seen(key).keys() & {"data", "parts"}:
                attempts = self._attempts([request("hidden", exercise, key[0])], from_the_top)
                alone = attempts.run(self._run_job)
                run.seen(key)["hidden"] = alone.seen(key).get("hidden")
        return run

    def explain(self) -> None:
        for key, answer in self.answers.items():
            if _is_wrong(answer) and self._run_of[key].seen(key):
                self.answers[key] = self._explained(key, answer)

    def _explained(self, key: Key, settled: SectionAnswer) -> SectionAnswer:
        run, exercise = self._run_of[key], self._exercises[key[1]]
        seen = run.seen(key)
        # The quick run is cheaper to repeat. It will do if the answer behaved the same there.
        source = self._quick if self._quick.seen(key) == seen else run
        attempts = self._attempts([request("explain", exercise, key[0], seen)], source.from_the_top)
        told = attempts.run(self._run_job, without=source.dropped).seen(key)
        seen.update({part: told[part] for part in _EXPLANATIONS if part in told})
        answer = self._answers_in(run, {exercise.name: exercise})[key]
        before, now = settled.verdict, answer.verdict
        if now.status != before.status or credit(now) != credit(before):
            return settled
        return with_remark(answer, self._remarks[key]) if key in self._remarks else answer

    def _attempts(self, requests: list[JobStep], from_the_top: bool) -> Attempts:
        names = answer_names(self._exercises[each.name] for each in requests)
        return Attempts(self._plan, names, requests, self._settings, from_the_top)

    def _answers_in(
        self, run: Findings, exercises: Mapping[str, Exercise]
    ) -> dict[Key, SectionAnswer]:
        return dict(answers_in(self._plan, run, exercises, self._settings.data_files))


def _is_wrong(answer: SectionAnswer) -> bool:
    return answer.verdict.status not in ("passed", "missing")


def _standing(answer: SectionAnswer) -> tuple[float, int]:
    """Of two verdicts that earn the same, the one that got further tells the student more."""
    return credit(answer.verdict), _HOW_FAR[answer.verdict.status]
