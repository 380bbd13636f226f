"""`twentyone exam`."""

import html
import os
import re
import subprocess
import sys

import pytest

from twentyone.cli import main


def exam(out, *options):
    return main(["exam", "--exercises", "2,3a", "--out", str(out), *options])


def pages(out):
    return {path.name: path.read_text("utf-8") for path in out.iterdir()}


def questions(page):
    """The words and code of each question, without pictures, markup or the key."""
    page = re.sub(
        r'(?s)<(style|svg).*?</\1>|<p class="key">.*?</p>|<div class="room">.*?</div>', "", page
    )
    sections = re.findall(r"(?s)<section>(.*?)</section>", page)
    return [" ".join(html.unescape(re.sub("<.*?>", " ", each)).split()) for each in sections]


def test_versions_have_one_shape_and_numbers_of_their_own(tmp_path):
    assert exam(tmp_path, "--versions", "12") == 0
    made = pages(tmp_path)
    versions = [questions(made[f"version-{number}.html"]) for number in range(1, 13)]
    assert versions == [questions(made[f"key-{number}.html"]) for number in range(1, 13)]
    assert len(versions[0]) == 10
    kinds = "last line (?:give|print)|picture|correct it|in order|they differ"
    for question in zip(*versions, strict=True):
        numbers = {tuple(re.findall(r"\d+", text)) for text in question}
        assert len({re.search(kinds, text)[0] for text in question}) == 1
        assert len({frozenset(re.findall(r"def \w+", text)) for text in question}) == 1
        assert len(numbers) == 12
    assert len({re.search(kinds, text)[0] for text in versions[0]}) >= 4


def test_the_seed_is_long_stands_only_on_the_keys_and_gives_the_same_exam_again(tmp_path):
    exam(tmp_path / "first")
    first = pages(tmp_path / "first")
    seed = re.search(r"seed is <code>(\d{20,})<", first["key-1.html"])[1]
    assert [name for name in sorted(first) if seed in first[name]] == ["key-1.html", "key-2.html"]
    assert 'class="key"' not in first["version-1.html"]
    command = f"-m twentyone exam --exercises 3a,2 --seed {seed} --out again".split()
    environment = os.environ | {"PYTHONHASHSEED": "7"}
    subprocess.run([sys.executable, *command], cwd=tmp_path, env=environment, check=True)
    assert pages(tmp_path / "again") == first


def test_an_earlier_exams_keys_are_never_replaced(tmp_path, capsys):
    assert exam(tmp_path, "--seed", "1") == exam(tmp_path, "--seed", "1") == 0
    before = pages(tmp_path)
    assert "could guess" in capsys.readouterr().out
    assert exam(tmp_path) == 2 and pages(tmp_path) == before
    assert "holds another exam" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("options", "words"),
    [(["--exercises", "8"], "no questions on `8`"), (["--versions", "0"], "1 or more")],
)
def test_bad_options_write_nothing(tmp_path, capsys, options, words):
    assert exam(tmp_path, *options) == 2
    assert words in capsys.readouterr().err and not pages(tmp_path)
