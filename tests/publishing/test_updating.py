"""`twentyone update` brings corrections in, and loses nothing of the student's."""

import json
import zipfile
from collections import Counter
from copy import deepcopy
from pathlib import Path

import nbformat
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from twentyone.cli import main
from twentyone.publishing.progress import standings
from twentyone.publishing.start import update
from twentyone.publishing.updating import merged
from twentyone.support.edition import Edition, course_edition
from twentyone.support.notebooks import as_text, source_of
from twentyone.support.released import earlier_releases
from twentyone.support.stamps import hash_of, stamp


def cell(name, source, kind="code"):
    more = {"outputs": [], "execution_count": None} if kind == "code" else {}
    return {"id": name, "cell_type": kind, "source": source, "metadata": {}, **more}


def edition(**sources):
    cells = [cell(name, source) for name, source in sources.items()]
    return stamp({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 5})


def sources(notebook):
    return [source_of(each) for each in notebook["cells"]]


def test_what_is_corrected_added_removed_and_kept():
    started = edition(a="intro", b="f = ...", c="wrong", d="gone", e="deleted", f="end")
    started["cells"][1]["source"] = "f = 1"
    started["cells"][4] = cell("mine", "my notes")
    new = edition(a="intro", b="f = ...  # better", x="new", c="right", e="deleted!", f="end")
    result = merged(started, new)
    assert sources(result.notebook) == ["intro", "f = 1", "new", "right", "my notes", "end"]
    assert (result.changes, result.kept) == ({"added": 1, "corrected": 1, "removed": 1}, [2])


def test_a_new_blank_never_covers_an_answer():
    started = edition(a="f = ...")
    started["cells"][0]["source"] = "f = 1"
    assert sources(merged(started, edition(renamed="f = ...")).notebook) == ["f = 1"]


def test_cells_are_known_by_their_text_when_an_editor_has_lost_their_ids():
    started = edition(a="wrong", b="f = ...", c="end")
    started["cells"][1]["source"] = "f = 1"
    for each in started["cells"]:
        del each["id"]
    result = merged(started, edition(a="right", b="f = ...", c="end")).notebook
    assert sources(result) == ["right", "f = 1", "end"]
    nbformat.validate(result)


editions = st.dictionaries(st.sampled_from("abcdefg"), st.sampled_from(["x", "y", "f = ..."]))
edits = st.lists(
    st.tuples(
        st.sampled_from(["change", "add", "copy", "delete", "move", "no id"]),
        *[st.integers(0, 9)] * 2,
    )
)


@settings(max_examples=300)
@given(editions, editions, editions, edits)
def test_no_text_of_the_students_is_ever_lost(first, second, third, edits):
    notebook = edition(**first)
    cells = notebook["cells"]
    for number, (what, here, there) in enumerate(edits):
        if what == "add" or not cells:
            cells.insert(here, cell(f"own{number}", f"mine {number}"))
        elif what == "change":
            cells[here % len(cells)]["source"] = f"f = mine {number}"
        elif what == "no id":
            cells[here % len(cells)].pop("id", None)
        elif what == "copy":
            cells.insert(there, deepcopy(cells[here % len(cells)]))
        elif (taken := cells.pop(here % len(cells))) and what == "move":
            cells.insert(there, taken)
    own = [text for text in sources(notebook) if "mine" in text]
    for new in (second, third):
        notebook = merged(notebook, edition(**new)).notebook
        assert [text for text in sources(notebook) if "mine" in text] == own
        assert max(Counter(each["id"] for each in notebook["cells"]).values(), default=1) == 1


@given(editions, editions)
def test_an_untouched_notebook_becomes_the_new_edition(first, second):
    assert merged(edition(**first), edition(**second)).notebook == edition(**second)


