"""The site

Set TWENTYONE_EARLIER_SITE to the folder of an earlier release's site, to compare chapters with it.
"""

import json
import os
import statistics
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import psutil
from playwright.sync_api import sync_playwright

from tests.benchmarks.harness import Row
from tests.browser import firefox, harness
from tests.browser.site.visitor import Visitor, serving
from tests.chapters.worked import worked
from twentyone.checking.catalogue import course
from twentyone.publishing.site import lite
from twentyone.publishing.site.build import site_files, write_site
from twentyone.publishing.site.parts import gathered, pins
from twentyone.support.edition import course_edition

JEDI = {  # JupyterLite's kernel loads these, and ours does without
    "jedi-0.19.2-py2.py3-none-any.whl": (
        "a8ef22bde8490f57fe5c7681a3c83cb58874daf72b4784de3cce5b6ef6edb5b9"
    ),
    "parso-0.8.6-py2.py3-none-any.whl": (
        "2c549f800b70a5c4952197248825584cb00f033b29c692671d3bf08bf380baff"
    ),
}
NOT_BARE = ("jupyterl", "ipywidgets", "numpy", "pyodide", "tqdm")
CHAPTERS = ("01_the_game", "02_strategies", "03_combinators", "03a_recursion", "04_cards")
READING = 20  # seconds that a student spends in one chapter before opening the next
TIME_CHECKS = """# allow 30 minutes
import json, time
from twentyone.checking.catalogue import course
from twentyone.checking.judge import judge
from twentyone.checking.observe import observe
times = {}
for name, source in SOURCES.items():
    exec(source, names := {"__name__": "__main__"})
    for _ in range(3):
        start = time.process_time()
        assert judge(course()[name], observe(course()[name], names)).passed, name
        times[name] = min(times.get(name, 99), time.process_time() - start)
"""


def bare_jupyterlite():
    """The same JupyterLite and Pyodide, with only what the kernel needs."""
    parts = gathered(pins() | JEDI)
    kernel = lite.part(parts, "jupyterlite_pyodide_kernel")
    files, config = lite.application(lite.part(parts, "jupyterlite_core"), [kernel])
    wheels = lite.by_package({name: parts[name] for name in parts if not name.startswith(NOT_BARE)})
    files |= lite.python(lite.part(parts, "pyodide"), wheels, [], [])
    settings = {
        "pyodideUrl": "./pyodide/pyodide.mjs",
        "disablePyPIFallback": True,
        "loadPyodideOptions": {"packages": list(wheels)},
    }
    files["jupyter-lite.json"] = lite.configured(
        config, exposeAppInBrowser=True, litePluginSettings={f"{lite.KERNEL}:kernel": settings}
    )
    return files | {"index.html": b'<script id="jupyter-config-data" type="text/json">{}</script>'}


def one_plus_one(visitor):
    visitor.page.wait_for_function("window.jupyterapp")
    visitor.page.evaluate("async () => { await window.jupyterapp.restored; }")
    visitor.command("notebook:create-new", kernelName="python")
    visitor.wait_for("Untitled.ipynb")
    assert visitor.run("1 + 1") == "2"


def second_notebook(visitor):
    start = time.perf_counter()
    visitor.command("notebook:create-new", kernelName="python")
    visitor.wait_for("Untitled1.ipynb")
    assert visitor.run("1 + 1") == "2"
    return [time.perf_counter() - start] * len(CHAPTERS)


def first_verdict(visitor):
    visitor.wait_for("00_welcome.ipynb")
    first, second, *_ = ("".join(cell["source"]) for cell in visitor.code_cells())
    visitor.run(f"# allow 30 minutes\n{first}")
    assert "not right yet" in visitor.run(second)


def seconds_for_each_chapter(visitor):
    """Open one after another, and time each up to the end of its first cell."""
    times = []
    for chapter in CHAPTERS:
        visitor.page.wait_for_timeout(READING * 1000)
        start = time.perf_counter()
        visitor.open(f"{chapter}.ipynb")
        first_cell = "".join(visitor.code_cells()[0]["source"])
        outputs = visitor.outputs_of(f"# allow 30 minutes\n{first_cell}")
        times.append(time.perf_counter() - start)
        assert "error" not in [output["output_type"] for output in outputs], outputs
        if chapter == CHAPTERS[0]:
            visitor.close("00_welcome.ipynb")
    return times


def browsers_memory():
    """Of all its processes, with what they share counted once. Only Linux tells that."""
    browser = [each for each in psutil.Process().children(recursive=True) if "chrom" in each.name()]
    sizes = [each.memory_full_info() for each in browser]
    return sum(getattr(size, "pss", size.uss) for size in sizes)


