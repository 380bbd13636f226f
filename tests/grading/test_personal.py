"""Whose variant a synthetic student is graded on, by `grade` and by Gradescope."""

import json
from pathlib import Path

import pytest

from tests.grading.classroom import CANVAS_ROSTER, grade, looks, notebook, scores, write
from twentyone.checking.personal.drawing import draws_for, variant
from twentyone.checking.personal.variants import Draw
from twentyone.cli import main
from twentyone.grading.assignment import Assignment
from twentyone.grading.collect.students import collect
from twentyone.grading.personal import Borrowed, Logins, named_in
from twentyone.grading.score.cache import Cache
from twentyone.grading.score.enrolment import Enrolment
from twentyone.grading.types import File, Settings, Workers
from twentyone.publishing import gradescope

HOMEWORK = 'exercises = ["louis"]\npersonal = "Spring"\n'


def work(names, solves=None, text="Spring"):
    """A notebook that names one login, and has the right answer for that one or for another."""
    first = f'chapter("02_strategies", exercises=["louis"], personal="{text}")'
    answer = variant(Draw("louis", text, solves or names)).solution
    return notebook(first, f'my_login = "{names}"', answer)


@pytest.fixture
def graded(tmp_path):
    def run(files, *options, homework=HOMEWORK):
        write(tmp_path, {"hw.toml": homework, "roster.csv": CANVAS_ROSTER})
        options = ("--assignment", tmp_path / "hw.toml", *options)
        results = grade(write(tmp_path / "in", files), tmp_path / "out", *options)
        return scores(results), looks(tmp_path / "out")

    return run


def test_each_student_is_graded_on_their_own_variant(graded):
    files = {
        "ann": work(" Ann@Example.org", solves="ann"),
        "copier": work("ann"),
        "disguised": work("disguised", solves="ann"),
        "deleted": work("", solves="deleted"),
        "lastyear": work("lastyear", text="Autumn"),
        "robert": work("robret"),
        "roberta": work("robrta", solves="roberta"),
        "zed": work("robret"),
    }
    points, flags = graded({f"{who}/02.ipynb": text for who, text in files.items()}, "--jobs", 2)
    assert [who for who in files if points[who] == 2] == ["ann", "deleted", "robert", "roberta"]
    assert set(points.values()) == {0, 2}
    assert flags.keys() == {"copier", "lastyear", "robert", "roberta", "zed"}
    assert "`ann`, which seems to be somebody else's. It was graded on `copier`" in flags["copier"]
    assert "graded on `zed`" in flags["zed"]
    assert "costs nothing" in flags["robert"]
    assert "another handout, with the text `Autumn`" in flags["lastyear"]


def test_the_same_file_is_never_given_another_students_result(graded):
    assert graded({"ann/02.ipynb": work("ann")})[0] == {"ann": 2}
    assert graded({"bob/02.ipynb": work("ann")})[0] == {"ann": 2, "bob": 0}
    assert graded({}, homework=HOMEWORK.replace("Spring", "Make-up"))[0] == {"ann": 0, "bob": 0}


def test_the_roster_gives_the_login_and_knows_absent_classmates(graded, tmp_path):
    files = {
        "doejane_4021_1_02_strategies.ipynb": work("jdoe"),
        "doejane_4022_2_02_strategies.ipynb": work("aroe"),
    }
    points, flags = graded(files, "--roster", tmp_path / "roster.csv")
    assert list(points.values()) == [2, 0]
    assert ["graded on `jdoe2`" in flag for flag in flags.values()] == [True]


def test_a_login_that_cannot_be_known_is_flagged(graded):
    points, flags = graded({"Ann Lee/02.ipynb": work("alee"), "Bo Li/02.ipynb": work("", "bli")})
    assert points == {"Ann Lee": 2, "Bo Li": 0}
    assert "own is not known" in flags["Ann Lee"]
    assert "until the instructor gives the login" in flags["Bo Li"]


def test_an_override_gives_the_login(graded, tmp_path):
    write(tmp_path, {"rows.csv": "student,exercise,score\nBo Li,login,bli\n"})
    files = {"Bo Li/02.ipynb": work("", "bli"), "ann/02.ipynb": work("ann")}
    assert graded(files, "--overrides", tmp_path / "rows.csv") == ({"Bo Li": 2, "ann": 2}, {})


