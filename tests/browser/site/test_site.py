"""The built site, served from a sub-path, in a Chromium that can reach no other host.

Starting Python in a browser is dear, so most tests share one page and one kernel.
"""

import hashlib
import json
import re
import shutil
import zipfile
from contextlib import closing
from pathlib import Path

import pytest
from nbformat import v4
from playwright.sync_api import expect

from tests.browser import axe, firefox, harness
from tests.browser.projector import Projector
from tests.browser.site.visitor import Visitor, serving, text_of
from tests.release.kept import unpacked
from twentyone.checking.catalogue import chapter_names, chapter_part
from twentyone.checking.personal.drawing import variant
from twentyone.checking.personal.variants import Draw
from twentyone.cli import main
from twentyone.grading.collect.archives import Trees
from twentyone.publishing.site.lite import LOCK, unzipped
from twentyone.publishing.wheel import zipped
from twentyone.support.notebooks import as_text, code_of, parsed
from twentyone.support.shipped import worked_notebook
from twentyone.support.stamps import stamp

WELCOME, STRATEGIES = "00_welcome.ipynb", "02_strategies.ipynb"
NO_HURRY = "# allow 30 minutes\n"  # the machine may be busy
SMALLER_EXPERIMENTS = {  # in chapters 9 and 10; no check depends on their size
    "if FULL_RUN else 1_000": "if FULL_RUN else 300",
    r"else \(2_000, (\d)0\)": r"else (500, \1)",
    r"effects_of_removal\(rules\)": "effects_of_removal(rules, {1: 24, 6: 24, 10: 96})",
    r"(rounds=\d+)0\b": r"\1",
}
MINUTES = "twentyone /class/course/ minutes"
MINE = "mine = 'tréfle ♣'"


def worked(chapter):
    return parsed(worked_notebook(chapter).read_bytes(), chapter)


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    if not shutil.which("npm"):
        pytest.skip(axe.NO_NPM)
    root = tmp_path_factory.mktemp("www")
    assert main(["site", "--out", str(root / "class/course")]) == 0
    return root


@pytest.fixture(scope="module")
def server(root):
    with serving(root) as server:
        yield server


@pytest.fixture(scope="module")
def student(browser, server):
    """Somebody who has pressed the first page's button."""
    context = browser.new_context(viewport={"width": 1280, "height": 900}, reduced_motion="reduce")
    context.set_default_timeout(3 * harness.PATIENCE * 1000)
    context.add_init_script(harness.STILL)
    student = Visitor(context.new_page())
    student.page.goto(f"{server.address}class/course/")
    student.page.get_by_role("link", name="Open the course").click()
    student.wait_for(WELCOME)
    yield student
    context.close()


def test_the_first_verdict_comes_within_20_megabytes(student, server):
    student.run(NO_HURRY + "from twentyone import *")
    cell = student.type_cell(NO_HURRY + "def twice(x):\n    return x * x\ncheck(twice)")
    expect(cell).to_contain_text("squares its argument")
    expect(cell).to_contain_text("One small change")
    assert 5e6 < server.compressed_bytes() < 20e6
    assert "return x * x" in student.run("hint(twice)")
    expect(cell).to_contain_text("Your run")
    expect(cell.locator("mark").first).to_have_text("*")


def test_python_starts_from_bytecode_and_still_has_the_source(student):
    source = """import inspect, os, sys
print(sys.modules["asyncio.tasks"].__file__)
for name in ("IPython.core.interactiveshell", "twentyone.checking.session"):
    print(open(sys.modules[name].__cached__, "rb").read(8)[4:])
print(inspect.getsource(deal), inspect.getsource(sys.modules["random"].choice))"""
    said = student.run(source)
    assert "tasks.pyc" in said and said.count(r"\x01\x00\x00\x00") == 2
    assert "def deal(" in said and "def choice(" in said


def test_an_error_gets_its_plain_sentence(student):
    student.run("chapter('01_the_game')")
    cell = student.type_cell("totl = 3\nprint(totll)")
    expect(cell).to_contain_text("Nothing is named")


