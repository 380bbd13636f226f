"""The benchmark's arithmetic and wording. Nothing here is timed."""

import pytest

from tests.benchmarks.harness import Row, markdown, quantity, seconds


@pytest.mark.parametrize(
    ("value", "unit", "text"),
    [
        (0.0042, "s", "4.2 ms"),
        (1234.5, "s", "1,230 s"),
        (2e-7, "s", "0.2 µs"),
        (67e6, "games/s", "67 million games/s"),
        (2_500_000, "B", "2.5 MB"),
    ],
)
def test_quantities_are_scaled_for_reading(value, unit, text):
    assert quantity(value, unit) == text


def test_a_row_shows_its_baseline_ratio_and_method():
    rows = [Row("a|b", 0.5, "s", "naive", 2.0, "best of 5"), "No compiler."]
    page = markdown("Odds", rows)
    assert r"| a\|b | 500 ms | naive: 2 s | 0.25× the time | best of 5 |" in page
    assert page.startswith("## Odds") and page.endswith("No compiler.")
    assert Row("x", 300, "games/s", "loop", 2, "").ratio == "150× the speed"


def test_quick_work_is_looped_and_divided():
    calls = []
    assert seconds(lambda: calls.append(1), clock=lambda: len(calls) / 1024) == 1 / 1024
