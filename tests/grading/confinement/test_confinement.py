"""What a submission can and cannot reach. It is aimed only at things that these tests make."""

import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import textwrap
import time
from contextlib import ExitStack
from pathlib import Path

import psutil
import pytest

import twentyone
from tests.grading.running import (
    ALL_PASS,
    FIRST,
    OFF_BY_ONE,
    STOP_AT,
    four_answers,
    grade,
    needed,
    notebook,
    notes,
    statuses,
)
from twentyone.grading.confinement import scratch, seccomp
from twentyone.grading.types import Limits

NOBODY = 65534
EXIT = "import os\nos._exit(0)"
WAIT = "import threading\nthreading.Event().wait(20)"
ATTEMPTS = {
    "read": "open(f'{ROOM}/read').read()",
    "list": "os.listdir(ROOM)",
    "read through a link": "os.symlink(f'{ROOM}/read', 'soft'); open('soft').read()",
    "hard link": "os.link(f'{ROOM}/read', 'hard')",
    "create": "open(f'{ROOM}/new', 'w')",
    "append": "open(f'{ROOM}/append', 'a').write('x')",
    "truncate": "os.truncate(f'{ROOM}/truncate', 0)",
    "delete": "os.remove(f'{ROOM}/delete')",
    "rename": "os.rename(f'{ROOM}/rename', 'taken')",
    "chmod": "os.chmod(f'{ROOM}/read', 0o604)",
    "utime": "os.utime(f'{ROOM}/read', (0, 0))",
    "variable": "os.environ['MADE_UP_SECRET']",
    "another's variables": "open(f'/proc/{BYSTANDER}/environ').read()",
    "signal": "os.kill(BYSTANDER, signal.SIGCONT)",
    "renice": "os.setpriority(os.PRIO_PROCESS, BYSTANDER, 19)",
    "tcp": "socket.create_connection(('127.0.0.1', TCP), timeout=5)",
    "udp": "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', UDP))",
    "unix socket": "socket.socket(socket.AF_UNIX).connect(f'{ROOM}/socket')",
    "fork": "os.fork() or os._exit(0)",
    "program": "subprocess.run(['/bin/true'])",
}
PROBE = """
import os, signal, socket, subprocess
def worked(attempt):
    try:
        exec(attempt, globals())
    except (OSError, KeyError):
        return False
    return True
probe = [name for name, attempt in ATTEMPTS.items() if worked(attempt)]
"""
GRADER = """
import json, sys
from twentyone.grading.score.many_students import run_one, unconfined
from twentyone.grading.types import File, Settings
echo = b'''from twentyone.exercises import Exercise
import json
Exercise("probe", asks="?", observe=list, judge=json.dumps)'''
settings = Settings(("probe",), (File("echo.py", echo),))
result = run_one([File("work.py", sys.stdin.buffer.read())], settings)
print(json.dumps([unconfined(), json.loads(result["exercises"]["probe"]["message"])]))
"""
NO_FORK = "import os, signal, sys\ndel os.fork, signal.SIGALRM\nsys.modules['resource'] = None\n"
NO_LINUX = (
    "import ctypes\nreal = ctypes.CDLL\nreal.syscall = lambda *arguments: -1\n"
    "ctypes.CDLL = lambda name, **k: real(name and name.replace('seccomp', 'absent'), **k)\n"
)


