"""A class at once: on this machine's cores, and on a cluster."""

import os
import signal
import subprocess
import sys
import time
from contextlib import ExitStack, closing
from itertools import count

import psutil
import pytest

from tests.grading.running import FIRST, FOUR, OFF_BY_ONE, STOP_AT, needed, notebook, statuses
from twentyone.grading.confinement import process
from twentyone.grading.score import cluster, many_students, one_student
from twentyone.grading.score.many_students import run_many, run_one, unconfined
from twentyone.grading.types import Settings
from twentyone.support.errors import UserError

SETTINGS = Settings(FOUR)
NAP = needed("import threading\nthreading.Event().wait(0.1)")


def a_class(size, *extra):
    """Every third student has it wrong."""
    for n in range(size):
        yield n, [notebook(FIRST, OFF_BY_ONE if n % 3 == 0 else STOP_AT, f"me = {n}", *extra)]


@pytest.fixture(scope="module")
def alone():
    results = dict(run_many(a_class(24), SETTINGS, jobs=1))
    assert [statuses(results[n])["stop_at"] for n in range(24)] == [
        "failed",
        "passed",
        "passed",
    ] * 8
    return results


def test_workers_give_the_same_results_even_in_a_folder_of_students_scripts(
    alone, tmp_path, monkeypatch
):
    monkeypatch.setattr(many_students, "_start_method", lambda: "spawn")
    for name in ("random", "signal", "socket", "pickle", "twentyone"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit('a student')", encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    assert sorted(run_many(a_class(24), SETTINGS, jobs=2)) == sorted(alone.items())


def test_no_submissions_give_no_results():
    assert list(run_many([], SETTINGS)) == []


def workers_of(process):
    """A forked worker has its parent's command line."""
    return [
        child
        for child in process.children()
        if child.status() != psutil.STATUS_ZOMBIE
        and (child.cmdline() == process.cmdline() or "spawn_main" in " ".join(child.cmdline()))
    ]


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def have_ended(processes):
    def alive(process):
        try:
            return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    return not any(map(alive, processes))


def test_only_a_few_submissions_are_read_ahead_and_closing_ends_the_workers():
    taken = count()
    endless = ((next(taken), files) for _, files in a_class(10**9))
    with closing(run_many(endless, SETTINGS, jobs=2)) as results:
        for _ in range(6):
            next(results)
        workers = workers_of(psutil.Process())
        family = [*workers, *(p for worker in workers for p in worker.children())]
    assert next(taken) <= 6 + 4
    assert len(workers) == 2
    wait_until(lambda: have_ended(family))


def test_a_worker_that_is_killed_costs_nobody_their_result(alone):
    before = workers_of(psutil.Process())
    results = run_many(a_class(8, NAP), SETTINGS, jobs=2)
    first = next(results)
    next(worker for worker in workers_of(psutil.Process()) if worker not in before).kill()
    assert sorted([first, *results]) == sorted(alone.items())[:8]


KILLED = """
from tests.grading.running import needed, notebook
from twentyone.grading.score.many_students import run_many
from twentyone.grading.types import Settings
work = [notebook(needed("import threading\\nopen('begun', 'w')\\nthreading.Event().wait(20)"))]
list(run_many(enumerate([work] * 2), Settings(), jobs=2))
"""


def test_nothing_outlives_a_grader_that_is_killed(tmp_path):
    variables = os.environ | {"TMPDIR": str(tmp_path), "PYTHONPATH": os.pathsep.join(sys.path)}
    with subprocess.Popen([sys.executable, "-c", KILLED], env=variables) as grader:
        wait_until(lambda: len(list(tmp_path.glob("*/home/begun"))) == 2)
        family = psutil.Process(grader.pid).children(recursive=True)
        grader.send_signal(signal.SIGKILL)
    assert len(family) >= 6
    wait_until(lambda: have_ended(family))
    assert list(tmp_path.glob("twentyone-*")) == []


def test_a_run_that_leaves_no_results_is_reported_and_the_class_goes_on(monkeypatch):
    process.close_servers()
    with monkeypatch.context() as broken:
        broken.setattr(process, "_COMMAND", (sys.executable, "-c", "input()"))
        [(_, result)] = run_many(a_class(1), SETTINGS)
    assert [note["kind"] for note in result["notes"]] == ["fault"]
    assert statuses(run_one([notebook(FIRST, STOP_AT)], SETTINGS))["stop_at"] == "passed"


def test_a_fault_of_the_grader_is_never_a_pass(monkeypatch):
    monkeypatch.setattr(one_student, "Plan", lambda *_: 1 / 0)
    result = run_one([notebook(FIRST, STOP_AT)], SETTINGS)
    assert "passed" not in statuses(result).values()
    assert "ZeroDivisionError" in result["notes"][0]["message"]


def test_a_cluster_that_loses_one_of_two_workers_gives_identical_results(alone, tmp_path):
    from distributed import Client, LocalCluster

    with ExitStack() as stack:
        scheduler = LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address=None)
        address = stack.enter_context(scheduler).scheduler_address
        command = [sys.executable, "-m", "distributed.cli.dask_worker", address, "--no-nanny"]
        command += ["--nthreads=2", "--host=127.0.0.1", "--no-dashboard"]
        workers = []
        for _ in range(2):
            workers.append(stack.enter_context(subprocess.Popen(command, cwd=tmp_path)))
            stack.callback(workers[-1].kill)
        client = stack.enter_context(Client(address))
        client.wait_for_workers(2, timeout=120)
        assert unconfined(address) == []

        results = run_many(a_class(24, NAP), SETTINGS, cluster=address)
        early = [next(results) for _ in range(4)]
        wait_until(lambda: psutil.Process(workers[0].pid).children())  # it is at work
        workers[0].kill()
        assert sorted([*early, *results]) == sorted(alone.items())
        wait_until(lambda: len(client.nthreads()) == 1)


def test_an_address_where_no_scheduler_answers(monkeypatch):
    import socket

    monkeypatch.setattr(cluster, "_CONNECT_SECONDS", 0.3)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        address = f"tcp://127.0.0.1:{silent.getsockname()[1]}"
        with pytest.raises(UserError, match="No Dask scheduler answered"):
            list(run_many(a_class(1), SETTINGS, cluster=address))


def test_a_cluster_without_dask_says_how_to_get_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(UserError, match="needs Dask"):
        unconfined("unused")
