"""Feedback in the form of the student's own file, for an LMS that shows it under that name."""

import io
import json
import re
import zipfile
from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from twentyone.checking.render import your_run_text
from twentyone.grading.collect.archives import Unreadable
from twentyone.grading.collect.reading import is_code, is_script
from twentyone.grading.collect.submission import Submission
from twentyone.grading.lms.system import Upload
from twentyone.grading.marking.questions import Reading
from twentyone.grading.report.pages import page
from twentyone.grading.score.results import StudentRecord
from twentyone.support.text import decode

_OURS = "twentyone-feedback"  # in the metadata of the cells that we add


def returned(
    upload: Upload, submission: Submission, values: Mapping[str, Any], whole_page: bytes
) -> bytes | None:
    """A file of the upload's own kind; None if it does not count, or cannot carry feedback."""
    own = [file for file in submission.files if file.serial == upload.serial]
    kind = upload.file.lower().rpartition(".")[2]
    if not own or not (is_code(upload.file) or kind in ("zip", "html", "htm")):
        return None
    if kind == "zip":
        content = io.BytesIO()
        with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("feedback.html", whole_page)
        return content.getvalue()
    if not is_code(upload.file):
        return whole_page
    text = ""
    with suppress(Unreadable):
        text = decode(own[0].leaf.read())
    if is_script(upload.file):
        return _script(text, values["record"], values["readings"]).encode(errors="replace")
    return _notebook(text, upload.file, values).encode()


def _script(text: str, record: StudentRecord, readings: Mapping[str, Reading]) -> str:
    lines = [f"Feedback: {record['score']} of {record['max_score']} points.", record["comment"]]
    if record["late_penalty"]:
        lines.append(f"The late penalty took {record['late_penalty']}.")
    lines += [note["message"] for note in record["notes"]]
    for name, mark in record["exercises"].items():
        lines += [f"\n{name}: {mark['score']} of {mark['max_score']}", mark["message"]]
        if mark["run"]:
            lines.append(your_run_text(mark["run"]))
        lines.append(mark["comment"])
    for name, question in record["questions"].items():
        score = "not marked" if question["score"] is None else question["score"]
        lines.append(f"\n{name}: {score} of {question['max_score']}")
        lines += [f"{item['points']:+g}  {item['text']}" for item in question["rubric"]]
        if name in readings and not question["overridden"]:
            lines += [f"Missed, worth {points:g}: {item}" for item, points in readings[name].missed]
        lines.append(question["comment"])
    comments = (f"# {line}".rstrip() for line in "\n".join(filter(None, lines)).splitlines())
    return "\n".join([text.rstrip("\n"), "", *comments, ""])


def _notebook(text: str, file: str, values: Mapping[str, Any]) -> str:
    """Each verdict under its answer. The score, and verdicts that have no cell, stand first."""
    notebook: dict[str, Any] = {"cells": [], "metadata": {}, "nbformat": 4, "nbformat_minor": 4}
    with suppress(ValueError, RecursionError, TypeError, KeyError):
        own = json.loads(text, strict=False)
        if all(isinstance(cell["cell_type"], str) for cell in own["cells"]):
            notebook |= own
    cells, under = notebook["cells"], defaultdict(list)
    for name, mark in values["record"]["exercises"].items():
        is_here = mark["file"] == file and (mark["cell"] or 0) <= len(cells)
        if is_here or mark["status"] != "passed":
            under[(mark["cell"] or 0) if is_here else 0].append(name)

    def verdicts(number: int) -> dict[str, Any]:
        html = "".join(page("returned.html", names=under[number], is_first=not number, **values))
        # On one line, and with no dollar sign, so that nothing in it is read as Markdown or TeX.
        html = re.sub(r"[\n\r$\\]", lambda mark: f"&#{ord(mark[0])};", html.strip())
        cell = {"cell_type": "markdown", "metadata": {_OURS: True}, "source": html}
        has_ids = isinstance(minor := notebook["nbformat_minor"], int) and minor >= 5
        return cell | {"id": f"{_OURS}-{number}"} if has_ids else cell

    notebook["cells"] = [verdicts(0)]
    for number, cell in enumerate(cells, 1):
        if not (isinstance(cell.get("metadata"), dict) and _OURS in cell["metadata"]):
            notebook["cells"].append(cell)
        if under[number]:
            notebook["cells"].append(verdicts(number))
    return json.dumps(notebook, indent=1)