def test_a_folder_is_updated_once_with_backups(tmp_path):
    first = edition(a='chapter("exam")', b="wrong")
    (tmp_path / "renamed.ipynb").write_text(as_text(first))
    (tmp_path / "broken.ipynb").write_text("{")
    (tmp_path / "extra.py").write_text("changed")
    new = edition(a='chapter("exam")', b="right")
    files = {"exam.ipynb": as_text(new), "more.ipynb": as_text(edition()), "extra.py": "new"}
    said = "\n".join(update(tmp_path, Edition(files, "Exam")))
    assert "renamed.ipynb: 1 cell corrected" in said
    assert "broken.ipynb was left as it is" in said
    assert sources(json.loads((tmp_path / "renamed.ipynb").read_text()))[1] == "right"
    assert {path.read_text() for path in tmp_path.glob(".backups/*")} == {as_text(first), "changed"}
    assert {path.stem for path in tmp_path.glob("*.ipynb")} == {"renamed", "broken", "more"}
    assert len(list(update(tmp_path, Edition(files, "Exam")))) == 1  # the broken one again


@pytest.mark.parametrize(
    "record", ["", "[]", '{"format": 1, "title": "x", "files": {"../out.py": ""}}']
)
def test_what_is_no_handout_is_refused(tmp_path, capsys, record):
    (tmp_path / "a.ipynb").write_text("")
    (tmp_path / "record").write_text(record)
    assert main(["update", str(tmp_path), "--from", str(tmp_path / "record")]) == 2
    assert "Get the handout from your instructor again" in capsys.readouterr().err


def test_a_corrected_picture_is_brought():
    started, new = edition(a="![](attachment:p.png)"), edition(a="![](attachment:p.png)")
    started["cells"][0]["attachments"] = {"p.png": {"image/png": ["AAAA\n", "BBBB"]}}
    new["cells"][0]["attachments"] = {"p.png": {"image/png": "AAAABBBB"}}
    assert not merged(started, new).changes
    new["cells"][0]["attachments"] = {"p.png": {"image/png": "CCCC"}}
    assert merged(started, new).notebook["cells"] == new["cells"]


def test_new_code_is_left_out_only_for_a_name_of_the_students_own_and_that_is_said():
    started = edition(a="hand = 1", b="end")
    started["cells"][0]["source"] = "hand = 2"
    started["cells"].append(cell("mine", "deck = 3"))
    result = merged(started, edition(a="hand = 1", x="hand = 4", y="deck = 5", b="deck = 6"))
    assert sources(result.notebook) == ["hand = 2", "hand = 4", "end", "deck = 3"]
    assert result.clashes == ["deck"]


def as_colab_saves(notebook):
    """With its own ids, without our note, and without blank space at the end of a cell."""
    for number, each in enumerate(notebook["cells"]):
        del each["id"]
        each.update(metadata={"id": f"colab{number}"}, source=source_of(each).rstrip())
    return notebook | {"metadata": {"colab": {}}, "nbformat_minor": 0}


def test_after_colab_a_correction_is_made_or_named():
    earlier = edition(a="wrong\n", b="print(1)", c="f = ...", d="end")
    started = deepcopy(earlier)
    started["cells"][1]["source"] = "print(2)"
    started["cells"][2]["source"] = "f = 1"
    new = edition(a="right", b="print(3)", x="step = ...", c="f = ...", d="end")
    result = merged(as_colab_saves(started), new, earlier)
    assert sources(result.notebook) == ["right", "print(2)", "step = ...", "f = 1", "end"]
    assert result.kept == [2]


def with_heading(options, **more):
    return as_text(edition(a=f'chapter("02_strategies", {options})', **more))


PUBLIC, PERSONAL = 'version="1.2.0"', 'version="1.2.0", exercises=["louis"], personal="Spring"'


@pytest.mark.parametrize(
    ("theirs", "folders_title", "ours", "title", "said"),
    [
        (PERSONAL, "", PUBLIC, "", "from your instructor's handout"),
        (PUBLIC, "", PERSONAL, "HW", "not from this handout"),
        (PERSONAL, "", PERSONAL.replace("Spring", "Fall"), "HW", "from another handout"),
        (PERSONAL, "HW", PERSONAL.replace("louis", "stop_at"), "HW", "from another handout"),
        ('version="9.0.0"', "", PUBLIC, "", "release 9.0.0, which is newer"),
        ('version="1.1.0"', "", PUBLIC, "", "your instructor's own edition"),
        (PERSONAL, "HW", PERSONAL.replace("Spring", "Fall"), "HW", "2 cells corrected"),
        (PERSONAL, "", PERSONAL.replace('["', '["step", "'), "HW", "2 cells corrected"),
    ],
)
def test_one_edition_never_becomes_another(tmp_path, theirs, folders_title, ours, title, said):
    name, before, new = (
        "02_strategies.ipynb",
        with_heading(theirs, b="1"),
        with_heading(ours, b="2"),
    )
    for file, text in ({name: before} | Edition({name: before}, folders_title).record).items():
        (tmp_path / file).write_text(text)
    for _ in range(2):
        words = " ".join(update(tmp_path, Edition({name: new}, title)))
        assert said in words
        if "corrected" in said:
            return
    held = sorted(path.read_text() for path in tmp_path.glob("*.ipynb"))
    assert (tmp_path / name).read_text() == before
    assert held == sorted([before, new] if title else [before])


