"""Each exercise, held against its worked notebook and the answers that its declaration carries."""

import pytest

from tests.chapters.worked import verdict_after
from twentyone.checking.catalogue import course
from twentyone.checking.judge import judge
from twentyone.checking.observe import observe_freely


def each(kind):
    return [
        pytest.param(exercise, item, id=f"{course().part_of[name].name}-{name}-{number}")
        for name, exercise in course().items()
        for number, item in enumerate(kind(exercise))
    ]


def with_words(answers):
    return [answer if isinstance(answer, tuple) else ("", answer) for answer in answers]


@pytest.mark.parametrize(("exercise", "answer"), each(lambda e: with_words(["", *e.right])))
def test_a_right_answer_passes_with_no_remark_but_the_one_expected(exercise, answer):
    words, change = answer
    verdict = verdict_after(exercise.name, change)
    assert verdict.passed, verdict.message
    assert [words in remark for remark in verdict.remarks] == [True] * bool(words), verdict.message


@pytest.mark.parametrize(("exercise", "answer"), each(lambda e: with_words(e.wrong)))
def test_a_wrong_answer_fails(exercise, answer):
    words, change = answer
    verdict = verdict_after(exercise.name, change)
    if words not in verdict.message:  # the search takes time, so only now
        verdict = verdict_after(exercise.name, change, search=True)
    assert verdict.status in ("failed", "error", "timeout")
    assert verdict.score < verdict.max_score or exercise.is_step
    assert words in verdict.message


@pytest.mark.parametrize(
    ("exercise", "mistake"),
    each(lambda e: [m for m in e.mistakes if m.example or m.like is not None]),
)
def test_a_known_mistake_is_named(exercise, mistake):
    if mistake.example:
        verdict = verdict_after(exercise.name, mistake.example)
    else:
        verdict = judge(exercise, observe_freely(exercise, [mistake.like]))
    assert verdict.mistake == mistake.name, verdict.message
    assert verdict.score < verdict.max_score or exercise.is_step