def test_a_cell_that_waited_behind_a_stopped_one_is_let_go(student):
    student.type_cell("# allow 5 seconds\nwhile True: pass")
    waiting = student.type_cell("'behind'")
    expect(student.page.locator(".jp-CodeCell").nth(-2)).to_contain_text("was stopped")
    expect(waiting.locator(".jp-InputPrompt")).not_to_contain_text("*")


def test_no_solution_is_in_the_site(root):
    [wheel] = root.glob("class/course/pyodide/twentyone-*.whl")
    with zipfile.ZipFile(wheel) as archive:
        texts = [archive.read(name) for name in archive.namelist() if name.endswith(".ipynb")]
    texts += [path.read_bytes() for path in root.glob("class/course/*/course.json")]
    assert len(texts) > 10 and not any(b"SOLUTION" in text for text in texts)


def test_an_endless_loop_is_stopped_at_its_line_and_nothing_is_forgotten(student):
    cell = student.type_cell("# allow 1 second\nkept = 21\nwhile True: pass")
    expect(cell).to_contain_text("This cell was stopped after 1 second.")
    expect(cell).to_contain_text(re.compile(r"Line 3 was running: +while True: pass"))
    assert student.run("kept") == "21"


def test_a_check_stops_a_loop_by_its_own_limit(student):
    source = """from twentyone import check
from twentyone.exercises import Exercise
Exercise("spin", asks="Write it.", cases=[((), 1)], seconds=0.3)
def spin():
    while True:
        pass
check(spin)"""
    said = student.run(NO_HURRY + source)
    assert "still running" in said and "This cell was stopped" not in said


def test_waiting_for_a_person_uses_up_no_time(student):
    cell = student.type_cell(
        "# allow 2 seconds\nword = input('Hit?')\nfor _ in range(9999): pass\nword"
    )
    box = cell.locator(".jp-Stdin-input")
    box.fill("yes")
    student.page.wait_for_timeout(2500)  # the thing under test
    box.press("Enter")
    expect(cell.locator(".jp-OutputArea-executeResult")).to_contain_text("'yes'")


@pytest.mark.parametrize(
    "body", ["return f(n + 1)", "return sum(f(n + 1) for _ in [1])", "return cache(f)(n + 1)"]
)
def test_endless_recursion_does_not_kill_python(student, body):
    student.run(f"from functools import cache\ndef f(n):\n    {body}")
    assert "RecursionError" in student.run(NO_HURRY + "f(0)")
    assert student.run("cache(f := cache(lambda n: n and f(n - 1) + 1))(200)") == "200"


@pytest.mark.parametrize("link", ["(n, chain)", "[chain]", "delay(chain)", "Link(chain)"])
def test_a_long_chain_can_be_freed(student, link):
    source = f"""delay = lambda value: lambda: value
class Link:
    def __init__(self, rest): self.rest = rest
chain = None
for n in range(20_000): chain = {link}
del chain
n"""
    assert student.run(NO_HURRY + source) == "19999"


def test_a_library_out_of_reach_is_a_note_and_no_error(student):
    plot = "from twentyone.widgets import plot_cards\ndisplay(plot_cards([]))\nprint('and on')"
    for source, words in [
        (plot, r"^This needs Matplotlib, [^\n]*\nand on\s*$"),
        ("from twentyone import odds\nsolved = odds.equilibrium()", "^This needs SciPy"),
        ("solved.value", "^This cell needs `solved`"),
    ]:
        outputs = student.outputs_of(NO_HURRY + source)
        assert re.search(words, text_of(outputs))
        assert "error" not in [output["output_type"] for output in outputs]


@pytest.mark.parametrize("chapter", chapter_names())
def test_the_worked_chapter_earns_full_marks(student, chapter):
    student.run("%reset -f")
    *cells, last = code_of(worked(chapter))
    assert last.startswith("check_saved()")  # it would run the chapter again: see the next test
    for source in cells:
        for size, smaller in SMALLER_EXPERIMENTS.items():
            source = re.sub(size, smaller, source)
        outputs = student.outputs_of(NO_HURRY + source)
        faults = [o for o in outputs if o["output_type"] == "error" or o.get("name") == "stderr"]
        assert not faults, f"{source}\n{text_of(faults)}"
    count = len([each for each in chapter_part(chapter).exercises if not each.is_step])
    assert f": {count} of {count} passed" in text_of(outputs)


