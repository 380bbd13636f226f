"""No test here may depend on the speed of the machine."""

import pytest

from twentyone.checking.diagnose import trials, your_run


@pytest.fixture(autouse=True)
def ample_time(monkeypatch):
    """The budgets that keep a student from waiting are, for a slow machine, too near to be safe."""
    monkeypatch.setattr(your_run, "_SECONDS", 5)
    monkeypatch.setattr(your_run, "_SECONDS_IF_ENDLESS", 0.3)  # this one is always used up
    monkeypatch.setattr(trials, "_LAST_RESORT", 10)
