"""axe-core, which finds those faults against WCAG 2.1 AA that a program can find."""

import io
import shutil
import tarfile
from functools import cache

import pytest

from twentyone.publishing.site.parts import cache_folder, found, gathered

PACK = "axe-core-4.14.1.tgz"
PIN = {PACK: "e6b0ce02b84d892e2e33e403485e7f3d6c29e2be6df65daf44d89ba564139745"}
NO_NPM = "No npm: install Node.js, which has it."
_SCAN = """async (selector) => {
    const runOnly = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"];
    const { violations } = await axe.run(selector, { runOnly, resultTypes: ["violations"] });
    return violations.flatMap(({ id, nodes }) =>
        nodes.map((node) => `${id}: ${node.html.slice(0, 200)} ${node.failureSummary}`));
}"""


@cache
def _script():
    if not shutil.which("npm") and not found(PIN, [cache_folder()]):
        pytest.skip(NO_NPM)
    with tarfile.open(fileobj=io.BytesIO(gathered(PIN)[PACK])) as archive:
        return archive.extractfile("package/axe.min.js").read().decode()


def faults(page, selector="html"):
    """A line for each fault in these parts of the page. It is an error if there are no parts."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(f"() => {{ const define = undefined; {_script()} }}")
    return page.evaluate(_SCAN, selector)
