"""What was missed comes back sooner, and a damaged memory costs nothing else."""

from datetime import date, timedelta
from itertools import islice
from random import Random

import pytest

from twentyone.drills.memory import FILE, recalled, remember, what_is_due
from twentyone.drills.rounds import drills_on, in_turn, programs_on
from twentyone.support.errors import UserError

TODAY = date(2027, 3, 1)


def test_the_wait_grows_with_each_right_answer_and_a_miss_ends_it(tmp_path):
    day, waits = TODAY, []
    for is_right in [True] * 5 + [False, True]:
        remember(tmp_path, "closures/fee", is_right, day)
        due = recalled(tmp_path)["closures/fee"].due
        waits.append((due - day).days)
        day = due
    assert waits == [2, 5, 12, 30, 30, 0, 2]


def test_answering_again_on_the_same_day_does_not_lengthen_the_wait(tmp_path):
    for _ in range(4):
        remember(tmp_path, "closures/fee", True, TODAY)
    assert what_is_due(tmp_path, TODAY + timedelta(1)) == ""
    assert "1 question is due for practice, on closures" in what_is_due(
        tmp_path, TODAY + timedelta(2)
    )


def test_the_missed_come_first_then_the_due_then_the_new_and_the_known_last(tmp_path):
    known, missed, due, *new = programs = programs_on("3a")
    remember(tmp_path, known.key, True, TODAY)
    remember(tmp_path, missed.key, False, TODAY)
    remember(tmp_path, due.key, True, TODAY - timedelta(9))
    for seed in range(10):
        order = in_turn(programs, recalled(tmp_path), TODAY, Random(seed))
        assert (order[:2], set(order[2:-1]), order[-1]) == ([missed, due], set(new), known)
        assert len({program.idea for program in order[2:6]}) == 4


def test_a_round_mixes_the_kinds():
    for seed in range(5):
        programs = in_turn(programs_on("3a"), {}, TODAY, Random(seed))
        assert len({each.kind for each in islice(drills_on(programs, Random(seed)), 5)}) >= 3


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"\xff\xfe\x00",
        b"[1]",
        b'{"programs": 3}',
        b'{"programs": {"a": {"right_in_a_row": 1e999, "due": "2027-01-01"}}}',
        b'{"programs": {"a": {"right_in_a_row": 1, "due": "soon"}}}',
    ],
)
def test_a_damaged_file_is_begun_again(tmp_path, content):
    (tmp_path / FILE).write_bytes(content)
    assert what_is_due(tmp_path, TODAY) == ""
    remember(tmp_path, "closures/fee", False, TODAY)
    assert list(recalled(tmp_path)) == ["closures/fee"]


def test_a_topic_is_a_chapter_or_an_idea():
    assert programs_on("3a") == programs_on("03A") == programs_on("03a_recursion.ipynb")
    assert {program.chapter for program in programs_on(" Closures")} == {"02_strategies"}
    with pytest.raises(UserError, match='"2": "passing functions", "closures"'):
        programs_on("closure")