def test_the_saved_notebook_is_checked(student):
    student.store(STRATEGIES, worked("02_strategies"))
    count = len(chapter_part("02_strategies").exercises)
    start = "from twentyone import *\nchapter('02_strategies')\n"
    student.run("%reset -f")
    for call in ("check_saved()", "progress()"):
        assert f"{count} of {count}" in student.run(start + call)


def test_a_game_is_played_by_clicking(student):
    cell = student.type_cell(NO_HURRY + "from twentyone.widgets import table\ntable(seed=21)")
    deal, stay = (cell.get_by_role("button", name=re.compile(f"^{n}")) for n in ("Deal", "Stay"))
    expect(deal).to_be_disabled()
    stay.click()
    expect(cell.get_by_role("status")).to_contain_text(re.compile("win|lose", re.IGNORECASE))
    deal.click()
    expect(cell.get_by_role("status")).to_contain_text("you hold")
    expect(stay).to_be_enabled()


def test_practice_asks_and_what_is_ours_on_the_page_is_accessible(student):
    cell = student.type_cell(NO_HURRY + "from twentyone import practice\npractice('3a')")
    expect(cell).to_contain_text("Question 1 of")
    assert not axe.faults(student.page, "#twentyone-bar, .jp-CodeCell:last-of-type .jp-OutputArea")


def test_slow_saves_take_turns(student):
    most_at_once = student.page.evaluate("""async () => {
        const { contents } = window.jupyterapp.serviceManager;
        const { context } = window.jupyterapp.shell.currentWidget;
        let [atOnce, most] = [0, 0];
        contents.save = async (...given) => {
            most = Math.max(most, ++atOnce);
            const saved = await Object.getPrototypeOf(contents).save.apply(contents, given);
            await new Promise((resolve) => setTimeout(resolve, 300));
            atOnce--;
            return saved;
        };
        await Promise.all([context.save(), context.save(), context.save()]);
        delete contents.save;
        return most;
    }""")
    assert most_at_once == 1


def test_what_is_typed_during_a_save_is_saved_too(student):
    student.page.evaluate("""async () => {
        const { context, model } = window.jupyterapp.shell.currentWidget;
        const saving = context.save();
        await context.ready;
        model.sharedModel.addCell({ cell_type: "code", source: "typed = 'meanwhile'" });
        await saving;
    }""")
    student.wait_until_stored(WELCOME, "meanwhile")


def test_a_second_tab_is_warned(student):
    second = student.page.context.new_page()
    second.goto(student.page.url)
    expect(second.get_by_role("dialog")).to_contain_text("open in another tab")
    assert not axe.faults(second, ".twentyone-dialog")
    second.close()


def test_the_next_notebook_takes_the_spare_python_and_shows_no_dead_widget(student):
    notebook = json.loads(student.stored(WELCOME))
    student.wait_until_stored(WELCOME, "widget-view")
    spare = student.kernel_of("Python for the next notebook")
    student.store("again.ipynb", notebook)
    student.open("again.ipynb")
    assert student.kernel_of("again.ipynb") == spare
    assert student.run("import os; os.path.exists('again.ipynb')") == "True"
    outputs = json.dumps(student.code_cells())
    assert "Run this cell again" in outputs and "widget-view" not in outputs
    student.open(WELCOME)


