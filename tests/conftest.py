"""Settings for every test: repeatable Hypothesis runs, `--quick`, and no skipping in CI."""

import gc
import os
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its idle threads spin, and slow other tests

settings.register_profile(
    "course",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("course")


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="leave out notebooks, and tests/slow.txt")


def pytest_ignore_collect(collection_path, config):
    if config.getoption("--quick") and collection_path.is_file():
        slow = (Path(__file__).parent / "slow.txt").read_text("utf-8").splitlines()
        if collection_path.relative_to(config.rootpath).as_posix().startswith(tuple(slow)):
            return True
    return None


def pytest_collection_modifyitems(config, items):
    if config.getoption("--quick"):
        items[:] = [item for item in items if item.path.suffix != ".ipynb"]


def pytest_collection_finish():
    gc.freeze()  # or every full collection of garbage walks through thousands of tests


@pytest.fixture(autouse=True)
def forget_the_exercises_of_other_tests():
    """`check` would take them for an instructor's."""
    for name in [name for name in sys.modules if name.startswith(("tests.", "__main__"))]:
        vars(sys.modules[name]).pop("__exercises__", None)


def _forbid_skip(report):
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"No test may skip in CI: {report.longrepr}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _forbid_skip((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _forbid_skip((yield))
