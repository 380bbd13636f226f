import json

from twentyone import __version__
from twentyone.support.notebooks import source_of
from twentyone.support.released import RECORD, earlier_releases, is_released
from twentyone.support.shipped import shipped_notebooks


def test_no_release_is_begun_before_the_last_one_is_recorded():
    *earlier, now = json.loads(RECORD.read_bytes())
    assert now == __version__, "Run: python -m tests.support.record_cells notebooks"
    assert earlier == list(earlier_releases())
    assert [len(earlier_releases()[release]) for release in ("1.0.0", "1.1.0")] == [11, 15]


def test_every_shipped_cell_is_ours_until_a_word_is_added():
    for path in shipped_notebooks():
        for text in map(source_of, json.loads(path.read_bytes())["cells"]):
            assert is_released(text)
            assert is_released(text.replace("\n", "\r\n") + "\r\n")
            assert not is_released(text + " I agree.")


FIRST_CELL_OF_1_1_0 = """\
try:
    import twentyone
except ModuleNotFoundError:
    raise SystemExit(
        'The course is not installed. Run %pip install "LINK" in a new cell. '
        "LINK is your instructor's link to the course. On Colab, add --no-deps."
    ) from None
import math
import random

from twentyone import *

chapter("09_counting", version="1.1.0")"""


def test_a_cell_of_an_earlier_release_is_ours():
    assert is_released("plot_riffle_distance(cards=52)")  # only 1.0.0 has it
    assert is_released(FIRST_CELL_OF_1_1_0)
    assert not is_released(FIRST_CELL_OF_1_1_0.replace("1.1.0", "1.0.7"))