def test_three_notebooks_have_python_and_the_longest_unused_gives_it_up(student):
    cells = [v4.new_code_cell("twenty = 20"), v4.new_code_cell("twenty + 1")]
    notebook = v4.new_notebook(cells=cells, metadata=worked("00_welcome")["metadata"])
    for name in ("third.ipynb", "fourth.ipynb"):
        student.store(name, notebook)
    student.open("third.ipynb")
    student.run("pass")
    for name in ("again.ipynb", WELCOME):
        student.open(name)
        student.run("remembered = True")
    student.open("fourth.ipynb", kernel=False)
    student.wait_for_pythons({WELCOME, "again.ipynb", "fourth.ipynb"})

    student.open("third.ipynb", kernel=False)
    student.page.get_by_role("menuitem", name="Run", exact=True).click()
    student.page.get_by_role("menuitem", name="Run All Cells", exact=True).click()
    assert "has forgotten the cells" in student.told("Python has started again")
    student.wait_for_pythons({WELCOME, "again.ipynb", "third.ipynb"})  # the fourth had run nothing
    front = student.page.locator(".jp-NotebookPanel:not(.lm-mod-hidden)")
    expect(front.locator(".jp-OutputArea-executeResult")).to_contain_text("21")
    cell = student.type_cell(NO_HURRY + "from twentyone.widgets import table\ntable(seed=21)")
    cell.get_by_role("button", name=re.compile("^Stay")).click()
    expect(cell.get_by_role("button", name=re.compile("^Deal"))).to_be_enabled()
    student.open(WELCOME)
    assert student.run("remembered") == "True"


def test_the_first_page_is_accessible(page, server):
    page.goto(f"{server.address}class/course/")
    page.get_by_text("Clean copies").click()
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        assert not axe.faults(page)


def test_work_outlives_a_reload_and_a_rebuild_and_is_graded(student, root, server, tmp_path):
    student.type_cell(MINE)
    student.wait_until_stored(WELCOME, "tréfle")  # nobody pressed Save

    course = json.loads((file := root / "class/course/lab/course.json").read_bytes())
    corrected = parsed(course["files"][WELCOME], WELCOME)
    corrected["cells"][0]["source"] = ["# A corrected welcome"]
    course["files"][WELCOME], course["stamp"] = as_text(stamp(corrected)), "rebuilt"
    file.write_text(json.dumps(course), encoding="utf-8")

    expect(risk := student.page.locator("#twentyone-bar [role=status]")).to_contain_text("delete")
    assert int(student.page.evaluate(f"localStorage.getItem({MINUTES!r})")) > 0
    student.page.evaluate(f"localStorage.setItem({MINUTES!r}, 31)")

    student.page.get_by_role("link", name="Twenty-one", exact=True).click()
    student.page.get_by_text("Clean copies").click()
    student.page.get_by_role("link", name="2. Strategies").click()
    assert f"{WELCOME}: 1 cell corrected" in student.told("brought up to date")
    student.wait_for("02_strategies_clean.ipynb", kernel=False)
    student.kernel_of("02_strategies_clean.ipynb")
    assert "again.ipynb" in student.tabs() and "again.ipynb" not in student.pythons()
    assert "your answer here" in student.stored("02_strategies_clean.ipynb")
    assert "A corrected welcome" in student.stored(WELCOME) and MINE in student.stored(WELCOME)

    student.store(STRATEGIES, worked("02_strategies"))
    (tmp_path / "class").mkdir()
    expect(risk).to_have_text("Over 30 minutes of your work are in no download yet.")
    assert not axe.faults(student.page, "#twentyone-bar")
    archive = student.download(tmp_path / "class/student-001.zip")
    expect(risk).to_contain_text("may delete your work")
    with zipfile.ZipFile(archive) as bundle:
        assert bundle.testzip() is None and MINE in bundle.read(WELCOME).decode()
    options = ["--exercises", "2", "--out", str(tmp_path / "graded")]
    assert main(["grade", str(archive.parent), *options]) == 0
    [graded] = json.loads((tmp_path / "graded/results.json").read_bytes())["submissions"]
    assert graded["score"] == sum(each.points for each in chapter_part("02_strategies").exercises)


