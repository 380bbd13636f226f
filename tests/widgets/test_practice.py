"""A round of practice, without a browser."""

import shutil
from datetime import date
from random import Random

import pytest

from tests.widgets import driver
from twentyone import practice
from twentyone.checking.session import SESSION
from twentyone.drills.memory import FILE, recalled
from twentyone.drills.rounds import programs_on
from twentyone.support.shipped import shipped_notebooks
from twentyone.widgets.practice import PracticeRound, _programs_for


def answer(round_, text):
    label = "Your code" if round_.drill.kind == "mend" else "Your answer"
    driver.control(round_.widget, label).value = text
    driver.click(round_.widget, "Check")


def test_only_the_first_try_is_remembered_and_the_missed_one_opens_the_next_round(tmp_path):
    round_ = PracticeRound(programs_on("3a"), 5, tmp_path, Random(1))
    missed = round_.drill.drawn.program
    answer(round_, " ")
    assert "Write your answer first" in driver.text(round_.widget) and not recalled(tmp_path)
    driver.click(round_.widget, "Show an answer")
    for number in range(2, 6):
        driver.click(round_.widget, "Next question")
        assert f"Question {number} of 5" in driver.text(round_.widget)
        answer(round_, round_.drill.key)
        assert "✓ Right." in driver.text(round_.widget)
    assert "4 of 5 were right" in driver.text(round_.widget)
    due = [key for key, known in recalled(tmp_path).items() if known.due <= date.today()]
    assert due == [missed.key]
    driver.click(round_.widget, "Another round")
    assert round_.drill.drawn.program is missed


def test_a_memory_that_cannot_be_written_is_named_and_the_round_goes_on(tmp_path):
    (tmp_path / FILE).mkdir()
    round_ = PracticeRound(programs_on("2"), 5, tmp_path, Random(1))
    answer(round_, round_.drill.key)
    assert "could not be saved" in driver.text(round_.widget)
    assert "Next question" in driver.offered(round_.widget)


@pytest.mark.parametrize(
    ("begun", "topic", "numbers"),
    [
        ([], None, {"3a"}),
        (["02", "05"], None, {"2", "3a", "5"}),
        ([], "review", {"1", "2", "3"}),
        (["02", "05"], "review", {"2"}),
        (["02"], 4, {"4"}),
    ],
)
def test_a_round_keeps_to_the_chapters_begun(tmp_path, monkeypatch, begun, topic, numbers):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(SESSION, "chapter", "03a_recursion")
    for path in shipped_notebooks():
        shutil.copy(path, tmp_path)
    for path in (path for number in begun for path in tmp_path.glob(f"{number}_*")):
        path.write_text(path.read_text("utf-8").replace("    ...", "    return 1", 1), "utf-8")
    assert {program.number for program in _programs_for(topic)} == numbers


def test_outside_a_notebook_and_for_an_unknown_topic_it_says_so(capsys):
    practice("2")
    assert "in a notebook" in capsys.readouterr().out
    practice("monads")
    assert '"closures"' in capsys.readouterr().out