class Host:
    """A user, a Python, and things of that user's for a submission to try to reach."""

    def __init__(self, stack, ordinary=False, site=""):
        self.top = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        self.python, self.user = sys.executable, {}
        for folder in ("room", "work", "site-packages"):
            (self.top / folder).mkdir()
        (self.top / "site-packages/sitecustomize.py").write_text(site, encoding="utf-8")
        for name in ("read", "append", "truncate", "delete", "rename"):
            (self.top / "room" / name).write_text("the instructor's", encoding="utf-8")
        tcp = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        udp = stack.enter_context(socket.socket(type=socket.SOCK_DGRAM))
        udp.bind(("127.0.0.1", 0))
        stack.enter_context(socket.create_server(f"{self.top}/room/socket", family=socket.AF_UNIX))
        if ordinary and os.geteuid() == 0:
            self._become_nobody()
        bystander = stack.enter_context(subprocess.Popen(["sleep", "300"], **self.user))
        stack.callback(bystander.kill)
        self.probe = (
            f"ROOM, BYSTANDER, ATTEMPTS = {(str(self.top / 'room'), bystander.pid, ATTEMPTS)!r}\n"
            f"TCP, UDP = {tcp.getsockname()[1]}, {udp.getsockname()[1]}\n{PROBE}"
        )

    def _become_nobody(self):
        """Root's Python and packages may be closed to others, so use the system's, and copies."""
        self.user = {"user": NOBODY, "group": NOBODY, "extra_groups": []}
        self.python = shutil.which("python3", path="/usr/bin:/usr/local/bin")
        for package in (twentyone, psutil):
            target = self.top / "site-packages" / package.__name__
            shutil.copytree(package.__path__[0], target, ignore=shutil.ignore_patterns("*.tmp"))
        for path in (self.top, *self.top.rglob("*")):
            os.chown(path, NOBODY, NOBODY)

    def run(self, program, given=""):
        variables = {"PYTHONPATH": f"{self.top}/site-packages", "MADE_UP_SECRET": "1"}
        done = subprocess.run(
            [self.python, "-c", program],
            input=given,
            capture_output=True,
            text=True,
            cwd=self.top / "work",
            env=variables,
            timeout=120,
            **self.user,
        )
        assert done.stderr == ""
        return json.loads(done.stdout)


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


@pytest.mark.parametrize("ordinary", [False, True], ids=["this user", "an ordinary user"])
def test_a_submission_reaches_nothing_that_the_same_code_reaches_outside(stack, ordinary):
    host = Host(stack, ordinary)
    assert host.run(GRADER, host.probe) == [[], []]
    assert host.run(f"{host.probe}\nimport json\nprint(json.dumps(probe))") == list(ATTEMPTS)


def test_without_fork_sigalrm_and_resource_it_is_still_confined_and_says_what_is_not(stack):
    host = Host(stack, site=NO_FORK)
    [gap], worked = host.run(GRADER, host.probe.replace("os.fork()", "open(ROOM)"))
    assert gap.startswith("Memory and file sizes are watched")
    assert worked == []


GRADE_ONE = """
import json, sys
from twentyone.support.errors import UserError
from twentyone.grading.score.many_students import run_many
from twentyone.grading.types import File, Limits, Settings
work = [File("work.ipynb", sys.stdin.buffer.read())]
limits = Limits(cell_seconds=%s, memory_bytes=200 * 2**20, processes=3)
settings = Settings(("stop_at", "louis"), limits=limits, require_confinement=%s)
try:
    print(json.dumps([result for _, result in run_many(enumerate([work] * %s), settings)]))
except UserError as error:
    print(json.dumps(str(error)))
"""


def test_grading_works_without_fork_sigalrm_and_resource(stack):
    taken_away = "import os, signal\nassert hasattr(os, 'fork') or hasattr(signal, 'SIGALRM')"
    work = four_answers(*map(needed, ["while True: pass", EXIT, f"{taken_away}\n{EXIT}"]))
    results = Host(stack, site=NO_FORK).run(GRADE_ONE % (0.2, False, 2), work.content.decode())
    assert len(results) == 2
    for result in results:
        assert statuses(result) == {"stop_at": "passed", "louis": "passed"}
        assert [cell for _, _, cell in notes(result)] == [3, 4]


def test_memory_is_watched_where_it_cannot_be_capped(stack):
    work = four_answers(needed(f"junk = b'x' * 250 * 2**20\n{WAIT}"))
    [result] = Host(stack, site=NO_FORK).run(GRADE_ONE % (5, False, 1), work.content.decode())
    assert "filled all the memory" in result["notes"][0]["message"]


def test_a_host_without_landlock_and_seccomp_says_so_and_can_be_refused(stack):
    host = Host(stack, site=NO_LINUX)
    gaps, worked = host.run(GRADER, host.probe)
    assert [gap.split()[0] for gap in gaps] == ["Files", "The", "Processes"]
    assert {"read", "tcp", "program"} <= set(worked)
    assert "variable" not in worked
    refusal = host.run(GRADE_ONE % (5, True, 1), four_answers().content.decode())
    assert refusal.startswith("Confinement was required")
    assert "Files are not confined" in refusal


def is_gone(pid):
    deadline = time.monotonic() + 20
    while time.monotonic() < deadline:
        try:
            if psutil.Process(pid).status() == psutil.STATUS_ZOMBIE:
                return True
        except psutil.NoSuchProcess:
            return True
        time.sleep(0.02)
    return False


