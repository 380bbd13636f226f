"""The worked evaluators of chapters 12 and 13, and the Scheme that their prose shows."""

import json
import re
from fractions import Fraction
from functools import cache

import pytest

from tests.chapters.worked import SOLUTIONS
from tests.scheme.programs import STRATEGIES
from twentyone import scheme
from twentyone.chapters.ch14_project.tools import evaluator_from
from twentyone.checking.catalogue import course
from twentyone.scheme.invented import Invented


def cells(name, kind):
    found = json.loads((SOLUTIONS / f"{name}.ipynb").read_bytes())["cells"]
    return ["".join(cell["source"]) for cell in found if cell["cell_type"] == kind]


@cache
def notebook(name):
    """Its names, after every cell but those that wait for a check."""
    names = {}
    for source in cells(name, "code"):
        exec(source, names)
        names |= dict.fromkeys(["check", "check_saved", "practice", "predict", "ready"], ignored)
    return names


def ignored(*arguments):
    return False


@pytest.fixture(autouse=True)
def no_session(monkeypatch):
    monkeypatch.setattr("twentyone.checking.session.chapter", ignored)


def blocks(name):
    return re.findall(r"```scheme\n(.*?)```", "\n".join(cells(name, "markdown")), re.DOTALL)


def test_the_game_beside_the_python_is_the_librarys():
    [shown] = [text for text in blocks("12_scheme") if "define (twenty-one" in text]
    assert scheme.read(shown) == scheme.read(scheme.GAME)


def test_the_rewritings_in_the_prose_are_the_worked_ones():
    names, texts = notebook("12_scheme"), blocks("12_scheme")
    for keyword, rewrite in ("(let", names["let_to_call"]), ("(cond", names["cond_to_if"]):
        [(before, after)] = [scheme.read(text) for text in texts if text.startswith(keyword)]
        assert rewrite(before[1:]) == after


@pytest.mark.parametrize(
    ("chapter", "start", "prediction"),
    [
        ("12_scheme", "(define limit", "limit_in_scheme"),
        ("12_scheme", "(define x", "let_in_parallel"),
    ],
)
def test_a_prediction_is_what_the_worked_evaluator_gives(chapter, start, prediction):
    [text] = [text for text in blocks(chapter) if text.startswith(start)]
    assert notebook(chapter)["run_scheme"](text) == course().predictions[prediction].happens()


def test_the_worked_lazy_evaluator_calls_the_spy_as_often_as_predicted():
    names, seen = notebook("12_scheme"), []
    [text] = [text for text in blocks("12_scheme") if "(spy" in text]
    definition, call = scheme.read(text)
    frame = names["Frame"]({"spy": lambda n: seen.append(n) or n}, names["global_frame"]())
    names["scheme_eval"](definition, frame)
    assert names["lazy_eval"](call, frame) == 10
    assert len(seen) == course().predictions["lazy_spies"].happens()


@pytest.mark.parametrize(
    "text",
    [
        "(let* ((a (random 3)) (b (+ a (random 2)))) (require (not (= b 1))) (- a b 1))",
        "(define (f x) (if (equal? x 1) 5 6)) (+ (f (if (= (random 3) 0) #t 1)) (f #t))",
        "(let ((n (random 4))) (cond ((= n 0) 'none) ((and (> n 1) (odd? n)) 3) (else 7 8)))",
        "(or (and (= (random 2) 0) (random 2)) (list-ref '(4 5 6) (random 3)))",
        "(let ((n (- (random 9) 4))) (+ (* 10 (quotient n 3)) (remainder n 3) (abs n) (- n)))",
        "(define (f) (define a 2) (begin (random 2) (caddr (list 1 a (random a))))) (max (f) (f))",
        "(if (null? (cdr (cons 1 '()))) (car '(a . b)) (cadr '(1 2)))",
        scheme.GAME + STRATEGIES + "(hand-total (play-hand louis (make-new-hand (deal)) 7))",
    ],
)
def test_the_worked_chances_are_the_librarys(text):
    assert notebook("13_chances")["exact_chances"](text) == scheme.chances(text)


def test_the_project_uses_the_students_evaluator_only_if_it_works(tmp_path, capsys):
    own = evaluator_from(str(SOLUTIONS / "13_chances.ipynb"))
    assert own is not scheme.chances
    assert own("(random 2)") == {0: Fraction(1, 2), 1: Fraction(1, 2)}
    worked = (SOLUTIONS / "13_chances.ipynb").read_text(encoding="utf-8")
    (tmp_path / "wrong.ipynb").write_text(worked.replace("chance * further", "further"), "utf-8")
    (tmp_path / "damaged.ipynb").write_text(worked[:500], "utf-8")
    blank = SOLUTIONS.parent / "notebooks" / "13_chances.ipynb"
    for path in blank, *(tmp_path / f"{name}.ipynb" for name in ("wrong", "damaged", "absent")):
        capsys.readouterr()
        assert evaluator_from(str(path)) is scheme.chances
        assert "the course's" in capsys.readouterr().out


def test_the_figures_of_the_worked_tuning():
    names = notebook("14_project")
    [answer] = [text for text in cells("14_project", "markdown") if "`project_tuning`" in text]
    found = []
    for limit, largest in (16, 4), (17, 4), (18, 4), (18, 6):
        rules = names["project_rules"].replace("house-limit 18", f"house-limit {limit}")
        rules = rules.replace("small-card 6", f"small-card {largest}")
        found.append(f"{Invented(names['project_cards'], rules).best_chance:.2%}")
    assert re.findall(r"[\d.]+%", answer) == found