def stand_in_for_pyodides_server(site):
    """Its NumPy is the site's own. Its SciPy and Matplotlib hold one shared library each."""
    lock = json.loads((site / LOCK).read_bytes())
    packages = lock["packages"]
    packages["numpy"] = packages["spare-numpy"] | {"name": "numpy"}
    numpy = unzipped((site / "pyodide" / packages["numpy"]["file_name"]).read_bytes())
    shared = min((numpy[name] for name in numpy if name.endswith(".so")), key=len)
    for name in ("scipy", "matplotlib"):
        code = b"import numpy\ntotal = int(numpy.arange(7).sum())"
        files = {f"{name}/__init__.py": code, f"{name}.libs/lib{name}.so": shared}
        wheel = zipped(files | {f"{name}-0.dist-info/METADATA": f"Name: {name}".encode()})
        file, digest = f"{name}-0-py3-none-any.whl", hashlib.sha256(wheel).hexdigest()
        (site / "pyodide" / file).write_bytes(wheel)
        packages[name] |= {"file_name": file, "sha256": digest, "depends": ["numpy"]}
    (site / LOCK).write_text(json.dumps(lock))


def assert_libraries_come_by_pyodides_loader(student):
    assert student.run(NO_HURRY + "import scipy\nscipy.total") == "21"
    prepared = "import js, pyodide_js\njs.Object.keys(pyodide_js._module.LDSO.loadedLibsByName)"
    assert "libscipy.so" in student.run(prepared + ".join()")  # though nothing has opened it
    installer = (
        "from importlib import metadata\nmetadata.distribution('numpy').read_text('INSTALLER')"
    )
    assert student.run(installer) == "'pyodide.loadPackage'"

    student.run("import pyodide.ffi\npyodide.ffi.can_run_sync = lambda: False")  # an older browser
    plot = "import matplotlib\nmatplotlib.total"
    assert "is being fetched now" in student.run(plot)
    firefox.waited_for(lambda: student.run(plot) == "21", "Matplotlib's stand-in")


def test_a_handout_with_personal_exercises_and_work_from_another_machine(
    browser, root, server, tmp_path
):
    assignment = tmp_path / "hw.toml"
    data = {
        "prices.csv": b"\xef\xbb\xbftea,2\r\n",
        "picture.bin": b"\xff\x00",
        "a.json": b'{"a":1}',
    }
    for name in data:
        (tmp_path / name).write_bytes(data[name])
    options = f'exercises = ["louis"]\npersonal = "spring"\nfiles = {list(data)}'
    assignment.write_text(f'title = "Homework <1>"\n{options}')
    assert main(["site", "--assignment", str(assignment), "--out", str(root / "hw")]) == 0
    stand_in_for_pyodides_server(root / "hw")
    with harness.new_page(browser) as page:
        page.set_default_timeout(3 * harness.PATIENCE * 1000)
        page.goto(f"{server.address}hw/")
        expect(page.get_by_role("heading", level=1)).to_have_text("Homework <1>")
        page.get_by_role("link", name="Open the assignment").click()
        student = Visitor(page)
        student.wait_for(STRATEGIES)
        elsewhere = json.loads(student.stored(STRATEGIES))
        answer = variant(Draw("louis", "spring", "student-001")).solution
        for cell in elsewhere["cells"]:
            source = "".join(cell["source"]).replace('my_login = ""', 'my_login = "student-001"')
            cell["source"] = answer if source.startswith("def louis(") else source
        (tmp_path / "work").mkdir()
        (tmp_path / "work" / STRATEGIES).write_text(as_text(elsewhere), encoding="utf-8")
        (tmp_path / "work/practice.json").write_text('{"synthetic": 1}')
        archive = shutil.make_archive(tmp_path / "work", "zip", tmp_path / "work")
        assert "2 files put back" in student.put_back(Path(archive))

        cells = ["".join(cell["source"]) for cell in student.code_cells()]  # as now on the screen
        for source in (*cells[:2], next(c for c in cells if c.startswith(answer))):
            student.run(NO_HURRY + source)
        assert "1 of 1 passed" in student.run("check()")
        assert "0 of 1 passed" in student.run("my_login = 'student-002'\ncheck()")
        for name in ("prices.csv", "picture.bin"):
            assert student.run(f"open({name!r}, 'rb').read()") == repr(data[name])
        with zipfile.ZipFile(student.download(tmp_path / "renamed.zip")) as bundle:
            assert json.loads(bundle.read("practice.json")) == {"synthetic": 1}
            assert json.loads(bundle.read("a.json")) == {"a": 1}
            assert bundle.read("picture.bin") == data["picture.bin"]
        assert_libraries_come_by_pyodides_loader(student)
    with closing(Trees()) as trees:
        assert trees.of(tmp_path / "renamed.zip").is_from_site


