"""Grading a class: collect, run, judge, report. Use it through the `twentyone` command."""

__all__: list[str] = []
