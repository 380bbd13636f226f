"""A fault of the grader's, wherever it strikes, leaves a score right or withheld."""

import errno
import json
import os
import shutil
import signal
import sys
import threading
from contextlib import suppress
from itertools import product
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from tests.grading.running import (
    DOUBLE,
    FIRST,
    LOUIS,
    STOP_AT_17,
    grade,
    needed,
    notebook,
    script,
    statuses,
)
from twentyone.grading.confinement import process, watch
from twentyone.grading.review import review
from twentyone.grading.score import cache
from twentyone.grading.types import Settings, is_withheld
from twentyone.support.errors import UserError

TWO = ("stop_at_17", "louis")
LEANS = STOP_AT_17.replace("< 17", "< LIMIT")
FILES = [
    script("LIMIT = 17", name="mine.py"),
    notebook(FIRST, "from mine import LIMIT", LEANS, LOUIS.replace("up > 6", "up >= 6")),
]
RIGHT = {"stop_at_17": "passed", "louis": "failed"}
FULL = OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
MESSAGES = 7  # of the notebook's run: the gaps, four statements and two answers

# A launcher whose children spoil one message of their report.
SPOILING = """
import errno, os
from twentyone.grading.confinement import launcher, student
class File:
    def __init__(self, real):
        self.real, self.flush, self.count = real, real.flush, 0
    def write(self, line):
        how, at = PLAN.split()
        self.count += 1
        if self.count != int(at):
            return self.real.write(line)
        if how in ("cut", "full", "garbled"):
            self.real.write(line[:1] + b"\\0\\n" * (how == "garbled"))
            self.flush()
        if how == "full":
            raise OSError(errno.ENOSPC, "full")
        if how == "doubled":
            self.real.write(line * 2)
opened = student._Report.__init__
def spoiled(self, path):
    global PLAN
    PLAN = open(%r).read()
    opened(self, path)
    self._file = File(self._file)
student._Report.__init__ = spoiled
launcher.main([])
"""


def outcome(files=FILES):
    result = grade(*files, exercises=TWO)
    return "withheld" if is_withheld(result) else statuses(result)


@pytest.fixture
def fresh_launcher():
    process.close_servers()
    yield
    process.close_servers()


def test_a_failure_at_each_write_before_a_run(monkeypatch):
    writes, failing = 0, None

    def may_fail(real):
        def write(*arguments, **options):
            nonlocal writes
            writes += 1
            if writes == failing:
                raise FULL
            return real(*arguments, **options)

        return write

    for owner, name in ((Path, "write_bytes"), (Path, "touch"), (os, "mkdir")):
        monkeypatch.setattr(owner, name, may_fail(getattr(owner, name)))
    assert outcome() == RIGHT
    seen = []
    for failing in range(1, writes + 1):  # noqa: B007
        writes = 0
        seen.append(outcome())
    assert all(each in ("withheld", RIGHT) for each in seen)
    assert seen.count("withheld") >= 10  # five writes for each of two files


def test_a_failure_at_each_message_of_a_run(fresh_launcher, monkeypatch, tmp_path):
    plan = tmp_path / "plan"
    monkeypatch.setattr(process, "_COMMAND", (sys.executable, "-c", SPOILING % str(plan)))
    # Each fault costs a new launcher. The gaps, a statement and the last answer stand for all.
    faults = [*product(["lost"], range(1, MESSAGES + 1))]
    faults += product(["full", "cut", "garbled", "doubled"], [1, 4, MESSAGES])
    for how, at in faults:
        plan.write_text(f"{how} {at}", encoding="utf-8")
        assert outcome() == "withheld", (how, at)
    plan.write_text(f"lost {MESSAGES + 1}", encoding="utf-8")  # no run has so many
    assert outcome() == RIGHT


def test_a_full_disk_that_the_students_code_meets(monkeypatch):
    writes = needed(f"raise OSError({errno.ENOSPC}, 'No space left on device')")
    assert outcome([notebook(FIRST, writes, STOP_AT_17)]) == "withheld"
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=20_000))
    assert outcome() == "withheld"
    with pytest.raises(UserError, match=r"is full.*says nothing about your work"):
        review(FILES, Settings(TWO))


