"""Firefox as its users have it, driven over WebDriver BiDi. Playwright needs a build of its own."""

import json
import os
import shutil
import subprocess
import time
from contextlib import closing, contextmanager

import websocket

from tests.browser.harness import PATIENCE

NO_FIREFOX = (
    "No Firefox: install it (Debian's is firefox-esr), or set TWENTYONE_FIREFOX to its path."
)
ENTER, CONTROL = "\ue007", "\ue009"  # as WebDriver spells these keys


def find_firefox():
    names = [os.environ.get("TWENTYONE_FIREFOX"), "firefox-esr", "firefox"]
    return next(filter(None, map(shutil.which, filter(None, names))), None)


def waited_for(condition, what):
    deadline = time.monotonic() + 3 * PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, f"This never came about: {what}"
        time.sleep(0.2)
    return result


@contextmanager
def firefox(folder):
    """A new profile in this folder, which can look up no host. Yields its one tab."""
    profile, downloads = folder / "profile", folder / "downloads"
    profile.mkdir()
    downloads.mkdir()
    preferences = {
        "network.dns.disabled": True,
        "browser.download.folderList": 2,  # the folder named next
        "browser.download.dir": str(downloads),
        "browser.download.alwaysOpenPanel": False,
        "ui.prefersReducedMotion": 1,
    }
    lines = [f'user_pref("{name}", {json.dumps(value)});\n' for name, value in preferences.items()]
    (profile / "user.js").write_text("".join(lines), encoding="utf-8")
    options = ["--headless", "--no-remote", "--remote-debugging-port=0", "--profile", profile]
    silent = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([find_firefox(), *options], **silent) as process:
        try:
            file = profile / "WebDriverBiDiServer.json"
            server = json.loads(waited_for(lambda: file.exists() and file.read_text(), file.name))
            address = f"ws://127.0.0.1:{server['ws_port']}/session"
            socket = websocket.create_connection(address, 3 * PATIENCE, suppress_origin=True)
            with closing(socket):
                yield Tab(socket, downloads)
        finally:
            process.terminate()


class Tab:
    def __init__(self, socket, downloads):
        self.socket, self.downloads, self.sent = socket, downloads, 0
        self.send("session.new", capabilities={})
        self.context = self.send("browsingContext.create", type="tab")["context"]

    def send(self, method, **parameters):
        self.sent += 1
        self.socket.send(json.dumps({"id": self.sent, "method": method, "params": parameters}))
        reply = json.loads(self.socket.recv())
        assert reply["type"] == "success", reply
        return reply["result"]

    def goto(self, address):
        self.send("browsingContext.navigate", context=self.context, url=address, wait="complete")

    def address(self):
        return self.send("browsingContext.getTree", root=self.context)["contexts"][0]["url"]

    def reload(self):
        self.send("browsingContext.reload", context=self.context, wait="complete")

    def evaluate(self, expression):
        """BiDi's description of the value, in which a plain value stands under "value"."""
        target = {"context": self.context}
        reply = self.send(
            "script.evaluate", expression=expression, target=target, awaitPromise=True
        )
        assert reply["type"] == "success", reply
        return reply["result"]

    def wait_for(self, expression):
        waited_for(lambda: self.evaluate(f"Boolean({expression})")["value"], expression)

    def wait_for_text(self, selector, text):
        """Returns JavaScript for the first element that has the selector and the text."""
        elements = f"[...document.querySelectorAll({json.dumps(selector)})]"
        element = f"{elements}.find((each) => each.textContent.includes({json.dumps(text)}))"
        self.wait_for(element)
        return element

    def click(self, selector, text):
        element = self.wait_for_text(selector, text)
        self.evaluate(f"{element}.scrollIntoView({{ block: 'center' }})")
        origin = {"type": "element", "element": {"sharedId": self.evaluate(element)["sharedId"]}}
        actions = [{"type": "pointerMove", "x": 0, "y": 0, "origin": origin}]
        actions += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self._perform("pointer", actions)

    def press(self, *keys):
        """Hold these keys down together."""
        downs = [{"type": "keyDown", "value": key} for key in keys]
        self._perform("key", downs + [{"type": "keyUp", "value": key} for key in reversed(keys)])

    def type(self, text):
        for letter in text:
            self.press(letter)

    def _perform(self, device, actions):
        source = {"type": device, "id": device, "actions": actions}
        self.send("input.performActions", context=self.context, actions=[source])

    def downloaded(self, pattern):
        """Firefox keeps an empty file under the name until the whole of it is there."""

        def whole_files():
            return [path for path in self.downloads.glob(pattern) if path.stat().st_size]

        [path] = waited_for(whole_files, pattern)
        return path