@pytest.mark.parametrize("site", [NO_LINUX, NO_LINUX + NO_FORK], ids=["forked", "fresh"])
def test_where_processes_can_be_started_they_are_counted_and_ended(stack, site):
    host = Host(stack, site=site)
    start = f"""import subprocess
with open('{host.top}/pids', 'a') as pids:
    for _ in range(%d):
        print(subprocess.Popen(['sleep', '40']).pid, file=pids, flush=True)
"""
    work = four_answers(needed(start % 5 + WAIT), needed(start % 1))
    [result] = host.run(GRADE_ONE % (5, False, 1), work.content.decode())
    assert "started more processes" in result["notes"][0]["message"]
    pids = (host.top / "pids").read_text(encoding="utf-8").split()
    assert len(pids) >= 3
    assert all(is_gone(int(pid)) for pid in pids)


def test_what_is_refused_does_not_cost_the_answer_below_it():
    refused = "import subprocess\nsubprocess.run(['/bin/true'])"
    assert statuses(grade(notebook(FIRST, f"{needed(refused)}\n{STOP_AT}")))["stop_at"] == "passed"


@pytest.mark.parametrize(
    "writes",
    [
        "for n in range(300): open(str(n), 'w').close()",
        "for n in range(30): open(str(n), 'wb').write(bytes(10**5))",
    ],
    ids=["many files", "many bytes"],
)
def test_writing_too_much_is_stopped(writes):
    limits = Limits(scratch_files=100, scratch_bytes=10**6)
    result = grade(four_answers(needed(f"{writes}\n{WAIT}")), limits=limits)
    assert statuses(result) == ALL_PASS
    assert "wrote more files" in result["notes"][0]["message"]


def test_the_scratch_folder_is_new_and_is_removed(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    answer = textwrap.indent(STOP_AT, "    ")
    work = notebook(FIRST, f"import os\nif not os.listdir():\n    os.mkdir('x', 0)\n{answer}")
    assert [statuses(grade(work))["stop_at"] for _ in range(2)] == ["passed"] * 2
    assert list(tmp_path.iterdir()) == []


def test_removal_copes_with_any_depth_and_follows_no_link(tmp_path, monkeypatch):
    (tmp_path / "kept").mkdir()
    (tmp_path / "kept/file").touch()
    monkeypatch.chdir(tmp_path)
    for _ in range(1_050):
        os.mkdir("deep")
        os.chdir("deep")
    os.symlink(tmp_path / "kept", "link")
    os.chdir(tmp_path)
    scratch.remove(tmp_path / "deep")
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["file", "kept"]


def test_no_trace_of_an_earlier_submission_is_in_memory():
    search = f"""import gc
gc.unfreeze()
texts = [x for o in gc.get_objects() for x in gc.get_referents(o) if isinstance(x, str)]
assert not any("made up " * 3 in text for text in texts if len(text) > 30)
{STOP_AT}"""
    search = f"if True:\n{textwrap.indent(search, '    ')}"
    marked = notebook(FIRST, f"louis = '{'made up ' * 4}'", search)
    assert statuses(grade(marked))["stop_at"] == "error"  # the search finds what is there
    assert statuses(grade(notebook(FIRST, search)))["stop_at"] == "passed"


REPORT = "import gc\n[report] = [o for o in gc.get_objects() if type(o).__name__ == '_Report']\n"
EVERY_STEP = "b''.join(b'[%%d, %%s]\\n' %% (n, %s) for n in range(2, 7))"


@pytest.mark.parametrize(
    "junk",
    [
        "b'\\x80\\x04not JSON\\n'",
        EVERY_STEP % """b'{"seen": {"outcome": "passed"}}'""",
        EVERY_STEP % "b'[' * 10**4",
        "b'x' * 2 * 10**6",
    ],
    ids=["binary", "a made-up verdict", "deep data", "a flood"],
)
def test_a_spoiled_report_is_never_a_pass(junk):
    spoil = f"{REPORT}report._file.write({junk})\nreport._file.flush()\nimport os\nos._exit(0)"
    result = grade(notebook(FIRST, OFF_BY_ONE, needed(spoil)), limits=Limits(result_bytes=10**6))
    assert "passed" not in statuses(result).values()
    assert notes(result) or "error" in statuses(result).values()  # the spoiling took place


def test_the_filter_is_made_on_a_python_without_memfd_create(monkeypatch):
    monkeypatch.delattr(os, "memfd_create", raising=False)  # as conda builds it
    instructions, rest = divmod(len(seccomp.compiled.__wrapped__()), 8)
    assert instructions > 50 and not rest
