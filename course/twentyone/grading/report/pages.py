"""The HTML pages. Each is one file that needs nothing else, and every value in it is escaped."""

import re
from collections.abc import Collection, Iterator
from functools import cache
from pathlib import Path

import jinja2
from markupsafe import Markup

from twentyone import __version__
from twentyone.checking.render import LOOKS, inline_html
from twentyone.grading.collect.reading import is_script

_SIGNATURE = b'<meta name="generator" content="twentyone'


@cache
def _templates() -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.filters["prose"] = lambda text: Markup(inline_html(text))
    templates.filters["flowing"] = _flowing
    templates.filters["percent"] = lambda share, places=0: f"{100 * share:z.{places}f}%"
    templates.tests["script"] = is_script
    templates.globals.update(version=__version__, looks=LOOKS)
    return templates


def _flowing(markdown: str) -> str:
    """Without the line ends inside a paragraph. Code, lists and tables keep theirs."""
    if "```" in markdown:
        return markdown
    return re.sub(r"(?<=\S)\n(?![\s|>#]|[-*] |\d+\. )", " ", markdown)


def page(template: str, **values: object) -> Iterator[str]:
    """A page, piece by piece."""
    return _templates().get_template(template).generate(values)


def other_pages(folder: Path, keep: Collection[str]) -> Iterator[Path]:
    """Our pages for students who are no longer in the class, and nothing else."""
    for path in folder.glob("*.html"):
        if path.stem not in keep and path.is_file():
            with path.open("rb") as file:
                if _SIGNATURE in file.read(500):
                    yield path