def test_partners_may_use_either_login(graded):
    files = {"ann/02.ipynb": work("bob"), "cy/02.ipynb": work("cy")}
    result = graded(files, homework=HOMEWORK + 'partners = [["ann", "bob"]]')
    assert result == ({"ann": 2, "bob": 2, "cy": 2}, {})


def test_grading_personal_work_as_public_is_warned_of(graded, capsys):
    graded({"ann/02.ipynb": work("ann")}, homework='exercises = ["louis"]')
    assert "from a personal handout" in "".join(capsys.readouterr())


def test_an_answer_is_traced_to_the_variant_that_it_is_right_for(tmp_path):
    files = {"ann": work("ann"), "bob": work("bob", "ann"), "cy": work("cy", "nobody")}
    settings = Settings(("louis",), draws=draws_for("Spring", among=["louis"]))
    write(tmp_path / "in", {f"{who}/02.ipynb": text for who, text in files.items()})
    with collect([tmp_path / "in"]) as found:
        logins = Logins(settings, Enrolment(found.submissions, None, Assignment(), [], Path()))
        cache = Cache(tmp_path / "out", settings, Workers(jobs=1))
        cache.run(found.submissions)
        results = [(each.student, cache.result(each)) for each in found.submissions]
    assert list(logins.borrowed(results)) == [Borrowed("bob", "louis", "ann", "ann")]


@pytest.mark.parametrize(
    ("line", "login"),
    [
        ("my_login='JDoe '  # me", "jdoe"),
        ("my_login = 4021", "4021"),
        ("my_login = jdoe", ""),
        ('my_login: str = "idda"', "idda"),
        (r'my_login = "UNI\\gus"', "uni\\gus"),
        ('my_login = """jdoe"""', "jdoe"),
        ('my_login = "j" + "doe"', "jdoe"),
        ('first = "J"\nname, my_login = "Jane", f"{first}doe"', "jdoe"),
        ('my_login = "jdoe2"\nmy_login = my_login[:-1]', "jdoe"),
        ('my_login = ""\ndef me():\n    global my_login\n    my_login = "jdoe"\nme()', "jdoe"),
    ],
)
def test_a_login_is_read_as_people_type_it(line, login):
    typed = work("x").replace(json.dumps('my_login = "x"'), json.dumps(line))
    files = [File("a.ipynb", typed.encode("utf-16")), File("clean.ipynb", work("", "x").encode())]
    assert named_in(files) == {"louis": Draw("louis", "Spring", login)}


@pytest.mark.parametrize(
    ("emails", "names", "score", "words"),
    [
        (["JDoe@example.org"], "jdoe", 2, ""),
        (["jdoe@example.org", "zm@example.org"], "zm", 2, ""),
        (["jdoe@example.org"], "jdeo", 2, "costs nothing"),
        (["jdoe@example.org"], "zm", 0, "graded on `jdoe`"),
        (["s0012@example.org"], "s0013", 0, "graded on `s0012`"),
        (None, "jdoe", 2, "own is not known"),
    ],
)
def test_gradescope_takes_the_login_from_its_metadata(tmp_path, emails, names, score, words):
    plan = {"exercises": ["louis"], "personal": "Spring", "points": {}, "exercise_files": []}
    write(tmp_path, {"source/assignment.json": json.dumps(plan), "submission/a.ipynb": work(names)})
    if emails:
        users = [{"email": email} for email in emails]
        write(tmp_path, {"submission_metadata.json": json.dumps({"users": users})})
    results = gradescope.grade(tmp_path)
    assert results["score"] == score
    assert words in results["output"]
    assert bool(words) == bool(results["output"])


@pytest.mark.parametrize(
    ("homework", "words"),
    [
        ("personal = true", "any text in quotes"),
        ('personal = " "', "any text in quotes"),
        ('personal = "x"\nexercises = ["stop_at"]', "none of its exercises can be"),
    ],
)
def test_a_text_that_would_do_nothing_is_refused(tmp_path, capsys, homework, words):
    write(tmp_path, {"hw.toml": homework})
    assert main(["release", "--assignment", f"{tmp_path}/hw.toml", "--out", f"{tmp_path}/out"])
    assert words in capsys.readouterr().err
