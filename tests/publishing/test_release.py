"""A handout: all that students get, and no more."""

import json
import shutil
from pathlib import Path

import pytest

from tests.browser.harness import write_notebook
from twentyone.cli import main
from twentyone.publishing.progress import standings
from twentyone.support.notebooks import names_bound, source_of
from twentyone.support.shipped import worked_notebook

OWN = """
from twentyone import hand_total
from twentyone.exercises import Exercise, Mistake

def secret_least(cards):  # a secret remark
    return min(cards)

SECRET_CASES = [(([98765, 98766],), 98765)]

Exercise("least", asks="The least.", cases=[(([3, 2],), secret_least([3, 2]))],
         hidden=SECRET_CASES, forbid=["min"], right=[{"secret": "secret"}])
Exercise("timid", asks="Timid.", strategy=lambda secret, up: hand_total(secret) < 12)
"""
LEAST = "def least(cards):\n    # BEGIN SOLUTION\n    return sorted(cards)[0]\n    # END SOLUTION"
LONG = "return sorted(list(cards), reverse=True)[len(cards) - 1]"
TIMID = "timid = lambda secret, up: hand_total(secret) < 12  # SOLUTION"
FIRST = "from twentyone import *\nimport extra\nchapter('exam')"
EXAM = 'notebooks = ["exam.ipynb"]\nexercise_files = ["extra.py"]'


