"""Getting the parts, and writing the folder. tests/browser/site builds and runs a real site."""

import hashlib
import io
import json
import tarfile

import pytest

from twentyone.cli import main
from twentyone.publishing.site import bytecode, lite, parts
from twentyone.publishing.site.build import write_site
from twentyone.support.errors import UserError

WHEEL, PACK = "a_b-1.0-py3-none-any.whl", "pyodide-1.2.3.tgz"


def digest(content):
    return hashlib.sha256(content).hexdigest()


@pytest.fixture
def offline(tmp_path, monkeypatch):
    """An empty cache, a pip that has only the folder that this returns, and no npm."""
    (links := tmp_path / "links").mkdir()
    settings = {
        "XDG_CACHE_HOME": tmp_path,
        "PIP_NO_INDEX": 1,
        "PIP_FIND_LINKS": links,
        "PATH": links,
    }
    for name, value in settings.items():
        monkeypatch.setenv(name, str(value))
    return links


def test_what_cannot_be_had_is_named_and_copies_serve(offline, tmp_path):
    wanted = {WHEEL: digest(b"wheel"), PACK: digest(b"pack")}
    (tmp_path / PACK).write_bytes(b"another pack")
    with pytest.raises(UserError) as error:
        parts.gathered(wanted, [tmp_path])
    for words in (WHEEL, "pip failed", "Install Node.js", f"{PACK} in {tmp_path} has another hash"):
        assert words in str(error.value)
    (tmp_path / PACK).write_bytes(b"pack")
    (tmp_path / WHEEL).write_bytes(b"wheel")
    assert parts.gathered(wanted, [tmp_path]) == {WHEEL: b"wheel", PACK: b"pack"}


def test_a_part_is_fetched_once_and_again_if_the_cache_is_damaged(offline, monkeypatch):
    asked = []

    def fetch(names, folder):
        asked.extend(names)
        (folder / WHEEL).write_bytes(b"wheel")
        return []

    monkeypatch.setattr(parts, "_fetch", fetch)
    for damage, times in ((False, 1), (True, 1), (False, 2)):
        assert parts.gathered({WHEEL: digest(b"wheel")}) == {WHEEL: b"wheel"}
        assert asked == [WHEEL] * times
        if damage:
            (parts.cache_folder() / WHEEL).write_bytes(b"whe")


def test_a_library_is_bundled_from_a_copy_and_otherwise_stays_on_pyodides_server(tmp_path):
    needs = {"plots": ["a-b", "fonts"], "fonts": [], "a-b": [], "unasked": []}
    packages = {
        name: {"file_name": f"{name}.whl", "sha256": digest(name.encode()), "depends": depends}
        for name, depends in needs.items()
    }
    files = dict.fromkeys(lite.RUNTIME, "") | {"package.json": '{"version": "1.2.3"}'}
    files["pyodide-lock.json"] = json.dumps({"packages": packages})
    with tarfile.open(fileobj=(pack := io.BytesIO()), mode="w") as archive:
        for name, text in files.items():
            entry = tarfile.TarInfo(f"package/{name}")
            entry.size = len(text)
            archive.addfile(entry, io.BytesIO(text.encode()))
    (tmp_path / "plots.whl").write_bytes(b"plots")
    site = lite.python(pack.getvalue(), lite.by_package({WHEEL: b"ours"}), ["plots"], [tmp_path])
    assert site["pyodide/plots.whl"] == b"plots"
    assert {n: p["file_name"] for n, p in json.loads(site[lite.LOCK])["packages"].items()} == {
        "a-b": WHEEL,
        "plots": "plots.whl",
        "fonts": "https://cdn.jsdelivr.net/pyodide/v1.2.3/full/fonts.whl",
    }


def test_without_node_a_site_has_no_bytecode_and_says_so(offline, capsys):
    assert bytecode.bytecode_for({lite.LOCK: b"{}"}) == {}
    assert "needs Node.js" in capsys.readouterr().out


def test_a_rebuild_replaces_only_its_own_files(tmp_path):
    write_site({"index.html": b"1", "old/one.whl": b""}, tmp_path)
    (tmp_path / "CNAME").write_text("mine")
    write_site({"index.html": b"2"}, tmp_path)
    assert (tmp_path / "index.html").read_bytes() == b"2"
    assert (tmp_path / "CNAME").exists() and not (tmp_path / "old/one.whl").exists()


def test_a_folder_of_something_else_is_refused(offline, tmp_path, capsys):
    (offline / "index.html").write_text("my home page")
    assert main(["site", "--out", str(offline)]) == 2
    assert "nothing was written" in capsys.readouterr().err
    assert [path.read_text() for path in offline.iterdir()] == ["my home page"]
