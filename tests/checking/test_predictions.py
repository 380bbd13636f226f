import ast
import json

import pytest

from tests.chapters.worked import SOLUTIONS
from tests.checking.tools import run
from twentyone.checking import session
from twentyone.checking.catalogue import course
from twentyone.checking.predictions import Prediction, predictions_in, reveal
from twentyone.support.notebooks import code_of

THIRD = Prediction("third", happens=lambda: 1 / 3, why="Why.", guesses={0.5: "Half?"}, within=0.02)


@pytest.mark.parametrize(
    ("guess", "said"),
    [
        (0.34, "Well predicted. It is `0.3333`, and `0.34` is close. Why."),
        (33, "Well predicted. It is `0.3333`, and 33 % is close. Why."),
        (0.51, "You predicted `0.51`. Half? The answer is `0.3333`. Why."),
        ([], "You predicted `[]`. The answer is `0.3333`. Why."),
    ],
)
def test_a_guess_is_answered(guess, said):
    assert reveal(THIRD, guess) == said


def test_nothing_is_shown_before_the_guess(capsys, monkeypatch):
    monkeypatch.setattr(session, "SESSION", session.Session())
    name, prediction = next(iter(course().predictions.items()))
    run(f"predict({name!r}, ...)\nassert not ready({name!r})")
    assert prediction.why not in capsys.readouterr().out
    run(f"predict({name!r}, 0)\nassert ready({name!r})")
    assert prediction.why in capsys.readouterr().out


def test_saved_guesses_are_found():
    cells = ["predict('a', ...)", "predict('b', 0)", "predict('c', guess=[1])", "predict('d'"]
    assert list(predictions_in(cells)) == [("a", False), ("b", True), ("c", True)]


@pytest.mark.parametrize("part", course().parts.values(), ids=lambda part: part.name)
def test_a_chapters_worked_guesses_are_right_and_the_likely_wrong_ones_wrong(part):
    cells = code_of(json.loads((SOLUTIONS / f"{part.name}.ipynb").read_bytes()))
    calls = [ast.parse(cell).body[0].value for cell in cells if cell.startswith("predict(")]
    worked = dict(eval(ast.unparse(ast.Tuple(call.args))) for call in calls)
    assert sorted(worked) == sorted(each.name for each in part.predictions)
    for each in part.predictions:
        assert course().predictions[each.name] is each  # no other chapter has the name
        outcome = each.happens()
        each = Prediction(**vars(each) | {"happens": lambda outcome=outcome: outcome})
        assert reveal(each, worked[each.name]).startswith("Well predicted")
        assert all(word in reveal(each, guess) for guess, word in each.guesses.items()), each.name


def test_a_list_of_guesses_may_lack_its_brackets(capsys, monkeypatch):
    monkeypatch.setattr(session, "SESSION", session.Session())
    session.predict("called_out", 2, 4, 9)
    assert "Well predicted" in capsys.readouterr().out


def test_a_decimal_comma_does_not_give_the_answer_away(capsys, monkeypatch):
    monkeypatch.setattr(session, "SESSION", session.Session())
    session.predict("same_strategy", 0, 5)
    said = capsys.readouterr().out
    assert "with a point" in said
    assert "0.42" not in said
    assert not session.SESSION.predicted