def test_a_read_only_file_and_a_merge_conflict_are_left_and_named(tmp_path):
    before = as_text(edition(a='chapter("exam")', b="wrong"))
    (tmp_path / "exam.ipynb").write_text(before)
    (tmp_path / "exam.ipynb").chmod(0o444)
    (tmp_path / "pulled.ipynb").write_text(before.replace("\n", "\n<<<<<<< HEAD\n", 1))
    new = as_text(edition(a='chapter("exam")', b="right"))
    said = " ".join(update(tmp_path, Edition({"exam.ipynb": new})))
    assert "exam.ipynb is read-only" in said and "Git merge conflict" in said
    assert (tmp_path / "exam.ipynb").read_text() == before


def test_a_data_file_is_corrected_and_a_students_change_to_it_is_kept(tmp_path):
    def handout(content):
        return Edition({}, "HW", {"prices.bin": content})

    assert list(update(tmp_path, handout(b"\xff1"))) == ["prices.bin is new."]
    assert list(update(tmp_path, handout(b"\xff2"))) == ["prices.bin was corrected."]
    (tmp_path / "prices.bin").write_bytes(b"mine")
    list(update(tmp_path, handout(b"\xff3")))
    assert (tmp_path / "prices.bin").read_bytes() == b"\xff3"
    assert [path.read_bytes() for path in tmp_path.glob(".backups/*")] == [b"mine"]


def half_done(release, folder):
    with zipfile.ZipFile(Path(__file__).parents[1] / f"release/stored-{release}.zip") as stored:
        stored.extractall(folder, [name for name in stored.namelist() if "course/half" in name])
    return folder / "course/half"


@pytest.mark.parametrize("release", ["1.0.0", "1.1.0"])
@pytest.mark.parametrize("editor", [deepcopy, as_colab_saves], ids=["Jupyter", "Colab"])
def test_every_new_cell_comes_to_its_place_in_a_started_chapter(tmp_path, release, editor):
    for path in half_done(release, tmp_path).glob("*.ipynb"):
        started = json.loads(path.read_bytes())
        new = json.loads(course_edition().files[path.name])
        handed_out = earlier_releases()[release][path.stem]
        answers = [c for c in started["cells"] if hash_of(c) != handed_out.get(c["id"])]
        texts = {c["id"]: source_of(c).rstrip() for c in (*new["cells"], *answers)}
        result = merged(editor(started), new)
        nbformat.validate(result.notebook)
        assert not result.clashes, path.name
        assert [text.rstrip() for text in sources(result.notebook)] == [*texts.values()], path.name


def test_a_finished_chapter_stays_finished_when_update_brings_it_steps(tmp_path):
    name = "03_combinators.ipynb"
    with zipfile.ZipFile(Path(__file__).parents[1] / "release/stored-1.1.0.zip") as stored:
        (tmp_path / name).write_bytes(stored.read(f"course/worked/{name}"))
    list(update(tmp_path, Edition({name: course_edition().files[name]})))
    assert "def with_a_limit" in (tmp_path / name).read_text("utf-8")
    [chapter] = standings(tmp_path)
    assert (chapter.tally, chapter.is_done, chapter.to_do) == ("5 of 5 passed", True, {})


def test_notebooks_of_the_first_release_earn_the_same_after_an_update(tmp_path):
    folder = half_done("1.0.0", tmp_path)
    before = standings(folder)
    assert main(["update", str(folder)]) == 0
    passed = {v.name for each in standings(folder) for v in each.verdicts if v.passed}
    assert passed == {v.name for each in before for v in each.verdicts if v.passed} != set()
