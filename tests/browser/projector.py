"""The demo page, used as a lecturer uses it: by real clicks and keys."""

from playwright.sync_api import expect

SCREENS = ({"width": 1280, "height": 720}, {"width": 1024, "height": 768})

_OVERFLOW = """page => Math.max(
    page.scrollWidth - page.clientWidth, page.scrollHeight - page.clientHeight,
    ...[...page.querySelectorAll(".t-scroll, .t-entry p, .t-menu")].map(box => Math.max(
        box.scrollWidth - box.clientWidth, box.scrollHeight - box.clientHeight) - 1))"""


def each_screen(page):
    """Gives the page the size of each screen in turn, and yields its width once it has settled."""
    for screen in sorted(SCREENS, key=lambda screen: screen != page.viewport_size):
        page.set_viewport_size(screen)
        page.evaluate(
            "() => new Promise(go => requestAnimationFrame(() => requestAnimationFrame(go)))"
        )
        yield screen["width"]


class Projector:
    def __init__(self, page):
        self.page = page
        self.stage = page.locator(".t-stage")
        expect(self.stage.locator("[data-key]").first).to_be_visible()  # the keys are ready

    def open(self, demo):
        before = self.stage.locator("> .t-panel").element_handle()
        tab = self.page.locator(".t-demos").get_by_role("button", name=demo)
        if "mod-active" not in tab.get_attribute("class"):
            tab.click()
            before.wait_for_element_state("hidden")
        expect(self.stage.get_by_role("status")).to_be_visible()

    def button(self, name):
        return self.stage.get_by_role("button", name=name).first

    def click(self, name):
        self.button(name).click()

    def control(self, label):
        return self.stage.get_by_label(label, exact=True).locator("visible=true").first

    def choose(self, label, option):
        self.control(label).focus()
        self.control(label).select_option(option)

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def clicker(self, times=1):
        expect(self.stage.locator(".t-next:visible:enabled").first).to_be_visible()
        self.press(*["PageDown"] * times)

    def shows(self, *words):
        for each in words:
            expect(self.stage).to_contain_text(each, use_inner_text=True)

    def hides(self, words):
        expect(self.stage).not_to_contain_text(words, use_inner_text=True)

    def fits(self):
        """On both screens, with nothing to scroll."""
        whole = self.page.locator(".t-demo").element_handle()
        for width in each_screen(self.page):
            assert whole.evaluate(_OVERFLOW) <= 0, f"It overflows the screen of width {width}."