def with_each_process(monkeypatch, act):
    """Do something to each confined process, from a thread, once it has begun."""
    follow = watch._Watchdog.follow

    def following(self, child):
        thread = threading.Thread(target=act, args=[psutil.Process(child.pid)])
        thread.start()
        return follow(self, child)

    monkeypatch.setattr(watch._Watchdog, "follow", following)


def test_a_process_that_the_system_kills(monkeypatch):
    with_each_process(monkeypatch, lambda child: child.send_signal(signal.SIGKILL))
    assert outcome([notebook(FIRST, needed("while True: pass"), STOP_AT_17)]) == "withheld"


SLOW = """import time
def double(n):
    end = time.process_time() + 0.02
    while time.process_time() < end: pass
    return 2 * n"""


def slow_answer():
    return grade(notebook(SLOW), exercises=("double",), exercise_files=(DOUBLE,))


def test_a_slow_right_answer_passes_on_a_fiftieth_of_a_core(monkeypatch):
    def starve(child):
        with suppress(psutil.Error):
            while True:
                child.suspend()
                threading.Event().wait(0.1)
                child.resume()
                threading.Event().wait(0.002)

    with_each_process(monkeypatch, starve)
    assert statuses(slow_answer()) == {"double": "passed"}


def test_a_process_that_gets_no_turn_at_all(monkeypatch):
    with_each_process(monkeypatch, lambda child: child.suspend())
    monkeypatch.setattr(watch, "_LAST_RESORT", 0.01)
    assert is_withheld(slow_answer())


def run_class(out):
    student = SimpleNamespace(student="synthetic", notes=[], draws=(), read=lambda: (FILES, []))
    results = cache.Cache(out, Settings(TWO), cache.Workers(jobs=1))
    results.run([student])
    return results, results.result(student)


def test_a_withheld_result_is_never_cached(tmp_path, monkeypatch):
    with monkeypatch.context() as broken:
        broken.setattr(cache, "unconfined", lambda cluster: [])
        broken.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=0))
        assert is_withheld(run_class(tmp_path)[1])
    assert list(tmp_path.rglob("*.json")) == []
    assert statuses(run_class(tmp_path)[1]) == RIGHT
    assert run_class(tmp_path)[0].ran == 0


def test_a_damaged_entry_is_worked_out_again(tmp_path):
    run_class(tmp_path)
    [entry] = tmp_path.rglob("*.json")
    whole = entry.read_bytes()
    assert statuses(json.loads(whole)["result"]) == RIGHT
    for damaged in (b'{"format": 1}', b"", whole[:-9], whole.replace(b'"failed"', b'"passed"')):
        entry.write_bytes(damaged)
        results, result = run_class(tmp_path)
        assert (statuses(result), results.ran, entry.read_bytes()) == (RIGHT, 1, whole)
        assert "Damaged" in results.warnings[0]


def test_a_cache_that_cannot_be_written_costs_only_a_warning(tmp_path):
    (tmp_path / "a file").touch()
    results, result = run_class(tmp_path / "a file")
    assert statuses(result) == RIGHT
    assert "could not be kept" in results.warnings[0]


def test_a_search_for_the_cause_that_ends_the_process_changes_no_verdict(
    fresh_launcher, monkeypatch
):
    launcher = (
        "import os\nfrom twentyone.grading.confinement import launcher\n"
        "from twentyone.checking.diagnose import search\n"
        "search.diagnosed = lambda *arguments: os._exit(1)\nlauncher.main([])"
    )
    assert grade(*FILES, exercises=TWO)["exercises"]["louis"]["repair"]
    process.close_servers()
    monkeypatch.setattr(process, "_COMMAND", (sys.executable, "-c", launcher))
    result = grade(*FILES, exercises=TWO)
    assert (statuses(result), result["notes"]) == (RIGHT, [])
    assert result["exercises"]["louis"]["repair"] is None
