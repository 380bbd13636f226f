"""A card table on the demo page, used by real clicks and keys, and measured."""

import json
import re
from random import Random

from playwright.sync_api import expect

from tests.browser.projector import each_screen
from twentyone.hosting.host import Host
from twentyone.hosting.registry import load_game
from twentyone.widgets.card_table.scene_html import aside_html, scene_html

# All that sticks out of its place, is covered by a neighbour, or is too small to read.
OVERFLOWS = """() => {
  const found = [], all = (s) => [...document.querySelectorAll(s)].filter((e) => e.offsetParent);
  const page = document.querySelector(".t-demo");
  if (page.scrollHeight > page.clientHeight || page.scrollWidth > page.clientWidth)
    found.push("the page scrolls");
  const within = (inner, outer) => {
    for (const e of all(inner)) {
      const a = e.getBoundingClientRect(), b = e.parentNode.closest(outer).getBoundingClientRect();
      const by = Math.max(b.top - a.top, b.left - a.left, a.right - b.right, a.bottom - b.bottom);
      if (by > 1.5) found.push(`${inner} (${e.textContent}) leaves ${outer} by ${by}`);
    }
  };
  within(".t-spot, .t-notice, .t-facts span", ".t-fitted");
  within(".t-label > *, .t-pieces > *, .t-note", ".t-spot");
  within(".t-aside .t-figure, .t-advice, .t-coach", ".t-aside");
  within(".t-aside .t-figure > *", ".t-figure");
  within(".t-card-table button, .t-card-table select, .t-card-table input", ".t-demo");
  for (const story of all(".t-story"))
    if (story.clientHeight < 50) found.push("the story has no room");
  for (const text of all(".t-note, .t-name, .t-counts"))
    if (parseFloat(getComputedStyle(text).fontSize) < 9) found.push(`${text.textContent}: tiny`);
  return found;
}"""
SHOW_EACH = f"""(pictures) => {{
  const [scene, aside] = document.querySelectorAll(".t-card-table .t-split .widget-html-content");
  const before = [scene.innerHTML, aside.innerHTML];
  const found = JSON.parse(pictures).flatMap(([name, ...html]) => {{
    [scene.innerHTML, aside.innerHTML] = html;
    return ({OVERFLOWS})().map((fault) => `${{name}}: ${{fault}}`);
  }});
  [scene.innerHTML, aside.innerHTML] = before;
  return found;
}}"""


class Table:
    def __init__(self, page):
        self.page, self.status = page, page.get_by_role("status")

    def open(self, name, seed=21, **settings):
        game = load_game(name)
        self.page.get_by_label("Game", exact=True).select_option(game.title)
        expect(self.page.locator(".t-drawer")).to_contain_text(game.rules)
        self.set(**settings)
        self.page.get_by_label("Seed").fill(str(seed))
        self.click("Start again")
        # The kernel answers in order, so all before has been drawn once the drawer has answered.
        self.set(force=True)
        return self

    def set(self, force=False, **settings):
        if not (settings or force):
            return
        handle = self.button("Seats and rules|Rules")
        handle.click()
        expect(self.page.locator(".t-drawer")).to_be_in_viewport(ratio=1)
        for label, value in settings.items():
            control = self.page.get_by_label(label.replace("_", " "), exact=True)
            if isinstance(value, bool):
                control.set_checked(value)
            elif control.evaluate("control => control.tagName") == "SELECT":
                control.select_option(str(value))
            else:
                control.fill(value)
                control.blur()
        handle.click()
        expect(self.page.locator(".t-drawer")).to_be_hidden()

    def button(self, name):
        """`get_by_role` would work out the name of every button each time, which is slow."""
        return self.page.locator("button:visible", has_text=re.compile(rf"^\s*({name})$")).first

    def click(self, name):
        self.button(name).click()

    def press(self, name):
        """Answer by Enter on a button, and wait for the next question."""
        controls = self.page.locator(".t-controls:visible").element_handle()
        self.button(name).press("Enter")
        controls.wait_for_element_state("hidden")
        expect(self.page.locator(".t-controls:visible")).to_have_count(1)

    def finish_round(self, answers="Stake|Bet|Stay|Stand|Keep|No|Play on|Take the bank"):
        while self.button("Deal").is_disabled():
            self.press(answers)

    def double_click(self, name, pause):
        """The second click comes at once, or when the next question has shown for `pause` ms."""
        self.button(name).hover()  # which waits until the button can be clicked
        controls = self.page.locator(".t-controls:visible").element_handle()
        clock = f"animation-play-state: paused !important; animation-delay: -{pause}ms !important"
        stopped = self.page.add_style_tag(content=f".t-controls:not(#x) {{ {clock} }}")
        for count in (1, 2):
            self.page.mouse.down(click_count=count)
            self.page.mouse.up(click_count=count)
            if pause:
                controls.wait_for_element_state("hidden")
        stopped.evaluate("style => style.remove()")
        self.set(force=True)

    def spot(self, name):
        return self.page.locator(".t-spot", has=self.page.get_by_text(name, exact=True))

    @property
    def scores(self):
        return self.page.locator(".t-scores b")


def overflows(page, script=OVERFLOWS, *arguments):
    found = []
    for width in each_screen(page):
        found += [f"{width}: {fault}" for fault in page.evaluate(script, *arguments)]
    return found


def overflows_of(page, evenings):
    """The pictures go as one text, which Playwright passes on much faster than many."""
    return overflows(
        page, SHOW_EACH, json.dumps([each for evening in evenings for each in evening])
    )


def pictures(name, seats, seed, rounds, **options):
    """The table at each question and each round's end, for a person who splits and draws a lot."""
    game, rng = load_game(name), Random(seed)
    host = Host(game, seats, options, seed)
    while host.round <= rounds:
        scene = scene_html(host.scene, projector=game.projector)
        aside = aside_html(host.scene, host.coaching() if host.round < 3 else None, host.story)
        # A card's size is set from outside, so its face, which is slow to draw, can be left out.
        scene = re.sub(r"(<svg [^>]*>).*?</svg>", r"\1</svg>", scene)
        yield f"{len(seats)} seats, seed {seed}, round {host.round}", scene, aside
        if question := host.question:
            choices = {choice.label: choice.value for choice in question.choices}
            bold = [choices[label] for label in ("Split", "Yes") if label in choices]
            usual = [question.amount.default] if question.amount else []
            host.answer((bold or usual or [rng.choice(list(choices.values()))])[0])
        else:
            host.deal()