class Visit(NamedTuple):
    seconds: float
    compressed_bytes: int
    afterwards: object
    memory: int


@contextmanager
def students_chromium():
    """One with a new profile, which outlives Playwright's connection. Gives its address."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        options = ["--headless", "--no-sandbox", "--no-first-run", "--window-size=1280,860"]
        options += ["--remote-debugging-port=0", f"--user-data-dir={profile}", *harness.OFFLINE]
        command = [harness.find_chromium(), *options, "about:blank"]
        with subprocess.Popen(command, stderr=subprocess.DEVNULL) as browser:
            try:
                port = Path(profile, "DevToolsActivePort")
                firefox.waited_for(lambda: port.exists() and port.read_text(), "Chromium")
                time.sleep(5)  # it has work of its own to do at first
                yield f"http://127.0.0.1:{port.read_text().split()[0]}"
            finally:
                browser.terminate()


def first_visit(folder, work, then=lambda visitor: None):
    """Memory is read after Playwright has let go, as it makes Chromium keep all that it fetched."""
    with serving(folder) as server, students_chromium() as address:
        with sync_playwright() as playwright:
            [page] = playwright.chromium.connect_over_cdp(address).contexts[0].pages
            page.set_default_timeout(harness.PATIENCE * 1000)
            page.add_init_script(harness.STILL)
            visitor, start = Visitor(page), time.perf_counter()
            page.goto(f"{server.address}lab/index.html")
            work(visitor)
            found = time.perf_counter() - start, server.compressed_bytes(), then(visitor)
        time.sleep(2 * READING)
        return Visit(*found, browsers_memory())


def rows():
    code = f"SOURCES = { {name: worked(name) for name in course()}!r}\n{TIME_CHECKS}"

    def time_checks(visitor):
        return json.loads(visitor.run(code + "print(json.dumps(times))"))

    with tempfile.TemporaryDirectory() as scratch:
        ours, bare = Path(scratch, "ours"), Path(scratch, "bare")
        write_site(site_files(course_edition()), ours)
        write_site(bare_jupyterlite(), bare)
        theirs = [first_visit(bare, one_plus_one, second_notebook)]
        mine = [first_visit(ours, first_verdict, seconds_for_each_chapter)]
        theirs.append(first_visit(bare, one_plus_one))
        mine.append(first_visit(ours, first_verdict, time_checks))
    baseline = "bare JupyterLite to `1 + 1`"
    method = "Chromium with an empty cache, a server on this machine; clock time, the better of two"
    seconds, bare_seconds = (min(visit.seconds for visit in each) for each in (mine, theirs))
    yield Row("To the first verdict", seconds, "s", baseline, bare_seconds, method)
    visit, other = mine[0], theirs[0]
    method = "Each file that was asked for, with gzip"
    yield Row(
        "Fetched on the way", visit.compressed_bytes, "B", baseline, other.compressed_bytes, method
    )

    baseline = "bare JupyterLite, a second notebook"
    if earlier := os.environ.get("TWENTYONE_EARLIER_SITE"):
        baseline = "an earlier release's site"
        other = first_visit(earlier, first_verdict, seconds_for_each_chapter)
    method = f"From opening to the end of its first cell, after {READING} s of reading; the mean"
    for what, which in [
        ("A second or third open chapter", slice(1, 3)),
        ("A fourth or fifth, for which there is no spare", slice(3, 5)),
    ]:
        seconds, their_seconds = (
            statistics.mean(each.afterwards[which]) for each in (visit, other)
        )
        yield Row(what, seconds, "s", baseline, their_seconds, method)
    method = (
        f"Proportional set size of all Chromium's processes, {2 * READING} s after the last first "
        "cell, with no debugger attached"
    )
    yield Row("Memory with five chapters open", visit.memory, "B", baseline, other.memory, method)

    exec(code, desktop := {})
    there, here = mine[1].afterwards, desktop["times"]
    method = "The worked answer, best of three; clock time in the browser, CPU time on the desktop"
    medians = [statistics.median(times.values()) for times in (there, here)]
    yield Row(f"`check`, the median of {len(here)}", medians[0], "s", "desktop", medians[1], method)
    name = max(there, key=there.get)
    yield Row(f"`check`, the slowest (`{name}`)", there[name], "s", "desktop", here[name], method)
    totals = [sum(times.values()) for times in (there, here)]
    yield Row("All the checks together", totals[0], "s", "desktop", totals[1], method)
