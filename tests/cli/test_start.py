import pytest

from twentyone.cli import main
from twentyone.support.shipped import shipped_notebooks


def start(*words):
    return main(["start", "--copy-only", *map(str, words)])


def test_start_adds_what_is_missing_and_touches_nothing_else(tmp_path):
    folder = tmp_path / "my cours€"
    assert start(folder) == 0
    (folder / "01_the_game.ipynb").write_text("my work")
    (folder / "02_strategies.ipynb").unlink()
    assert start(folder) == 0
    changed = [
        s.name for s in shipped_notebooks() if (folder / s.name).read_bytes() != s.read_bytes()
    ]
    assert changed == ["01_the_game.ipynb"]
    assert (folder / "01_the_game.ipynb").read_text() == "my work"


def test_starting_inside_the_course_folder_stays_there(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    start()
    monkeypatch.chdir(tmp_path / "my-course")
    start()
    assert list(tmp_path.rglob("00_*")) == [tmp_path / "my-course" / "00_welcome.ipynb"]


@pytest.mark.parametrize("name", ["2", "02", "strategies", "02_strategies.ipynb"])
def test_clean_copies_go_beside_the_spoiled_one(tmp_path, name):
    for spoiled in ("02_strategies.ipynb", "02_strategies_clean.ipynb"):
        (tmp_path / spoiled).write_text("spoiled")
    start(tmp_path, "--clean", name)
    texts = [path.read_bytes() for path in sorted(tmp_path.glob("02*"))]
    assert texts == [b"spoiled", b"spoiled", shipped_notebooks()[2].read_bytes()]


def test_bad_requests_are_explained(tmp_path, capsys):
    (tmp_path / "file").touch()
    assert start(tmp_path / "file") == start(tmp_path / "new", "--clean", "99") == 2
    complaints = capsys.readouterr().err
    assert "is a file" in complaints
    assert "no chapter '99'" in complaints
    assert not (tmp_path / "new").exists()
    (tmp_path / "hw1.zip").touch()
    assert start(tmp_path / "hw1.zip") == 2
    assert "Unpack it" in capsys.readouterr().err


def test_starting_from_another_folder_mentions_the_earlier_work(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr("twentyone.cli.start._LAST_FOLDER", tmp_path / "last")
    start(tmp_path / "first")
    start(tmp_path / "first")
    assert "earlier work" not in capsys.readouterr().out
    start(tmp_path / "second")
    assert f"Your earlier work is still in {tmp_path / 'first'}." in capsys.readouterr().out