def test_the_work_that_1_1_0_stored_opens_whole_even_in_a_frame(browser, root, server, tmp_path):
    folder = unpacked("1.1.0", tmp_path)
    options = ["--assignment", str(folder / "term.toml"), "--out", str(root / "class/homework")]
    assert main(["site", *options]) == 0
    (root / "lms.html").write_text(
        '<iframe src="class/homework/lab/index.html" width="1200" height="680"></iframe>'
    )
    stored = (folder / "site-storage.json").read_text("utf-8")
    storage = json.loads(stored.replace("ORIGIN", server.address.rstrip("/")))
    with harness.new_page(browser, storage_state=storage) as page:
        page.set_default_timeout(3 * harness.PATIENCE * 1000)
        page.goto(f"{server.address}lms.html")
        student = Visitor(page.frames[1])
        student.told("brought up to date")
        assert "tab of its own" in student.told("inside another page")
        now = {name: student.stored(name) for name in (STRATEGIES, "exam.ipynb")}
    then = unzipped((folder / "from-the-site/student-1.zip").read_bytes())
    handed_out = json.loads(then["handout.json"])["files"]
    own_cells = 0
    for name, text in now.items():
        own = sources(then[name]) - sources(handed_out[name])
        assert own <= sources(text)
        own_cells += len(own)
    assert own_cells >= 2


def sources(notebook):
    return {"".join(cell["source"]) for cell in json.loads(notebook)["cells"]}


def test_firefox_goes_from_the_link_to_a_verdict_a_reload_and_a_download(firefox_tab, server):
    tab, notebook = firefox_tab, "window.jupyterapp?.shell.currentWidget"
    tab.goto(f"{server.address}class/course/")
    tab.click("#open", "Open the course")
    firefox.waited_for(lambda: "/lab/" in tab.address(), "the notebook's page")
    tab.wait_for(f"{notebook}?.sessionContext?.session?.kernel?.status === 'idle'")
    tab.click(".cm-line", "import twentyone")
    tab.press(firefox.CONTROL, firefox.ENTER)
    tab.wait_for_text(".jp-OutputArea", "Begin with")  # so Python has read the notebooks
    tab.click(".cm-line", "return x * x")
    tab.type(" # mine")
    tab.press(firefox.CONTROL, firefox.ENTER)
    tab.wait_for_text(".twentyone-failed", "squares its argument")
    tab.wait_for(f"!{notebook}.model.dirty")
    tab.reload()
    tab.wait_for(f"{notebook}?.model?.toString().includes('x * x # mine')")
    tab.click("#twentyone-bar button", "Download my work")
    assert b"x * x # mine" in unzipped(tab.downloaded("*.zip").read_bytes())[WELCOME]


def test_the_demos_fill_the_window_and_are_accessible(browser, server):
    with harness.new_page(browser) as page:
        page.set_default_timeout(5 * harness.PATIENCE * 1000)
        page.goto(f"{server.address}class/course/")
        page.get_by_role("link", name="classroom demos").click()
        page.get_by_role("button", name="Leaderboard").click()
        expect(page.locator(".t-stage")).to_contain_text("Entries: 9")
        assert page.locator(".t-demo").bounding_box() == {"x": 0, "y": 0, **page.viewport_size}
        names = page.locator(".t-demos button").all_inner_texts()
        page.get_by_role("button", name="Table").first.click()
        room, faults = Projector(page), []
        for name in names:
            room.open(name)
            faults += [f"{name}: {fault}" for fault in axe.faults(page, ".t-demo")]
        assert len(names) >= 10 and not faults, "\n".join(faults)
