"""Putting a downloaded zip back loses nothing, here or there."""

import json

import pytest

from twentyone.publishing.site.work import put_back, serve
from twentyone.publishing.wheel import zipped
from twentyone.support.edition import course_edition
from twentyone.support.errors import UserError

NAME = "02_strategies.ipynb"
CLEAN = course_edition().files[NAME].encode()
HERE, THERE = (CLEAN.replace(b"your answer here", word, 1) for word in (b"here", b"there"))


def contents(folder):
    return sorted(path.read_bytes() for path in folder.rglob("*") if path.is_file())


@pytest.mark.parametrize(
    ("here", "there", "after", "backups"),
    [
        (None, THERE, THERE, []),
        (CLEAN, THERE, THERE, []),
        (HERE, CLEAN, HERE, []),
        (HERE, THERE, THERE, [HERE]),
        (HERE, json.dumps(json.loads(HERE)).encode(), HERE, []),
        (b"damaged", THERE, THERE, [b"damaged"]),
    ],
    ids=["absent", "untouched", "zip untouched", "both worked", "the same", "damaged"],
)
def test_work_is_never_lost(tmp_path, here, there, after, backups):
    if here:
        (tmp_path / NAME).write_bytes(here)
    said = " ".join(put_back(zipped({NAME: there}), tmp_path))
    assert (tmp_path / NAME).read_bytes() == after
    assert contents(tmp_path / ".backups") == backups
    assert (".backups/02_strategies" in said) == bool(backups)


def test_a_zip_that_a_mac_has_unpacked_and_packed_again(tmp_path):
    files = {f"work/{NAME}": THERE, "work/more/mine.py": b"x = 1", "work/.DS_Store": b"\0"}
    files |= {f"__MACOSX/work/._{NAME}": b"\0", "../outside.py": b""}
    assert list(put_back(zipped(files), tmp_path / "course")) == ["2 files put back."]
    assert (tmp_path / "course/more/mine.py").exists() and (tmp_path / "course" / NAME).exists()
    assert len(contents(tmp_path)) == 2


@pytest.mark.parametrize(
    "upload", [b"", CLEAN, zipped({"a.txt": b""}), zipped({NAME: THERE})[:-200]], ids=range(4)
)
def test_anything_else_changes_nothing(tmp_path, upload):
    with pytest.raises(UserError, match="not a zip of notebooks"):
        list(put_back(upload, tmp_path))
    assert not contents(tmp_path)


def test_backups_are_stored_first_and_a_wrong_link_is_explained(tmp_path):
    (tmp_path / "upload").write_bytes(zipped({NAME: THERE}))
    (folder := tmp_path / "course").mkdir()
    (folder / NAME).write_bytes(HERE)
    course = json.dumps({"title": "", "files": {NAME: CLEAN.decode()}})
    reply = json.loads(serve(str(folder), course, "99", str(tmp_path / "upload")))
    assert [name.split("/")[0] for name in reply["files"]] == [".backups", NAME]
    assert "There is no chapter '99'" in reply["said"][-1] and reply["open"] is None
