"""Synthetic students who work chapter 2 alone, with common habits and a long tail of slips."""

import json
import random
import re
from functools import partial
from types import SimpleNamespace

from tests.grading.marked_class import cell, worked
from twentyone.checking.catalogue import course
from twentyone.grading.assignment import Assignment
from twentyone.grading.collect.archives import Leaf
from twentyone.grading.collect.submission import Handed, Submission
from twentyone.grading.marking.copying import CopyingSearch
from twentyone.grading.marking.handout import Handout

FORMS = {
    "louis": [
        "T = hand_total(H)\nif T < 12:\n    return True\nif T > 16:\n    return False\n"
        "if T == 12:\n    return U < 4\nif T == 16:\n    return U != 10\nreturn U > 6",
        "T = hand_total(H)\nif T < 12:\n    return True\nelif T > 16:\n    return False\n"
        "elif T == 12:\n    return U < 4\nelif T == 16:\n    return U != 10\n"
        "else:\n    return U > 6",
        "if hand_total(H) <= 11:\n    return True\nif hand_total(H) >= 17:\n    return False\n"
        "if hand_total(H) == 12:\n    return U <= 3\nif hand_total(H) == 16:\n    return U != 10\n"
        "return U >= 7",
        "T = hand_total(H)\nreturn T < 12 or (T == 12 and U < 4) or (T == 16 and U != 10)"
        " or (12 < T < 16 and U > 6)",
    ],
    "stop_at": [
        "return lambda H, U: hand_total(H) < n",
        "def T(H, U):\n    return hand_total(H) < n\nreturn T",
        "def T(H, U):\n    if hand_total(H) < n:\n        return True\n    return False\nreturn T",
    ],
    "test_strategy": [
        "return sum(twenty_one(player, house) for _ in range(n))",
        "T = 0\nfor U in range(n):\n    T += twenty_one(player, house)\nreturn T",
        "T = 0\nfor U in range(n):\n    if twenty_one(player, house) == 1:\n        T = T + 1\n"
        "return T",
    ],
}
HEADS = {"louis": "H, U", "stop_at": "n", "test_strategy": "player, house, n"}
NAMES = {"T": ["total", "t", "result"], "H": ["hand", "h"], "U": ["up", "card", "other"]}
COMMENT = [
    ["hit", "we hit", "take a card", "stay", "return true"],
    ["if", "when", "only if", "as long as"],
    ["the total is", "the hand is", "my total is", "the sum of the cards is"],
    ["below", "less than", "under", "more than"],
    ["12", "16", "17", "the limit"],
]
ANSWER = [
    ["Ten games", "Only ten games", "So few games", "Ten rounds"],
    ["are mostly luck", "are too few to tell", "prove very little", "are a small sample"],
    ["", "and Louis was lucky", "so he should play more", "because the cards are random"],
]


def _slip(body, rng):
    spot = rng.choice([*re.finditer(r"\d+|[<>=!]=|[<>]|True|False|\bn\b", body)])
    if spot[0].isdigit():
        wrong = str(int(spot[0]) + rng.choice([-2, -1, 1, 1, 2]))
    elif spot[0].isalpha():
        wrong = rng.choice(["n + 1", "n - 1"] if spot[0] == "n" else ["True", "False", "None"])
    else:
        wrong = rng.choice(["<", "<=", ">", ">=", "==", "!="])
    return body[: spot.start()] + wrong + body[spot.end() :]


def answers(rng):
    for name, forms in FORMS.items():
        [body] = rng.choices(forms, [1 / rank**2 for rank in range(1, len(forms) + 1)])
        status = "passed"
        while rng.random() < 0.3:
            body, status = _slip(body, rng), "failed"
        if rng.random() < 0.3:
            body = f"# {' '.join(map(rng.choice, COMMENT))}\n{body}"
        source = f"def {name}({HEADS[name]}):\n{body}".replace("\n", "\n    ")
        for letter, names in NAMES.items():
            source = re.sub(rf"\b{letter}\b", rng.choice(names), source)
        yield name, source, status


BLANK = worked("ANSWER", code="")
CELLS = len(json.loads(BLANK)["cells"])


def _notebook(student):
    """The answers stand in cells of their own, at the notebook's end."""
    rng = random.Random(student)
    cells = json.dumps([cell(source, "code") for _, source, _ in answers(rng)])
    text = BLANK.replace("ANSWER", " ".join(map(rng.choice, ANSWER)))
    return text.replace(
        '], "metadata": {}, "nbf', f', {cells[1:]}, "metadata": {{}}, "nbf'
    ).encode()


def honest_class(size):
    """{file name: notebook}."""
    names = [f"synthetic-0-{number:04}" for number in range(size)]
    return {f"{name}.ipynb": _notebook(name) for name in names}


def _result(submission):
    found = enumerate(answers(random.Random(submission.student)), CELLS + 1)
    outcomes = {name: {"status": s, "file": "hw.ipynb", "cell": n} for n, (name, _, s) in found}
    return {"exercises": outcomes, "notes": []}


def search_of(size):
    """The search alone, on a class that is never run: every slip is taken to fail."""
    students = [f"synthetic-0-{number:04}" for number in range(size)]
    submissions = [
        Submission(name, "", files=[Handed("hw.ipynb", Leaf("", partial(_notebook, name)))])
        for name in students
    ]
    teams, handout = {name: name for name in students}, Handout(Assignment(), course(), FORMS)
    return CopyingSearch(submissions, teams, SimpleNamespace(result=_result), handout, FORMS)
