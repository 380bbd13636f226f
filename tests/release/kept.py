"""Holding what today's release makes of stored files against what an earlier one made."""

import csv
import json
import zipfile
from pathlib import Path

import pytest

from tests.release import stored

WORDING = {"version", "message", "warnings", "cause"}  # these keys stay; their text may improve

RUN_NOTEBOOKS = r"""
import json, pathlib, re, sys
from IPython.core.interactiveshell import InteractiveShell
import matplotlib.pyplot as plt

SHORTER = {  # every call is still made, but each experiment is small
    r"\b10_000\b": "1_000",
    "MILLION = 1_000_000": "MILLION = 10_000",
    r"rounds=\d[\d_]*": "rounds=100",
    "players=100": "players=5",
    r"\(\(10, 1000\), \(100, 200\), \(2500, 40\)\)": "((10, 10), (100, 2))",
    r"(mixed_decks\(.*), 5000\)": r"\1, 500)",
}

plt.switch_backend("agg")
shell = InteractiveShell.instance()
for path in sorted(path for names in sys.argv[1:] for path in pathlib.Path().glob(names)):
    shell.reset()
    for cell in json.loads(path.read_bytes())["cells"]:
        code = "".join(cell["source"])
        for long, short in SHORTER.items():
            code = re.sub(long, short, code)
        if cell["cell_type"] == "code" and code != "check_saved()":  # the grader's run is below
            if not shell.run_cell(code).success:
                sys.exit(f"{path} fails at: {code}")
            plt.close("all")
    print("Ran to the end:", path)
"""


def unpacked(version, folder):
    with zipfile.ZipFile(Path(__file__).parent / f"stored-{version}.zip") as archive:
        archive.extractall(folder)
    return folder


def assert_kept(old, new, where="the file"):
    """Everything in `old` is in `new`, whose objects may have more keys."""
    if isinstance(old, dict):
        assert old.keys() <= new.keys(), where
        for key in old.keys() - WORDING:
            assert_kept(old[key], new[key], f"{where}/{key}")
    elif isinstance(old, list):
        assert len(new) == len(old), where
        for place, (was, now) in enumerate(zip(old, new, strict=True)):
            assert_kept(was, now, f"{where}/{place}")
    else:
        assert new == (pytest.approx(old) if isinstance(old, float) else old), where


def earnings(path):
    """results.json, without what a better diagnosis may change in an answer that earns nothing."""
    results = json.loads(path.read_bytes())
    for submission in results["submissions"]:
        submission["files"].sort()  # their order follows the times at which they were unpacked
        notes = submission["notes"]
        assert all(note.keys() >= {"kind", "file", "cell", "message"} for note in notes)
        submission["notes"] = [note for note in notes if note["kind"] in ("unreadable", "fault")]
        for answer in submission["exercises"].values():
            if not answer["score"]:
                assert answer.pop("status") in ("failed", "missing", "error", "timeout")
                del answer["mistake"]
    return results


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def assert_regrades_as_before(folder, out, command):
    def outcome():
        sheets = {path.name: rows(path) for path in (folder / out).glob("*.csv")}
        return {"results": earnings(folder / out / "results.json"), **sheets}

    before, overrides = outcome(), (folder / out / "overrides.csv").read_bytes()
    for name in before.keys() - {"results", "overrides.csv"} | {"results.json"}:
        (folder / out / name).unlink()
    stored.twentyone(folder, f"{command} --out {out}")
    assert_kept(before, outcome())
    assert (folder / out / "overrides.csv").read_bytes() == overrides
