"""Real servers and a real Chromium, for the browser tests and the screenshots."""

import os
import re
import secrets
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from nbformat import v4
from playwright.sync_api import expect, sync_playwright

PATIENCE = 120  # seconds: a loaded machine is slow, and only a failure waits this long
NO_CHROMIUM = "No Chromium: install it, or set TWENTYONE_CHROMIUM to its path."
STILL = """{ // without a graphics card, a blinking cursor takes a fifth of the processor
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(".cm-cursorLayer, svg, svg *, .jupyterlite-moon, .jp-SpinnerContent, "
        + ".jp-SpinnerContent::before { animation: none !important; }");
    document.adoptedStyleSheets.push(sheet);
}"""

OFFLINE = [
    "--disable-gpu",
    "--disable-background-networking",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
_ADDRESS = r"http://127\.0\.0\.1:(\d+)/(lab/tree/\S+)?"


def find_chromium():
    names = [os.environ.get("TWENTYONE_CHROMIUM"), "chromium", "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, filter(None, names))), None)


@contextmanager
def chromium():
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=OFFLINE)
        try:
            yield browser
        finally:
            browser.close()


def new_page(browser, width=1280, height=720, **options):
    page = browser.new_page(
        viewport={"width": width, "height": height}, reduced_motion="reduce", **options
    )
    page.set_default_timeout(PATIENCE * 1000)
    page.add_init_script(STILL)
    return page


def _listening(log):
    """The address in a server's log, once it answers: Jupyter prints it before it listens."""
    if found := re.search(_ADDRESS, log):
        with suppress(OSError), socket.create_connection(("127.0.0.1", int(found[1])), 1):
            return found[0]
    return None


@contextmanager
def _running(arguments, folder):
    """Run a server in the folder, with Jupyter settings of its own. Yields its address."""
    home, log = folder / ".jupyter", folder / ".server.log"
    settings = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
    environment = os.environ | {name: str(home / name.lower()) for name in settings}
    with log.open("wb") as output:
        process = subprocess.Popen(
            [sys.executable, "-m", *arguments],
            cwd=folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
        )
    try:
        deadline = time.monotonic() + PATIENCE
        while not (address := _listening(said := log.read_text("utf-8", "replace"))):
            assert process.poll() is None, f"The server stopped:\n{said}"
            assert time.monotonic() < deadline, f"The server did not start:\n{said}"
            time.sleep(0.1)
        yield address
    finally:
        process.terminate()
        try:
            process.wait(30)
        except subprocess.TimeoutExpired:
            process.kill()


def demo_server(folder, *options):
    """`twentyone demo`, run in the folder. Yields the address that it printed."""
    arguments = ["twentyone", "demo", "--no-browser", "--port=0", *options]
    return _running(arguments, folder)


def course_server(folder):
    """`twentyone start`, run in the folder. Yields the address that it printed."""
    return _running(["twentyone", "start", "--no-browser", f"--port={_free_port()}"], folder)


def write_notebook(path, *cells):
    notebook = v4.new_notebook(cells=[v4.new_code_cell(source) for source in cells])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    path.write_text(v4.writes(notebook), encoding="utf-8")


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Lab(NamedTuple):
    """A running JupyterLab."""

    address: str
    token: str
    folder: Path

    def write(self, name, *cells):
        write_notebook(self.folder / name, *cells)

    def run(self, page, name):
        """Open a notebook of the folder and run all its cells. Returns the code cells."""
        page.goto(f"{self.address}doc/tree/{name}?token={self.token}")
        page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
            "?.status === 'idle'"
        )
        self.command(page, "notebook:run-all-cells")
        return page.locator(".jp-CodeCell")

    def command(self, page, name, **arguments):
        run = "async ([name, args]) => { await window.jupyterapp.commands.execute(name, args); }"
        page.evaluate(run, [name, arguments])


@contextmanager
def lab_server(folder):
    token = secrets.token_hex(16)
    arguments = [
        "jupyterlab",
        "--no-browser",
        "--allow-root",
        "--ip=127.0.0.1",
        f"--port={_free_port()}",
        f"--IdentityProvider.token={token}",
        "--expose-app-in-browser",
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]
    settings = folder / ".jupyter/jupyter_config_dir/lab/user-settings/@jupyterlab"
    for name, content in {
        "apputils-extension/notification": '{"fetchNews": "false"}',
        "notebook-extension/tracker": '{"windowingMode": "none"}',  # every cell is in the page
    }.items():
        path = settings / f"{name}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content, encoding="utf-8")
    with _running(arguments, folder) as address:
        yield Lab(address, token, folder)
