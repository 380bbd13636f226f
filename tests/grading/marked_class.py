"""A synthetic class that works chapter 2's real handout, and a marker without a browser."""

import html
import json
import re

from tests.grading.classroom import RIGHT, grade, write
from tests.grading.running import cells_of, shipped

HEADING = "**Your answer to `seven_of_ten`:**"
QUOTING = "Louis wins about 36 % of his games, so seven of ten was luck."
ASSIGNMENT = """\
title = "Homework 2"
exercises = ["stop_at"]
markers = ["ta-1", "ta-2"]

[points]
stop_at = 4

[written.seven_of_ten]
points = 3
rubric.luck = { points = 2, text = "Ten games are mostly luck" }
rubric.tries = { points = 1, text = "Louis may have <tried> again" }
"""
STYLE = """
[style.tidy]
points = 1
exercises = ["stop_at"]
rubric.names = { points = -0.25, text = "Unclear names" }
"""


def cell(source, kind="markdown"):
    return {"cell_type": kind, "source": source, "metadata": {}}


def worked(answer=None, *below, code=RIGHT, heading=HEADING, above=None):
    """The handout, with this `stop_at`, this written answer, and these new cells below that."""
    cells = []
    for kind, source in cells_of(shipped("notebooks", "02_strategies")):
        if source.startswith(HEADING):
            cells += [above] if above else []
            cells += [cell(source if answer is None else f"{heading}\n\n{answer}"), *below]
        else:
            cells.append(cell(code if "def stop_at(" in source else source, kind))
    return json.dumps({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4})


class Course:
    def __init__(self, folder, files, assignment=ASSIGNMENT):
        self.folder, self.out, self.assignment = folder, folder / "out", assignment
        self.hand_in(files)

    def hand_in(self, files):
        write(self.folder / "in", files)

    def grade(self, *options):
        write(self.folder, {"hw.toml": self.assignment})
        options = ["--assignment", self.folder / "hw.toml", *options]
        return grade(self.folder / "in", self.out, *options)

    def read(self, name):
        return (self.out / name).read_text("utf-8")

    def groups(self, question="seven_of_ten"):
        found = re.findall("data-group='(.*?)'", self.read(f"marking/{question}.html"))
        return [json.loads(html.unescape(each)) for each in found]

    def mark(self, marker, student, items, comment="", question="seven_of_ten"):
        """Hand back what the page would save, having seen the marks that it shows."""
        [group] = [group for group in self.groups(question) if student in group["students"]]
        name = f"{marker}-{len([*(self.out / 'marks').iterdir()])}"
        mark = {"id": name, "replaces": group["seen"], "marker": marker, "comment": comment}
        mark |= {"answer": group["answer"], "students": group["students"], "items": items}
        page = self.read(f"marking/{question}.html")
        mark |= {"counts": re.search(r'"counts": "(\w+)"', page)[1], "text": group["text"]}
        file = {"format": 1, "question": question, "marks": [mark]}
        write(self.out / "marks", {f"{name}.json": json.dumps(file)})
