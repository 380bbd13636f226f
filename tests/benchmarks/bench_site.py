"""The site

Set TWENTYONE_EARLIER_SITE to the folder of an earlier release's site, to compare chapters with it.
"""

import json
import os
import statistics
import tempfile
import time
from pathlib import Path

import psutil

from tests.benchmarks.harness import Row
from tests.browser import harness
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
    return time.perf_counter() - start, browsers_memory()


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
    visitor.page.wait_for_timeout(READING * 1000)
    return times


def browsers_memory():
    """Of all its processes, with what they share counted once. Only Linux tells that."""
    browser = [each for each in psutil.Process().children(recursive=True) if "chrom" in each.name()]
    sizes = [each.memory_full_info() for each in browser]
    return sum(getattr(size, "pss", size.uss) for size in sizes)


def first_visit(folder, work, then=lambda visitor: None):
    """Seconds, compressed bytes and what `then` gives, in a browser that has just been started."""
    with serving(folder) as server, harness.chromium() as browser:
        visitor, start = Visitor(harness.new_page(browser)), time.perf_counter()
        visitor.page.goto(f"{server.address}lab/index.html")
        work(visitor)
        return time.perf_counter() - start, server.compressed_bytes(), then(visitor)


def rows():
    code = f"SOURCES = { {name: worked(name) for name in course()}!r}\n{TIME_CHECKS}"

    def time_checks(visitor):
        return json.loads(visitor.run(code + "print(json.dumps(times))"))

    def go_on(visitor):
        return seconds_for_each_chapter(visitor), browsers_memory()

    with tempfile.TemporaryDirectory() as scratch:
        ours, bare = Path(scratch, "ours"), Path(scratch, "bare")
        write_site(site_files(course_edition()), ours)
        write_site(bare_jupyterlite(), bare)
        theirs = [first_visit(bare, one_plus_one, second_notebook)]
        mine = [first_visit(ours, first_verdict, go_on)]
        theirs.append(first_visit(bare, one_plus_one))
        mine.append(first_visit(ours, first_verdict, time_checks))
    baseline = "bare JupyterLite to `1 + 1`"
    method = "Chromium with an empty cache, a server on this machine; clock time, the better of two"
    seconds, bare_seconds = (min(visit[0] for visit in each) for each in (mine, theirs))
    yield Row("To the first verdict", seconds, "s", baseline, bare_seconds, method)
    method = "Each file that was asked for, with gzip"
    yield Row("Fetched on the way", mine[0][1], "B", baseline, theirs[0][1], method)

    chapters, memory = mine[0][2]
    baseline, their_chapter, their_memory = "bare JupyterLite, a second notebook", *theirs[0][2]
    if earlier := os.environ.get("TWENTYONE_EARLIER_SITE"):
        times, their_memory = first_visit(earlier, first_verdict, go_on)[2]
        baseline, their_chapter = "an earlier release's site", statistics.median(times)
    method = (
        f"From opening to the end of its first cell, after {READING} s of reading; median of five"
    )
    yield Row("The next chapter", statistics.median(chapters), "s", baseline, their_chapter, method)
    method = "Proportional set size of all Chromium's processes, with the spare Python"
    yield Row("Memory with five chapters open", memory, "B", baseline, their_memory, method)

    exec(code, desktop := {})
    there, here = mine[1][2], desktop["times"]
    method = "The worked answer, best of three; clock time in the browser, CPU time on the desktop"
    medians = [statistics.median(times.values()) for times in (there, here)]
    yield Row(f"`check`, the median of {len(here)}", medians[0], "s", "desktop", medians[1], method)
    name = max(there, key=there.get)
    yield Row(f"`check`, the slowest (`{name}`)", there[name], "s", "desktop", here[name], method)
    totals = [sum(times.values()) for times in (there, here)]
    yield Row("All the checks together", totals[0], "s", "desktop", totals[1], method)
