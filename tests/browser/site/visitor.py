"""A plain web server on this machine, and a visitor to the site that it serves."""

import gzip
import json
import threading
import time
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import expect

from tests.browser.harness import PATIENCE

_NOTEBOOK = "window.jupyterapp?.shell.currentWidget"
_CELLS = f"""() => {_NOTEBOOK}.model.toJSON().cells.filter((cell) => cell.cell_type === "code")"""
_RUN = f"""async (code) => {{
    const outputs = [];
    const future = {_NOTEBOOK}.sessionContext.session.kernel.requestExecute({{ code }});
    future.onIOPub = ({{ header, content }}) =>
        outputs.push({{ output_type: header.msg_type, ...content }});
    const died = new Promise((_, fail) => setTimeout(fail, {5 * PATIENCE * 1000}, "No answer"));
    await Promise.race([future.done, died]);
    return outputs;
}}"""


class Server(NamedTuple):
    address: str
    served: list[Path]

    def compressed_bytes(self):
        """What the files served so far would weigh with gzip, each counted once."""
        return sum(len(gzip.compress(path.read_bytes(), 6)) for path in set(self.served))


@contextmanager
def serving(folder):
    served = []

    class Handler(SimpleHTTPRequestHandler):
        def copyfile(self, source, output):
            served.append(Path(source.name))
            super().copyfile(source, output)

        def log_message(self, *message):
            pass

    class Patient(ThreadingHTTPServer):
        request_queue_size = 128

        def handle_error(self, *request):
            pass  # a page that is closed hangs up

    with Patient(("127.0.0.1", 0), partial(Handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield Server(f"http://127.0.0.1:{server.server_port}/", served)
        finally:
            server.shutdown()


def text_of(outputs):
    """A cell's outputs as plain text."""
    pieces = []
    for output in outputs:
        pieces += [output.get("text"), output.get("data", {}).get("text/plain")]
        pieces += output.get("traceback", [])
    return "\n".join("".join(piece) for piece in pieces if piece)


class Visitor:
    def __init__(self, page):
        self.page = page

    def wait_for(self, name, kernel=True):
        """Wait until this notebook is in front, and its Python is ready."""
        self.page.wait_for_function(
            f"(name) => {_NOTEBOOK}?.context?.path === name && {_NOTEBOOK}.context.isReady",
            arg=name,
            polling=100,
        )
        if kernel:
            status = f"{_NOTEBOOK}.sessionContext.session?.kernel?.status"
            self.page.wait_for_function(f"{status} === 'idle'", polling=100)

    def open(self, path, kernel=True):
        self.command("docmanager:open", path=path)
        self.wait_for(path, kernel)

    def tabs(self):
        paths = '[...window.jupyterapp.shell.widgets("main")].map((each) => each.context?.path)'
        return self.page.evaluate(paths)

    def pythons(self):
        """The path of each session that has one."""
        paths = "[...window.jupyterapp.serviceManager.sessions.running()].map((each) => each.path)"
        return set(self.page.evaluate(paths))

    def wait_for_pythons(self, paths):
        deadline = time.monotonic() + PATIENCE
        while self.pythons() != paths:
            assert time.monotonic() < deadline, self.pythons()
            self.page.wait_for_timeout(100)

    def command(self, name, **arguments):
        run = "async ([name, args]) => { await window.jupyterapp.commands.execute(name, args); }"
        self.page.evaluate(run, [name, arguments])

    def close(self, path):
        close = """async (path) => {
            const widgets = [...window.jupyterapp.shell.widgets("main")];
            const widget = widgets.find((each) => each.context?.path === path);
            await widget.context.save();
            widget.close();
        }"""
        self.page.evaluate(close, path)

    def run(self, code):
        """Run code in the notebook's Python, and return what it shows as text."""
        return text_of(self.outputs_of(code))

    def outputs_of(self, code):
        return self.page.evaluate(_RUN, code)

    def kernel_of(self, path):
        """Wait for the session of this path, and return the id of its kernel."""
        find = """(path) => [...window.jupyterapp.serviceManager.sessions.running()]
            .find((session) => session.path === path)?.kernel.id"""
        return self.page.wait_for_function(find, arg=path, polling=100).json_value()

    def code_cells(self):
        return self.page.evaluate(_CELLS)

    def type_cell(self, code):
        """Add a cell at the end and run it with the keyboard. Returns the cell."""
        self.page.evaluate(
            f"() => {{ const cells = {_NOTEBOOK}.content; "
            "cells.activeCellIndex = cells.widgets.length - 1; }"
        )
        self.command("notebook:insert-cell-below")
        self.command("notebook:enter-edit-mode")
        expect(self.page.locator(".jp-Cell.jp-mod-active .cm-content:focus")).to_be_empty()
        self.page.keyboard.insert_text(code)
        self.page.keyboard.press("Control+Enter")
        return self.page.locator(".jp-NotebookPanel:not(.lm-mod-hidden) .jp-CodeCell").last

    def store(self, name, notebook):
        save = """async ([name, content]) => { await window.jupyterapp.serviceManager.contents
            .save(name, { type: "notebook", format: "json", content }); }"""
        self.page.evaluate(save, [name, notebook])

    def stored(self, name):
        """The saved file's content, as JSON text."""
        get = """async (name) => (await window.jupyterapp.serviceManager.contents
            .get(name, { content: true })).content"""
        return json.dumps(self.page.evaluate(get, name), ensure_ascii=False)

    def wait_until_stored(self, name, text):
        deadline = time.monotonic() + PATIENCE
        while text not in self.stored(name):
            assert time.monotonic() < deadline, f"{name} was not saved."
            self.page.wait_for_timeout(250)

    def download(self, path):
        with self.page.expect_download() as download:
            self.page.get_by_role("button", name="Download my work").click()
        download.value.save_as(path)
        return path

    def put_back(self, path):
        with self.page.expect_file_chooser() as chooser:
            self.page.get_by_role("button", name="Put my work back").click()
        chooser.value.set_files(path)
        return self.told("Putting your work back")

    def told(self, heading):
        """Wait for the dialog with this heading, close it, and return its text."""
        dialog = self.page.locator(".twentyone-dialog", has_text=heading)
        text = dialog.inner_text()
        dialog.get_by_role("button", name="OK").click()
        return text