@pytest.fixture
def release(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(toml=EXAM, own=OWN, least=LEAST, more=()):
        Path("hw.toml").write_text(toml)
        Path("extra.py").write_text(own)
        write_notebook(Path("exam.ipynb"), FIRST, least, *more, TIMID, "check()")
        return main(["release", "--assignment", "hw.toml", "--out", "out"])

    return run


def answer(path, name, source):
    notebook = json.loads(Path(path).read_text("utf-8"))
    next(c for c in notebook["cells"] if name in names_bound(source_of(c)))["source"] = source
    Path(path).write_text(json.dumps(notebook))


def test_an_exam_keeps_its_secrets_from_handout_to_feedback(release, capsys):
    assert release() == 0
    files = {path.name: path.read_text("utf-8") for path in Path("out").iterdir()}
    assert files.keys() == {"exam.ipynb", "extra.py", "handout.json"}
    assert not any(word in text.lower() for text in files.values() for word in ("secret", "9876"))

    shutil.copytree("out", "class/synthetic")
    answer("class/synthetic/exam.ipynb", "least", "def least(cards): return cards[-1]")
    answer("class/synthetic/exam.ipynb", "timid", "def timid(h, u): return hand_total(h) <= 11")
    assert main(["check", "class/synthetic/exam.ipynb"]) == 0
    assert "Hidden cases remain for `least`" in capsys.readouterr().out
    assert main(["grade", "class", "--assignment", "hw.toml", "--out", "graded"]) == 0
    [graded] = json.loads(Path("graded/results.json").read_bytes())["submissions"]
    assert {n: e["status"] for n, e in graded["exercises"].items()} == {
        "least": "failed",
        "timid": "passed",
    }
    assert "9876" not in Path("graded", graded["feedback"]).read_text("utf-8")


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"least": LEAST.replace("[0]", "[1]")}, "The worked `least` does not pass"),
        ({"least": "def least(cards): return sorted(cards)[0]"}, "would already earn points"),
        (
            {
                "own": OWN.replace(
                    "right=",
                    "mistakes=[Mistake('m', 's', like=lambda c: -secret_least(c))], right=",
                )
                .replace("min(c", "sorted(c")
                .replace("(cards)\n", "(cards)[0]\n")
            },
            "a right answer to `least`",
        ),
        (
            {"own": OWN.replace("98765)]", "98766)]")},
            "fails a hidden case. Correct the worked answer or the case.\n"
            "`least([98765, 98766])` gives `98765`; it should give `98766`.",
        ),
        (
            {"least": LEAST + "\n\nassert least([98765, 98766]) == 98765"},
            "exam.ipynb: students would read a hidden case of `least`",
        ),
        (
            {
                "own": OWN.replace("=SECRET_CASES", '=">>> least([7, 8])\\n7"'),
                "least": LEAST.replace(":\n", ':\n    """\n    >>> least([7,8])\n    7\n    """\n'),
            },
            "exam.ipynb: students would read a hidden case of `least`",
        ),
        (
            {
                "own": OWN.replace("right=", f"hints={LONG!r}, right="),
                "least": LEAST.replace("return sorted(cards)[0]", LONG),
            },
            "extra.py: students would read the worked answer to `least`",
        ),
        ({"toml": 'notebooks = ["exam.ipynb"]'}, 'exercise_files = ["extra.py"]'),
        ({"toml": 'notebooks = ["02_strategies", "exam.ipynb"]'}, "exam.ipynb imports extra.py"),
        ({"toml": 'title = "Nothing"'}, "Say what to hand out"),
        ({"toml": 'notebooks = ["nowhere.ipynb"]'}, "no worked notebook nowhere.ipynb"),
        ({"toml": 'exercises = ["least"]\nexercise_files = ["extra.py"]'}, "no notebook defines"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_nothing_is_written_unless_all_is_well(release, capsys, change, complaint):
    assert release(**change) == 2
    assert complaint in capsys.readouterr().err
    assert not Path("out").exists()


@pytest.mark.parametrize(
    "cell",
    [
        "# HIDDEN\nfrom extra import SECRET_KEY, secret_least",
        "### BEGIN HIDDEN TESTS\nassert extra.SECRET_KEY\n### END HIDDEN TESTS",
    ],
)
def test_what_only_the_staffs_code_takes_from_the_exercise_file_stays_behind(release, cell, capsys):
    own = OWN + "SECRET_KEY = 'b, a, d'\nGIVEN = 'for all'\n"
    assert release(own=own, more=["print(extra.GIVEN)", cell]) == 0
    shipped = Path("out/extra.py").read_text("utf-8")
    assert "for all" in shipped and "secret" not in shipped.lower()
    assert "since your notebook uses them: GIVEN." in capsys.readouterr().out


@pytest.mark.parametrize(
    "line",
    [
        '"""A secret."""',
        "SECRET_CASES.append((([hand_total and 98767],), 98767))",
        "SECRET_CASES += [(([hand_total and 98767],), 98767)]",
        "print(SECRET_CASES, secret_least([1]))",
    ],
)
def test_what_only_touches_the_secrets_is_left_out_with_them(release, line):
    assert release(own=OWN.replace('Exercise("least"', f'{line}\nExercise("least"')) == 0
    copy = Path("out/extra.py").read_text("utf-8").lower()
    assert "secret" not in copy and "9876" not in copy


SHOP = """
from twentyone.exercises import Exercise as Ex

ROWS = [line.split(",") for line in open("prices.csv", encoding="cp1252")]
Ex("shuffle", asks="The price.", cases=[(name, int(price)) for name, price in ROWS])
"""
PRICE = """def shuffle(name):
    # BEGIN SOLUTION
    return int(dict(line.split(",") for line in open("prices.csv", encoding="cp1252"))[name])
    # END SOLUTION"""
WITH_DATA = 'notebooks = ["exam.ipynb"]\nexercise_files = ["extra.py"]\nfiles = ["data/prices.csv"]'


def test_a_data_file_reaches_the_handout_and_the_students_own_checks(release, capsys):
    prices = b"caf\xe9,3\r\ntea,2\r\n"
    Path("data").mkdir()
    Path("data/prices.csv").write_bytes(prices)
    assert release(own=SHOP, least=PRICE) == 2
    assert 'files = ["prices.csv"]' in capsys.readouterr().err
    assert release(WITH_DATA, SHOP, PRICE) == release(WITH_DATA, SHOP, PRICE) == 0
    assert "extra.py holds no function of yours" in capsys.readouterr().out
    Path("out/prices.csv").unlink()
    assert main(["start", "out", "--copy-only"]) == 0
    assert Path("out/prices.csv").read_bytes() == prices
    answer("out/exam.ipynb", "shuffle", PRICE)
    assert [each.tally for each in standings(Path("out"))] == ["1 of 1 passed"]
    assert main(["check", "out/exam.ipynb"]) == 0


@pytest.mark.parametrize("chapter", ['exercises = ["5"]', 'notebooks = ["05_shuffles"]'])
def test_an_own_exercise_cannot_take_a_name_from_a_chapter_that_is_assigned(
    release, capsys, chapter
):
    own = OWN.replace('"timid"', '"shuffle"')
    assert release(f'{chapter}\nexercise_files = ["extra.py"]', own) == 2
    assert "exercise shuffle, in chapter 5, which is assigned too" in capsys.readouterr().err


def test_a_stray_file_is_not_handed_out(release, capsys):
    Path("out").mkdir()
    Path("out/key.txt").write_text("mine")
    assert release('exercises = ["1"]') == 2
    assert "key.txt is not for students" in capsys.readouterr().err


def test_students_commands_follow_an_edited_chapter(release, capsys):
    chapter = json.loads(worked_notebook("03_combinators").read_bytes())
    chapter["cells"] = [c for c in chapter["cells"] if "majority" not in source_of(c)]
    chapter["cells"][0]["source"] = "# Our own title"
    Path("03_combinators.ipynb").write_text(json.dumps(chapter))
    assert release('notebooks = ["03_combinators.ipynb"]') == 0
    assert main(["start", "out", "--copy-only", "--clean", "3"]) == 0
    names = {path.name for path in Path("out").glob("*.ipynb")}
    assert names == {"03_combinators.ipynb", "03_combinators_clean.ipynb"}
    assert "Our own title" in Path("out/03_combinators_clean.ipynb").read_text("utf-8")
    capsys.readouterr()
    main(["check", "out/03_combinators.ipynb"])
    assert "0 of 4 passed" in capsys.readouterr().out

    shutil.copytree("out", "mine")
    Path("out/03_combinators_clean.ipynb").unlink()
    answer("mine/03_combinators.ipynb", "both", "def both(a, b): return 'my work'")
    chapter["cells"][0]["source"] = "# A better title"
    Path("03_combinators.ipynb").write_text(json.dumps(chapter))
    assert release('notebooks = ["03_combinators.ipynb"]') == 0
    assert main(["update", "mine"]) == 0
    assert "Add --from" in capsys.readouterr().out
    assert main(["update", "mine", "--from", shutil.make_archive("new", "zip", ".", "out")]) == 0
    assert "Restart Kernel" in capsys.readouterr().out  # Python keeps the old exercise file
    updated = Path("mine/03_combinators.ipynb").read_text("utf-8")
    assert "A better title" in updated
    assert "my work" in updated


def test_a_key_serves_as_the_worked_notebook_to_edit(release):
    assert main(["release", "--exercises", "stop_at", "--key", "me", "--out", "worked"]) == 0
    assert release('notebooks = ["worked/02_strategies.ipynb"]') == 0
    again = Path("out/02_strategies.ipynb").read_text("utf-8")
    assert again.count("except ModuleNotFoundError") == 1
    assert '\\"louis\\"]' in again
